import pytest

from encounters import lifecycle
from rules.commands.rulings import Harm
from tests.web.api.conftest import Bot
from tests.web.play.cast import Cast


@pytest.fixture
def cast(db):
    return Cast("braces", foe={"survives": False}, typed=False)


def sheet(table, key):
    return next(fighter for fighter in table["fighters"] if fighter["id"] == key)


def test_a_player_adds_and_removes_a_one_off(cast):
    bot = Bot(cast.players[0])
    bot.post(cast.fight, "items", fighter=cast.ana, name="Odd key", change=3)
    table = bot.post(cast.fight, "items", fighter=cast.ana, name="odd key", change=-1)
    assert [(it["name"], it["quantity"]) for it in sheet(table, cast.ana)["items"]] == [("Odd key", 2)]


def test_a_foes_belongings_are_secret(cast):
    guide = Bot(cast.guide)
    guide.post(cast.fight, "items", fighter=cast.foe, name="Odd key", change=1)
    assert sheet(guide.post(cast.fight, "coin", fighter=cast.foe, change=7), cast.foe)["coin"] == 7
    player = Bot(cast.players[0])
    assert sheet(player.table(cast.fight), cast.foe)["coin"] is None and "Odd key" not in player.heard[-1]


def test_coin_is_given_as_an_action(cast):
    guide, bot = Bot(cast.guide), Bot(cast.players[0])
    lifecycle.end(cast.guide, cast.fight)
    camp = guide.get("campaign")["encounters"][0]["id"]
    turn = bot.post(camp, "coin", fighter=cast.ana, change=5)["turn"]
    words = [f"target {cast.cy}", "coin", "amount 2"]
    table = bot.post(camp, "act", fighter=cast.ana, action="give", words=words, turn=turn)
    assert [sheet(table, key)["coin"] for key in (cast.ana, cast.cy)] == [3, 2]


def test_only_a_guide_stocks_the_stash(cast):
    Bot(cast.players[0]).post(cast.fight, "coin", 403, change=5)
    table = Bot(cast.guide).post(cast.fight, "coin", change=5)
    assert table["stash"] == [{"word": "coin", "name": "Coin", "amount": 5}]


def test_the_guide_hands_out_loot(cast):
    guide = Bot(cast.guide)
    guide.post(cast.fight, "coin", fighter=cast.foe, change=7)
    cast.do(Harm((cast.foe,), 9))
    guide.post(cast.fight, "end")
    table = guide.post(cast.fight, "hand-out", owner=cast.foe, word="coin", amount=4, fighter=cast.ana)
    assert sheet(table, cast.ana)["coin"] == 4
    assert [lot["amount"] for lot in guide.get(f"encounters/{cast.fight}/loot")] == [3]
