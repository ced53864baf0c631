"""Foes play on, on a real server, where their turns come from a thread."""

import pytest
from playwright.sync_api import expect

from encounters import lifecycle
from rules.commands.play import EndTurn
from tests.web.play.cast import Cast

ANSWERS = {"melee-response": "full-guard", "resist": "never", "hold-on": "never", "bolster": "never"}


@pytest.mark.slow
def test_the_foes_go_on_after_the_server_is_killed(server, laptop):
    with server.database():
        hero = {"ad": 20, "protection": 9, "orders": ANSWERS}
        cast = Cast("exchanges", ana=hero, cy=hero, order=(0, 1, 2), typed=False)
        lifecycle.add_foes(cast.guide, cast.fight, cast.entry, 12)
        cast.do(EndTurn(), EndTurn())
    page = laptop(server, cast.users[0])
    page.goto(cast.url("dashboard"))
    page.locator("#play-on").click()
    expect(page.locator("#now")).to_contain_text("Brute 3’s turn")
    server.kill()
    with server.database():
        assert cast.table.round == 1
    server.start()
    expect(page.locator("#now")).to_contain_text("Ana’s turn", timeout=60_000)
