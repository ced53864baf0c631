"""Each quick way to an answer gives what the long way does."""

import pytest

from rules.core import actions
from rules.core.attacks import AttackAction
from rules.core.ground import Ground
from rules.core.refusal import Refusal
from rules.core.scene import Scene
from rules.core.steps import Choice
from rules.engine import game_of, play
from tests.rules.arena import starter
from tests.rules.random_play import CONFIGURATIONS, random_fight


@pytest.fixture(scope="module", params=["combined", "braces"])
def turns(request):
    return [turn for seed in range(3) for turn in random_fight(seed, CONFIGURATIONS[request.param], 60)]


def test_the_list_of_offers_has_each_as_it_is_alone(turns):
    reasons = set()
    for game in (game_of(turn.after) for turn in turns[::2]):
        for fighter in game.table.fighters.values():
            for listed in actions.offers(game, fighter):
                assert listed == actions.offer(game, fighter, actions.find_action(game, fighter, listed.word))
                reasons.add(listed.barred)
    assert {"", "It is not your turn.", "The table is waiting for an answer."} <= reasons


def reading(form, words):
    try:
        return form.read(words)
    except Refusal:
        return None


def test_an_attacks_form_for_one_target_reads_as_the_whole_does(turns):
    read = set()
    for game in (game_of(turn.after) for turn in turns if turn.after.turn):
        fighter = game[game.table.turn]
        for action in (each for each in game.rule_set.actions.values() if isinstance(each, AttackAction)):
            whole = actions.form_of(game, fighter, action)[1]
            for target in game.others(fighter):
                words = [f"target {target.id}"]
                found = reading(actions.form_of(game, fighter, action, target)[1], words)
                assert found == reading(whole, words)
                read.add(found is None)
    assert read == {True, False}


def test_what_play_stopped_at_is_what_the_step_would_ask_afresh(turns):
    kept = 0
    for turn in turns:
        play(game := game_of(turn.before.copy()), turn.command)
        if game.posed:
            step, wanted = game.posed
            assert wanted == (step.form(game) if isinstance(step, Choice) else step.dice(game))
            kept += 1
    assert kept


@pytest.mark.parametrize("x", [0.1, 2.1, 2.11, 4.1, -1.9, 30.35])
def test_the_line_measures_fighters_as_it_does_their_bodies(x):
    ground, two = Ground(Scene()), (starter("raider", "a", "foes", 0.1), starter("raider", "b", "foes", x))
    bodies = tuple(map(ground.body, two))
    assert ground.between(*two) == ground.gap(*bodies)
    assert ground.close_to(*two) == ground.touches(*bodies)
    assert ground.in_reach(*two, 4) == ground.reaches(*bodies, 4)
