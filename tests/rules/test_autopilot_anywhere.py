"""Random fights reach states that no script would. The autopilot and the odds must cope with them all."""

from collections import Counter
from random import Random

import pytest

from rules.autopilot.pilot import next_command, suggest
from rules.commands.play import Act, Answer
from rules.commands.rulings import Conceal
from rules.engine import apply, game_of
from rules.forecast import autopilot, fight
from rules.odds.ahead import odds, own_spread
from tests.rules.battlefield import Battle
from tests.rules.random_play import CONFIGURATIONS, random_fight, random_table


@pytest.mark.parametrize("rules", CONFIGURATIONS.values(), ids=CONFIGURATIONS)
def test_moves_are_legal_and_chances_add_up(rules, seeds=range(3)):
    counted = 0
    for turn in (turn for seed in seeds for turn in random_fight(seed, rules, commands=100)):
        table, before = turn.before, turn.before.copy()
        if command := next_command(game_of(table), table.fighters):
            apply(table, command)
            assert suggest(table, command.fighter)
        if isinstance(turn.command, Act | Answer) and turn.command.fighter:
            asked = None if getattr(turn.command, "faces", ()) else turn.command
            if (found := odds(table, asked)) and found.chances:
                assert sum(each.chance for each in found.chances) == 1
                counted += 1
            if spread := own_spread(table, turn.command.fighter, asked):
                assert sum(chance for _, chance in spread) == 1
        assert table == before
    assert counted


@pytest.mark.parametrize("rules", CONFIGURATIONS.values(), ids=CONFIGURATIONS)
def test_whatever_the_abilities_every_turn_ends(rules, seeds=range(4)):
    taken = []

    def noting(game):
        taken.append((seed, game.table.serial))
        return autopilot(game)

    for seed in seeds:
        fight(random_table(Random(seed), rules), Random(seed), noting)
    assert 0 < max(Counter(taken).values()) < 60


def test_it_does_not_keep_walking_into_a_hidden_foe():
    battle = Battle("AB...D").do(Conceal(("bo",), "hidden"))
    assert getattr(next_command(game_of(battle.table), ("ana",)), "action", "") != "move"


def test_with_no_way_through_it_does_not_pace_between_two_enemies():
    battle = Battle("A..#..B ...#... ...#... ...#... ...#... ...#..D")
    moves = 0
    while isinstance(command := next_command(game_of(battle.table), ("ana",)), Act):
        battle.do(command)
        moves += command.action == "move"
    assert moves == 1
