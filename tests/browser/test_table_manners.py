"""Taps, keys, focus and room on the live screens."""

from playwright.sync_api import expect

from encounters import staging
from tests.browser.seats import Screen, sit_down
from tests.encounters.play.cast import Cast


def test_a_push_leaves_typing_and_focus_alone(server, laptop, phone):
    _, guide, ana, _ = sit_down(server, laptop, phone, "braces")
    guide.page.keyboard.press("c")
    tag = guide.page.get_by_label("Or a tag of your own")
    tag.fill("half ty")
    ana.act("take-hold")
    form = ana.asked("Roll Attack")
    form.get_by_role("button", name="7", exact=True).click()
    guide.shows("ask", "Waiting for Ana")
    expect(tag).to_be_focused()
    guide.page.keyboard.type("ped")
    guide.page.keyboard.press("Enter")
    ana.shows("vitals", "half typed")
    with ana.page.expect_websocket() as again:
        ana.page.evaluate("() => window.dispatchEvent(new Event('online'))")
    again.value.wait_for_event("framereceived")
    expect(form.locator("[name=face]")).to_have_value("7")


def test_a_double_click_ends_one_turn(server, laptop):
    with server.database():
        cast = Cast("braces")
    guide = Screen(laptop(server, cast.users[0]), cast.url("dashboard"))
    guide.page.dblclick("#end-turn", delay=120)
    guide.shows("now", "Brute’s turn")
    guide.page.keyboard.press("u")
    guide.shows("now", "Ana’s turn")


def test_a_fight_by_keyboard_is_announced(server, laptop):
    with server.database():
        cast = Cast("braces", foe={"life": 1, "survives": False})
    guide = Screen(laptop(server, cast.users[0]), cast.url("dashboard"))
    keys = guide.page.keyboard
    keys.press("?")
    guide.shows("composer", "End the turn")
    keys.press("Escape")
    keys.press("a")
    expect(guide.page.locator("#composer button.primary")).to_be_focused()
    keys.press("Enter")
    guide.shows("ask", "Answer for them")
    keys.press("q")
    keys.press("8")
    keys.press("Enter")
    guide.shows("spoken", "Brute is down")
    keys.press("e")
    guide.shows("now", "Cy’s turn")


def test_an_attack_is_two_taps_and_remembers_its_choices(server, phone):
    with server.database():
        cast = Cast("exchanges", ana={"wields": "dagger club"}, foe={"protection": 20}, typed=False)
        staging.add_foes(cast.guide, cast.fight, cast.entry, 1)
        second = list(cast.table.fighters)[-1]
    ana = Screen(phone(server, cast.users[1]), cast.url("sheet", cast.ana))
    ana.act("melee", f"target {second}", "with club")
    ana.shows("status", "1 Major Action")
    ana.act("melee")
    expect(ana.page.locator("#log").get_by_text("attacks Brute 2 (Club)")).to_have_count(2)


def test_twelve_fighters_fit_a_laptop_beside_a_players_sheet(server, laptop, axe):
    with server.database():
        cast = Cast(typed=False)
        staging.add_foes(cast.guide, cast.fight, cast.entry, 9)
        cast.campaign.refresh_from_db()
    guide = Screen(laptop(server, cast.users[0]), cast.url("dashboard"))
    expect(guide.page.locator(".fighter")).to_have_count(12)
    expect(guide.page.locator(".fighter").last).to_be_in_viewport(ratio=1)
    guide.page.get_by_text("Player’s view").click()
    guide.page.locator("#beside-menu").get_by_role("button", name="Ana").click()
    beside = guide.page.frame_locator("#beside iframe")
    expect(beside.locator("#order")).to_contain_text("Unhurt")
    beside.locator("#end-turn").click()
    expect(guide.page.locator("#now")).not_to_contain_text("Ana’s turn")
    axe(guide.page)
