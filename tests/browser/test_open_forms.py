"""An open form follows the table, and keys and errors reach the player."""

import pytest
from playwright.sync_api import expect

from encounters import lifecycle
from rules.commands.play import Act, Answer
from tests.browser.seats import Screen
from tests.web.play.cast import Cast

pytestmark = pytest.mark.slow


@pytest.fixture
def server(module_server):
    return module_server


@pytest.fixture
def attacking(server, phone):
    """Ana's player has the Attack form open, against two foes."""
    with server.database():
        cast = Cast("exchanges", foe={"protection": 20}, typed=False)
        lifecycle.add_foes(cast.guide, cast.fight, cast.entry, 1)
        cast.second = list(cast.table.fighters)[-1]
    ana = Screen(phone(server, cast.users[1]), cast.url("sheet", cast.ana))
    ana.page.click("#do-melee")
    ana.shows("composer", "leaves 7 Ready")
    return cast, ana


def post(server, user, url, **data):
    with server.client(user) as client:
        assert client.post(url, data=data, headers={"HX-Request": "true"}).status_code < 400


def test_it_shows_that_a_foe_has_fallen(server, attacking):
    cast, ana = attacking
    target = ana.page.locator(f'#composer [value="target {cast.second}"]')
    target.check()
    url = f"{cast.url('rule', cast.fight, 'harm')}?fighter={cast.second}"
    post(server, cast.users[0], url, amount=99, whom=cast.second)
    ana.shows("toasts", "What you had picked has changed")
    expect(ana.page.locator("#composer .chip").filter(has_text="Brute 2 unhurt")).to_have_count(0)


def test_it_takes_new_numbers_and_keeps_the_choices(server, attacking):
    cast, ana = attacking
    ana.page.locator('[value="boost 2"]').check()
    ana.shows("composer", "leaves 5 Ready")
    post(server, cast.users[1], cast.url("act", cast.ana, "sprint"))
    ana.shows("composer", "leaves 4 Ready")
    expect(ana.page.locator('[value="boost 2"]')).to_be_focused()


def test_it_closes_on_a_pause(server, attacking):
    cast, ana = attacking
    post(server, cast.users[0], cast.url("stage", cast.fight, "pause"))
    expect(ana.page.locator("#composer")).to_be_empty()


def test_after_a_lost_reply_a_different_attack_is_made(attacking):
    cast, ana = attacking

    def lose(route):
        if route.request.method == "POST":
            route.fetch()
        route.abort()

    # The form cannot follow the table either, so it stays as it was.
    ana.page.route("**/do/melee/**", lose)
    ana.page.click("#composer [data-first]")
    ana.shows("toasts", "cannot be reached")
    ana.shows("status", "1 Major Action")
    ana.page.unroute("**/do/melee/**")
    ana.page.locator(f'#composer [value="target {cast.second}"]').check()
    ana.page.click("#composer [data-first]")
    ana.shows("toasts", "The table has changed")
    ana.shows("composer", "leaves 6 Ready")
    ana.page.click("#composer [data-first]")
    ana.shows("log", "attacks Brute 2")


def test_an_error_shows_below_the_offline_banner(attacking):
    _, ana = attacking
    ana.page.context.set_offline(True)
    expect(ana.page.locator("#offline")).to_be_visible()
    ana.page.click("#composer [data-first]")
    banner, toast = (ana.page.locator(part).bounding_box() for part in ("#offline", ".toast.error"))
    assert toast["y"] >= banner["y"] + banner["height"]


def test_not_now_works_while_the_metres_are_invalid(server, phone):
    with server.database():
        foe = {"orders": {"melee-response": "no-response"}}
        cast = Cast("exchanges", ana={"techniques": {"footwork": 1}}, foe=foe)
        cast.do(Act(cast.ana, "melee", (f"target {cast.foe}", "boost 1")))
        cast.do(Answer(cast.ana, faces=(1, 1)))
    ana = Screen(phone(server, cast.users[1]), cast.url("sheet", cast.ana))
    ana.asked("Footwork").locator("[name=metres]").fill("99")
    ana.answer("Footwork", "Not now")


def test_a_shortcut_works_on_a_russian_layout(server, laptop):
    with server.database():
        cast = Cast()
    guide = Screen(laptop(server, cast.users[0]), cast.url("dashboard"))
    guide.page.dispatch_event("body", "keydown", {"key": "\N{CYRILLIC SMALL LETTER ER}", "code": "KeyH"})
    guide.shows("composer", "Deal harm")
