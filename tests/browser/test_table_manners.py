"""Taps, keys, focus and room on the live screens."""

import pytest
from playwright.sync_api import expect

from encounters import lifecycle
from rules.commands.play import Act, Answer, EndTurn
from rules.commands.rulings import Afflict, SetHold
from tests.browser.seats import Screen, sit_down
from tests.web.play.cast import Cast
from tests.web.play.test_abilities_in_play import teach


@pytest.mark.slow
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
    ana.shows("conditions", "half typed")
    with ana.page.expect_websocket() as again:
        ana.page.evaluate("() => window.dispatchEvent(new Event('online'))")
    again.value.wait_for_event("framereceived")
    expect(form.locator("[name=face]")).to_have_value("7")


@pytest.mark.slow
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
    guide.shows("spoken", "No foe is left standing")
    expect(guide.page.locator("#end-encounter")).to_be_focused()
    keys.press("Enter")
    expect(guide.page.locator("#recap-head")).to_contain_text("The fight is over")


@pytest.mark.slow
def test_an_attack_is_two_taps_and_remembers_its_choices(server, phone):
    with server.database():
        cast = Cast("exchanges", ana={"wields": "dagger club"}, foe={"protection": 20}, typed=False)
        lifecycle.add_foes(cast.guide, cast.fight, cast.entry, 1)
        second = list(cast.table.fighters)[-1]
    ana = Screen(phone(server, cast.users[1]), cast.url("sheet", cast.ana))
    ana.page.click("#do-melee")
    ana.shows("composer", "leaves 7 Ready")
    ana.page.locator('[value="boost 2"]').check()
    ana.shows("composer", "leaves 5 Ready")
    ana.page.keyboard.press("Escape")
    ana.act("melee", f"target {second}", "with club")
    ana.shows("status", "1 Major Action")
    ana.act("melee")
    expect(ana.page.locator("#log .deed").get_by_text("attacks Brute 2 (Club)")).to_have_count(2)


@pytest.mark.slow
def test_a_phone_shows_a_roll_and_a_turn_wherever_it_is_scrolled(server, phone, axe):
    with server.database():
        cast = Cast("braces", order=(2, 0, 1), typed=False)
    ana = Screen(phone(server, cast.users[1]), cast.url("sheet", cast.ana))
    ana.tab("hero").get_by_role("button", name="Roll dice").click()
    ana.page.get_by_role("button", name="Roll these").click()
    expect(ana.page.locator("#result .die").first).to_be_in_viewport()
    axe(ana.page)
    ana.page.get_by_role("button", name="Roll dice").click()
    expect(ana.page.locator("#result")).to_be_hidden()
    ana.page.get_by_label("For the Guide alone").check()
    ana.page.get_by_role("button", name="Roll these").click()
    ana.shows("toasts", "Only the Guide sees that roll")
    Screen(phone(server, cast.users[0]), cast.url("dashboard")).end_turn("Brute")
    ana.shows("toasts", "Your turn")
    ana.act("forgo")
    expect(ana.page.locator("#more-actions")).not_to_have_attribute("open", "")


@pytest.mark.slow
def test_a_phone_shows_what_comes_of_an_ability_with_no_roll(server, phone):
    with server.database():
        cast = Cast("braces")
        word = teach(cast, cast.ana, effects=[{"condition": "prone"}])
    ana = Screen(phone(server, cast.users[1]), cast.url("sheet", cast.ana))
    ana.page.set_viewport_size({"width": 360, "height": 400})
    ana.act(word)
    ana.shows("result", "Ana uses Power")


@pytest.mark.slow
def test_a_lone_holder_swaps_one_effect_for_another_and_can_read_help_meanwhile(server, phone, axe):
    with server.database():
        cast = Cast()
        cast.do(SetHold(cast.ana, cast.foe, "hold", 1), EndTurn(), EndTurn(), EndTurn())
        cast.do(Act(cast.ana, "escalate"), Answer(cast.ana, faces=(6, 6)), Answer(cast.foe, faces=(1, 1)))
    ana = Screen(phone(server, cast.users[1]), cast.url("sheet", cast.ana))
    ana.page.locator("#ask").get_by_role("button", name="Help").click()
    ana.page.locator("#composer").get_by_role("link", name="Effort").click(trial=True)
    ana.page.locator("#composer").get_by_role("link", name="Sprint").click(trial=True)
    axe(ana.page)
    ana.page.keyboard.press("Escape")
    ana.answer("Impact", "Confirm", "prone")
    ana.shows("order", "Prone")
    ana.shows("order", "Held (1)")


@pytest.mark.slow
def test_twelve_fighters_fit_a_laptop_beside_a_players_sheet(server, laptop, axe):
    with server.database():
        cast = Cast(typed=False)
        lifecycle.add_foes(cast.guide, cast.fight, cast.entry, 9, grouped=False)
        cast.do(Afflict(tuple(cast.table.fighters), "slowed"))  # Tags make the rows taller.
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
