"""The odds of checks and abilities equal what comes of putting every throw to the engine."""

from collections import defaultdict
from fractions import Fraction
from itertools import product
from math import prod

import pytest
from msgspec.structs import replace

from rules.abilities.reading import read_condition, read_technique
from rules.commands.checks import MakeCheck
from rules.commands.play import Act, Answer
from rules.commands.sheet import Learn
from rules.core.events import Outcome
from rules.engine import apply, game_of, question
from rules.odds.abilities import target_odds
from rules.odds.ahead import odds
from rules.odds.checks import foreseen
from tests.rules.fight import Fight

AT_BO = {"who": "enemy", "range": 20}
CORRODED = read_condition({"name": "Corroded", "passive": {"armor": -1, "protection": -1}})
EFFECTS = {
    "dice": [{"harm": "1d4+1"}, {"harm": 1}],
    "armored": [{"harm": "2d2", "armored": True}],
    "armor stripped first": [{"condition": "corroded"}, {"harm": "1d4", "armored": True}],
    "Guard drained first": [{"drain": "1d4", "pool": "guard"}, {"harm": 4, "armored": True}],
}


def endings(table, events=(), chance=Fraction(1)):
    """Every way in which the open rolls can go, with its chance."""
    if not (asked := question(table)):
        yield table, events, chance
        return
    for faces in product(*(range(1, sides + 1) for sides in asked.dice)):
        after, said = apply(table, Answer(asked.fighter, faces=faces))
        yield from endings(after, (*events, *said), chance / prod(asked.dice))


def outcomes(ends, which=-1):
    chances = defaultdict(Fraction)
    for _, events, chance in ends:
        chances[[p for e in events for p in e.parts if isinstance(p, Outcome)][which].word] += chance
    return chances


def by_label(chances):
    return {each.label: each.chance for each in chances}


def taught(fight, who, name, **keys):
    return fight.do(Learn(who, read_technique({"name": name, **keys}), 1))


@pytest.mark.parametrize("rules", ["braces", "combined"])
@pytest.mark.parametrize("effects", EFFECTS)
def test_an_ability_s_odds_are_those_of_the_engine(rules, effects):
    fight = Fight(rules).sheet("bo", life=20, ad=20, will=1, armor=1, protection=1)
    fight.table.rules = replace(fight.table.rules, conditions=(CORRODED,))
    taught(fight, "bo", "Hide", passive={"armor": 1, "bonus": 1, "roll": "will"})
    resist = {"check": "will", "difficulty": "hard"}
    taught(fight, "ana", "Bolt", targets=AT_BO, resist=resist, effects=EFFECTS[effects])
    game = game_of(fight.table)
    found = target_odds(game, game["ana"], game["ana"].techniques["bolt"].technique.ability, game["bo"])
    ends = list(endings(fight.act("ana", "ability-bolt", "target bo").table))
    lives = ((game.combat.life(table.fighters["bo"]), chance) for table, _, chance in ends)
    assert found.harm == sum((most - left) * chance for (left, most), chance in lives) > 0
    assert by_label(found.resists) == outcomes(ends, 0)


@pytest.mark.parametrize("rules", ["braces", "exchanges"])
@pytest.mark.parametrize("passive", [{"bonus": 1}, {"edge": 1}, {"edge": -1}])
def test_a_check_s_odds_are_those_of_the_engine(rules, passive):
    fight = taught(Fight(rules).sheet("ana", will=1), "ana", "Calm", passive={**passive, "roll": "check"})
    command = MakeCheck("ana", "will")
    found, _ = foreseen(fight.table, command)
    asked = fight.do(command).table
    assert by_label(found.chances) == by_label(odds(asked).chances) == outcomes(endings(asked))


@pytest.mark.parametrize("rules", ["braces", "exchanges"])
@pytest.mark.parametrize("outside", [False, True])
def test_an_opposed_check_s_odds_are_those_of_the_engine(rules, outside):
    fight = Fight(rules).sheet("ana", will=1).sheet("bo", will=0)
    taught(fight, "bo", "Calm", passive={"bonus": 1, "roll": "will"})
    command = MakeCheck("ana", "will", outsider=fight["bo"]) if outside else MakeCheck("ana", "will", "bo")
    found, _ = foreseen(fight.table, command)
    assert found.chances == foreseen(fight.table, MakeCheck("ana", "will", "bo"))[0].chances
    assert by_label(found.chances) == outcomes(endings(fight.do(command).table))


@pytest.mark.parametrize("rules", ["braces", "combined"])
@pytest.mark.parametrize(
    ("who", "passive"), [("ana", {"bonus": 1, "roll": "attack"}), ("bo", {"armor": 1, "protection": 1})]
)
def test_passives_count_in_an_attack_s_odds(rules, who, passive):
    def harm(fight):
        return odds(fight.table, Act("ana", "melee", ("target bo",))).expected[0].mean

    fight = Fight(rules, ana={"wields": ["arming-sword"]})
    plain = harm(fight)
    changed = harm(taught(fight, who, "Gift", passive=passive))
    assert changed > plain if who == "ana" else changed < plain
