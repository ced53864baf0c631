"""The autopilot knows an ability only by its data."""

import pytest

from rules.abilities.reading import read_condition, read_item, read_technique
from rules.autopilot.pilot import next_command, suggest
from rules.autopilot.scales import Weighing
from rules.commands.play import EndTurn
from rules.commands.scene import SetMode
from rules.core.effects import Effect
from rules.core.fighter import Condition, Known, Owned
from rules.core.table import Rules
from rules.engine import apply, game_of, taken
from rules.forecast import fights
from tests.rules.arena import begun, prepared

everywhere = pytest.mark.parametrize(
    ("rules", "mode"),
    [
        (Rules(name), mode)
        for name in ("combined", "braces", "exchanges")
        for mode in ("story", "tactical", "cinematic")
    ],
    ids=lambda each: getattr(each, "name", each),
)
BREATH = {
    "action": "action",
    "targets": {"who": "any", "cone": 10},
    "resist": {"check": "agility", "difficulty": "hard"},
    "effects": [{"harm": "1d4+1"}],
}
SALVE = {"action": "action", "targets": {"who": "ally"}, "effects": [{"heal": 3}]}


def scene(heroes, foes, places, ability, rules=Rules(), mode="story"):  # noqa: B008
    """It is the turn of f0, who knows the ability. `places` has each fighter's metres along x."""
    table = prepared(heroes, foes, rules)
    for key, x in places.items():
        table.fighters[key].passing.x = x
    if ability:
        table.fighters["f0"].techniques["it"] = Known(technique=read_technique({"name": "It", **ability}))
    return begun(apply(table, SetMode(mode))[0], "f0")


def move(table):
    return next_command(game_of(table), {"f0"})


def wound(table, key, left):
    fighter = table.fighters[key]
    fighter.spent.life, fighter.spent.ad_wounded = fighter.build.life - left, fighter.build.ad - left


@everywhere
def test_it_breathes_on_three(rules, mode):
    table = scene(
        "warden archer breaker", "raider", {"f0": 40, "h0": 46, "h1": 48, "h2": 50}, BREATH, rules, mode
    )
    command = move(table)
    assert sorted(taken(table, "f0", command.action, command.words)) == ["h0", "h1", "h2"]


@everywhere
def test_it_keeps_its_breath_when_it_would_take_one(rules, mode):
    table = scene(
        "warden archer breaker", "raider", {"f0": 40, "h0": 42, "h1": 0, "h2": 2}, BREATH, rules, mode
    )
    assert move(table).action != "ability-it"


@everywhere
def test_it_spares_allies(rules, mode):
    places = {"f0": 40, "f1": 42, "f2": 44, "h0": 46, "h1": 48}
    assert (
        move(scene("warden archer", "raider raider raider", places, BREATH, rules, mode)).action
        != "ability-it"
    )


@everywhere
def test_it_heals_whoever_is_worst_hurt(rules, mode):
    table = scene("warden", "raider raider raider", {"f0": 42, "f1": 44, "f2": 40}, SALVE, rules, mode)
    wound(table, "f1", 3)
    wound(table, "f2", 1)
    assert (move(table).action, move(table).words) == ("ability-it", ("target f2",))


def test_it_heals_nobody_who_is_unhurt():
    assert move(scene("warden", "raider raider", {"f0": 40, "f1": 40}, SALVE)).action != "ability-it"


def test_it_goes_to_an_ally_who_needs_healing():
    table = scene("warden", "raider raider", {"f0": 40, "f1": 50}, SALVE)
    wound(table, "f1", 1)
    assert suggest(table, "f0")[:2] == ["Move: towards Raider.", "It: Raider."]


def test_it_drinks_a_potion_only_when_hurt():
    table = scene("warden", "raider", {"f0": 40}, None)
    potion = read_item({"name": "Potion", "action": "small", "effects": [{"heal": 2}]})
    table.fighters["f0"].items["potion"] = Owned(item=potion)
    assert move(table).action != "item-potion"
    wound(table, "f0", 2)
    assert move(table).action == "item-potion"


def test_a_condition_is_worth_what_it_does_and_is_not_put_on_twice():
    rot = read_condition({"name": "Rot", "when": "turn-start", "effects": [{"harm": 2}]})
    curse = {"targets": {"who": "enemy", "range": 60}, "effects": [{"condition": "rot"}]}
    table = scene("warden", "raider", {"f0": 40}, curse, Rules(conditions=(rot,)))
    assert move(table).action == "ability-it"
    table.fighters["h0"].conditions.append(Condition("Rot", entry="rot"))
    assert move(table).action != "ability-it"


def test_what_is_free_and_unlimited_is_used_once_a_turn():
    sap = {
        "uses": "unlimited",
        "targets": {"who": "enemy", "range": 60},
        "effects": [{"drain": 1, "pool": "life"}],
    }
    table = scene("warden", "raider", {"f0": 40}, sap)
    assert move(table).action == "ability-it"
    assert move(apply(table, move(table))[0]).action != "ability-it"


@pytest.mark.parametrize(("x", "words"), [(2, ()), (30, ("use it",))], ids=["allies near", "allies away"])
def test_an_offered_trigger_is_taken_if_it_is_worth_it(x, words):
    blast = {"when": "turn-end", "targets": {"who": "any", "burst": 4}, "effects": [{"harm": 2}]}
    table = scene("warden", "raider raider", {"f0": 2, "f1": x}, blast)
    table.fighters["f0"].orders["use it"] = "ask"
    assert move(apply(table, EndTurn())[0]).words == words


def test_a_new_effect_is_worth_its_amount_until_it_says_otherwise():
    class Scorch(Effect, frozen=True, kw_only=True, tag="scorch"):
        scorch: int
        aggressive = halves = True

    game = game_of(scene("warden", "raider", {}, None))
    assert Scorch(scorch=3).worth(Weighing(game), game["f0"], game["h0"], 3) == -3


def test_the_forecast_uses_abilities():
    table = prepared("warden archer breaker", "raider")
    table.fighters["f0"].techniques["it"] = Known(technique=read_technique({"name": "It", **BREATH}))
    assert fights(table, 1, range(10)).actions["ability-it"]
