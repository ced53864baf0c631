"""Catalog entries as plain dicts, and as sentences."""

import random

import pytest

from rules.abilities.reading import Unreadable, read_condition, read_item, read_technique, written
from rules.abilities.stored import ability_of
from rules.abilities.telling import sentence
from rules.core.house import Rules
from tests.rules.random_homebrew import random_homebrew
from tests.rules.random_play import CUSTOM

BREATH = {
    "name": "Brine Breath",
    "action": "action",
    "cost": {"stamina": 1},
    "targets": {"who": "enemy", "cone": 10},
    "resist": {"check": "evasion"},
    "effects": [{"harm": "1d4"}, {"condition": "slowed", "rounds": 1}, {"on": "self", "heal": 1}],
}


def test_an_entry_is_written_as_it_was_read():
    assert written(read_technique(BREATH)) == BREATH | {"slug": "brine-breath"}


@pytest.mark.parametrize("seed", range(10))
def test_any_entry_reads_back_from_what_is_written(seed):
    rules, abilities, items = random_homebrew(random.Random(seed), Rules())
    for read, entries in (
        (read_technique, abilities),
        (read_condition, rules.conditions),
        (read_item, items),
    ):
        for entry in entries:
            assert read(written(entry), rules) == entry
            assert sentence(entry, rules).endswith(".")


@pytest.mark.parametrize("old", CUSTOM, ids=lambda old: old.slug)
def test_a_flat_technique_is_written_as_its_ability(old):
    assert read_technique(written(old)).ability == ability_of(old)


@pytest.mark.parametrize(
    ("change", "path", "cause"),
    [
        ({"name": " "}, "name", "from 1 to 60"),
        ({"text": "\0"}, "text", "cannot be stored"),
        ({"colour": "red"}, "colour", "no such key"),
        ({"action": "bonus"}, "action", "one of"),
        ({"cost": {"luck": 1}}, "cost.luck", "no pool or counter"),
        ({"cost": {"ad": -1}}, "cost.ad", "from 0 to 99"),
        ({"targets": {"cone": 5}}, "targets.who", "whom the area takes"),
        ({"targets": {"who": "any", "range": "far"}}, "targets.range", "from 0 to 1000, or any"),
        ({"resist": {}}, "resist.check", "needed"),
        ({"resist": {"check": "lore"}}, "resist.check", "no score"),
        ({"effects": [{"harm": 1}] * 9}, "effects", "at most 8"),
        ({"effects": [{"harm": "30d6"}] * 2}, "effects", "limit is 40"),
        ({"effects": [{"harm": "lots"}]}, "effects.0.harm", "like 2d6"),
        ({"effects": [{"harm": 1, "heal": 1}]}, "effects.0", "exactly one"),
        ({"effects": [{"heal": 1}, {"drain": 1}]}, "effects.1.pool", "needed"),
        ({"effects": [{"condition": "poisoned"}]}, "effects.0.condition", "no condition"),
        ({"effects": [{"attack": True, "on": "self"}]}, "effects.0.attack", "other than its user"),
        ({"effects": [{"next": {}}]}, "effects.0.next", "a bonus"),
        ({"passive": {"bonus": 1}}, "passive.roll", "kind of roll"),
        ({"when": "hit"}, "action", "used by itself"),
        ({"when": "turn-start"}, "targets.burst", "burst around you"),
    ],
)
def test_a_fault_names_its_key_and_cause(change, path, cause):
    with pytest.raises(Unreadable) as refusal:
        read_technique(BREATH | change, Rules())
    assert cause in refusal.value.faults[path]


def test_a_condition_with_effects_says_when():
    with pytest.raises(Unreadable, match="when: A condition acts at turn-start or turn-end"):
        read_condition({"name": "Poisoned", "effects": [{"harm": 1}]})


def test_the_parts_of_next_may_stand_beside_it():
    nested = read_technique({"name": "Aim", "effects": [{"next": {"bonus": 1, "roll": "melee"}}]})
    assert read_technique({"name": "Aim", "effects": [{"next": True, "bonus": 1, "roll": "melee"}]}) == nested


def test_an_ability_reads_as_english():
    assert sentence(read_technique(BREATH)) == (
        "As an action, at a cost of 1 Stamina, each enemy in a cone of 10 m takes 1d4 harm and is Slowed for "
        "1 round. A Success on a standard Evasion check escapes it, and a Struggle takes half the harm and "
        "nothing else. Then the user heals 1. Each Rank gives one Use per Rest."
    )


@pytest.mark.parametrize(
    ("effect", "said"),
    [
        ({"condition": "slowed"}, "A Success or a Struggle on a standard Evasion check escapes it."),
        ({"drain": 2, "pool": "stamina"}, "a Struggle takes half the loss."),
    ],
)
def test_the_sentence_says_what_a_struggle_really_takes(effect, said):
    assert said in sentence(read_technique(BREATH | {"effects": [effect]}))


def test_a_condition_reads_as_english():
    poisoned = {"name": "Poisoned", "when": "turn-start", "effects": [{"harm": 1}], "passive": {"armor": -1}}
    assert sentence(read_condition(poisoned)) == (
        "When its bearer’s turn starts, the bearer takes 1 harm. While it lasts: −1 Armor. A Rest ends it."
    )
