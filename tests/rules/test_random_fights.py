"""Whatever is done at a table, it stays sound. For a long run, set RANDOM_FIGHTS=2000."""

import json
import os
import random

import msgspec
import pytest

from rules.codec import events_from, table_from, to_data
from rules.core.turns import stalled
from rules.engine import apply, game_of, question
from rules.soundness import faults
from tests.rules.random_play import CONFIGURATIONS, random_book, random_fight

FIGHTS = int(os.environ.get("RANDOM_FIGHTS", "12"))


def apply_leaving_the_input_alone(table, command):
    before = msgspec.json.encode((table, command))
    try:
        return apply(table, command)
    finally:
        assert msgspec.json.encode((table, command)) == before


def check_pools(fighter):
    spent = fighter.spent
    for pool in ("ad", "md"):
        dice = fighter.current(pool), getattr(spent, f"{pool}_used"), getattr(spent, f"{pool}_wounded")
        assert min(dice) >= 0
        assert sum(dice) == fighter.maximum(pool)
    for pool in ("guard", "stamina", "spirit", "awareness", "life", "effort"):
        assert getattr(spent, pool) <= fighter.maximum(pool)


def check_not_stuck(table):
    if asked := question(table):
        assert asked.ticket
        assert asked.dice or (asked.form.real and asked.form.accepts([]))
    elif table.fighting:
        assert stalled(game_of(table)) or table.fighters[table.turn].active


def check(turn):
    table = turn.after
    assert list(faults(table)) == []
    for fighter in table.fighters.values():
        check_pools(fighter)
    check_not_stuck(table)
    assert table_from(json.loads(json.dumps(to_data(table)))) == table
    assert events_from(to_data(turn.events)) == turn.events


@pytest.mark.parametrize("name", CONFIGURATIONS)
def test_random_fights_stay_sound(name):
    commands = 0
    for seed in range(FIGHTS):
        meddling = (0, 0.1, 0.2, 0.4)[seed % 4]
        rules = CONFIGURATIONS[name]
        if seed % 3 == 2:
            rules = random_book(random.Random(f"{name} {seed}"), rules)
        try:
            for turn in random_fight(seed, rules, 150, meddling, apply_leaving_the_input_alone):
                check(turn)
                commands += 1
        except Exception as error:
            error.add_note(f"Seed {seed}, meddling {meddling}")
            raise
    assert commands > 50 * FIGHTS


def test_a_seed_gives_the_same_fight_again():
    first, second = (list(random_fight(7, CONFIGURATIONS["combined"])) for _ in range(2))
    assert first == second
