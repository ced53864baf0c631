from random import Random

import pytest

from rules.autopilot.pilot import next_command, suggest
from rules.commands.play import Act, Answer, EndTurn
from rules.commands.scene import SetMode
from rules.core.table import Rules
from rules.engine import apply, game_of
from rules.forecast import autopilot, fight
from rules.soundness import faults
from sheets.starter.bestiary import FOES
from sheets.starter.builds import BUILDS
from tests.rules.arena import RULE_SETS, against_random, begun, prepared


def name(rules):
    return f"{rules.name}{'+control' * rules.control}"


def ends_with_only(side, table, seed):
    """Whether that side is the last one standing, against random play."""
    policy, games = against_random(side, seed), []

    def watching(game):
        games.append(game)
        return policy(game)

    fight(table, Random(seed), watching)
    return {f.side for f in games[-1].table.fighters.values() if f.active} == {side}


@pytest.mark.parametrize("rules", RULE_SETS, ids=name)
def test_it_beats_random_play_in_mirror_fights(rules):
    wins = 0
    for seed in range(30):
        team = " ".join(Random(seed).sample(sorted(BUILDS), 2))
        table = prepared(team, team, rules, gap=(0, 2, 10)[seed % 3])
        for fighter in table.fighters.values():
            fighter.orders = dict.fromkeys(("melee-response", "ranged-response", "opportunity"), "ask")
        wins += ends_with_only(("heroes", "foes")[seed % 2], table, seed)
    assert wins >= 24


def words_used(table, fighter, fights=10):
    used = set()

    def noting(game):
        command = autopilot(game)
        assert not list(faults(game.table))
        if command.fighter == fighter and not isinstance(command, EndTurn):
            used.update((getattr(command, "action", ""), *(word.split()[0] for word in command.words)))
        return command

    for seed in range(fights):
        assert not fight(table, Random(seed), noting).unfinished
    return used


@pytest.mark.parametrize(
    ("foe", "words"),
    [
        ("oathless-knight", {"move", "sprint", "melee", "power-attack"}),
        ("silk-glove-duellist", {"melee", "footwork"}),
        ("poacher", {"ranged", "steady-aim", "load"}),
        ("weir-strangler", {"restrain", "escalate", "second-wind"}),
    ],
)
def test_each_temperament_plays_to_its_strengths(foe, words):
    assert words <= words_used(prepared("warden", foe, gap=30), "f0")


@pytest.mark.parametrize("rules", RULE_SETS, ids=name)
def test_every_starter_fighter_plays_only_legal_moves(rules):
    everyone = prepared(" ".join(BUILDS), " ".join(FOES), rules, gap=16)
    assert words_used(everyone, "f1", fights=2)


def test_it_leaves_dice_and_other_peoples_questions_alone():
    table = begun(prepared("warden", "raider"), "f0")
    assert next_command(game_of(table), {"h0"}) is None
    table = apply(table, next_command(game_of(table), {"f0"}))[0]
    assert table.stack[-1].fighter == "h0"
    assert next_command(game_of(table), {"f0"}) is None
    table = apply(table, Answer("h0", ("full-guard",)))[0]
    assert next_command(game_of(table), {"f0", "h0"}) is None


def test_it_picks_up_what_was_hooked_away():
    table = begun(prepared("warden", "raider", Rules("braces")), "f0")
    table = apply(table, Act("f0", "drop", ("with axe",)))[0]
    assert next_command(game_of(table), {"f0"}).action == "pick-up"


def test_a_suggestion_goes_as_far_as_the_dice():
    table = begun(prepared("warden", "raider", gap=10), "f0")
    assert suggest(table, "f0") == ["Move: towards Warden.", "Attack: Warden, Axe, Boost 2, Power Attack."]
    assert suggest(table, "h0") == []


@pytest.mark.parametrize("mode", ["story", "tactical", "cinematic"])
@pytest.mark.parametrize(("foe", "gap"), [("raider", 26), ("poacher", 110)])
def test_a_long_way_is_one_sprint_and_one_move(mode, foe, gap):
    table = begun(apply(prepared("warden", foe, gap=gap), SetMode(mode))[0], "f0")
    steps = [step for step in suggest(table, "f0") if step.startswith(("Move", "Sprint"))]
    assert steps == ["Sprint.", "Move: towards Warden."]
