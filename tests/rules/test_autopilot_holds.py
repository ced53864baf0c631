"""Holds, Shoves, Stand Fast and Clashes are taken where the odds favour them, and only there."""

import pytest
from msgspec.structs import replace

from rules.autopilot.chances import Strike, lasts, result
from rules.autopilot.pilot import next_command
from rules.commands.play import Act
from rules.commands.rulings import Put
from rules.commands.scene import Paint, SetMode
from rules.core.table import Rules
from rules.engine import apply, game_of
from rules.odds.ahead import odds
from tests.rules.arena import begun, prepared

BRACES = Rules("braces")


def move(table, fighter="h0"):
    return next_command(game_of(table), {fighter})


def test_its_own_odds_of_a_strike_are_the_exact_ones():
    table = begun(prepared("breaker", "toll-guard", BRACES))
    exact = odds(table, Act("h0", "melee", ("target f0",)))
    mine = result(Strike(die=10, extra=0, bonus=0, agility=2, armor=1, wear=2), guard=8, life=4)
    assert mine == pytest.approx((exact.expected[0].mean, exact.chance("Hit"), exact.chance("Block")))


def test_guard_makes_a_fighter_last():
    strike = Strike(die=8, extra=0, bonus=0, agility=2, armor=0, wear=1)
    assert lasts(strike, 0, 5) < lasts(strike, 4, 5) < lasts(strike, 9, 5)


@pytest.mark.parametrize(("lost", "action"), [(0, "melee"), (7, "stand-fast")])
def test_it_stands_fast_to_win_guard_back(lost, action):
    table = begun(prepared("warden", "oathless-knight", BRACES))
    table.engagements.append(("f0", "h0"))
    table.fighters["h0"].spent.guard = lost
    assert move(table).action == action


@pytest.mark.parametrize(("foe", "action"), [("raider", "take-hold"), ("oathless-knight", "melee")])
def test_it_takes_hold_of_someone_whose_stamina_it_can_beat(foe, action):
    table = begun(prepared("wrestler", foe, BRACES))
    knight = table.fighters["f0"]
    knight.build = replace(knight.build, stamina_bonus=4 * (foe != "raider"))
    assert move(table).action == action


@pytest.mark.parametrize(("terrain", "shoves"), [("dangerous", True), ("difficult", False)])
def test_it_shoves_someone_who_has_their_back_to_a_drop(terrain, shoves):
    table = prepared("breaker", "toll-guard", BRACES)
    table.fighters["h0"].build = replace(table.fighters["h0"].build, size="small")  # So no Grapple.
    for command in (SetMode("tactical"), Put("h0", 0, 0), Put("f0", 2, 0), Paint(((2, 0),), terrain)):
        table = apply(table, command)[0]
    assert (move(begun(table)).action == "take-hold") is shoves


@pytest.mark.parametrize(("hero", "response"), [("breaker", "clash"), ("wrestler", "full-guard")])
def test_it_clashes_only_when_that_is_likely_to_gain(hero, response):
    table = apply(begun(prepared(hero, "toll-guard"), "f0"), Act("f0", "melee", ("target h0", "boost 2")))[0]
    assert move(table).words[0] == response
