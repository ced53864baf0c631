"""Foes play on, on a real server, where their turns come from a thread."""

import pytest
from playwright.sync_api import expect

from encounters import lifecycle
from rules.commands.play import EndTurn
from tests.web.play.cast import Cast

ANSWERS = {"melee-response": "full-guard", "resist": "never", "hold-on": "never", "bolster": "never"}


def playing_on(server, laptop, foes, **how):
    with server.database():
        hero = {"ad": 20, "protection": 9, "orders": ANSWERS}
        cast = Cast("exchanges", ana=hero, cy=hero, order=(0, 1, 2), typed=False)
        lifecycle.add_foes(cast.guide, cast.fight, cast.entry, foes, **how)
        cast.do(EndTurn(), EndTurn())
    page = laptop(server, cast.users[0])
    page.goto(cast.url("dashboard"))
    page.locator("#play-on").click()
    return cast, page


@pytest.mark.slow
def test_a_press_on_stop_that_outlasts_a_turn_stops_the_foes(server, laptop):
    _, page = playing_on(server, laptop, foes=30)
    page.locator("#stop-playing.danger").hover()
    page.mouse.down()
    turn = page.locator("#now [data-turn]")
    expect(turn).not_to_have_attribute("data-turn", turn.get_attribute("data-turn"))
    page.mouse.up()
    expect(page.locator("#play-on.primary")).to_be_visible()


@pytest.mark.slow
def test_the_order_scrolls_to_whoever_acts(server, laptop):
    _, page = playing_on(server, laptop, foes=20, grouped=False)
    expect(page.locator("#rows > :nth-child(n + 19)[aria-current]")).to_be_attached(timeout=60_000)
    expect(page.locator("#rows > [aria-current]")).to_be_in_viewport(ratio=0.9)


@pytest.mark.slow
def test_the_foes_go_on_after_the_server_is_killed(server, laptop):
    cast, page = playing_on(server, laptop, foes=12)
    expect(page.locator("#now")).to_contain_text("Brute 3’s turn")
    server.kill()
    with server.database():
        assert cast.table.round == 1
    server.start()
    expect(page.locator("#now")).to_contain_text("Ana’s turn", timeout=60_000)
