"""Foes play on. Every die shows 1, so nobody is hurt."""

import pytest
from django.core.exceptions import PermissionDenied

from encounters import forces, lifecycle, play_on, write
from encounters.models import Entry
from encounters.store import cache, transaction
from rules.commands.forces import Keep, Surrender
from rules.commands.play import Act, Answer, EndTurn
from rules.commands.rulings import Adjust, Change
from rules.commands.sheet import SetOrders
from rules.core.refusal import Refusal
from rules.engine import question
from tests.encounters.store.party import Party

pytestmark = pytest.mark.django_db


@pytest.fixture
def party(monkeypatch):
    """It is the first of three foes' turn."""
    monkeypatch.setattr("encounters.store.draft.throw", lambda sides: 1)
    party = Party()
    party.id = party.fight(foes=3)
    party.first, party.second, party.third = party.foes(party.id)
    party.rule(party.id, EndTurn(), EndTurn())
    return party


def turn(party):
    return party.table(party.id).turn


def players_answer(party):
    """For as long as a hero is asked."""
    seats = {party.warden: party.ann, party.archer: party.bo}
    while (asked := question(party.table(party.id))) and asked.fighter in seats:
        write.submit(seats[asked.fighter], party.id, Answer(asked.fighter))


def play(party):
    play_on.start(party.guide, party.id)
    players_answer(party)


def test_one_press_plays_until_a_heros_turn(party):
    play(party)
    assert (turn(party), party.table(party.id).round) == (party.warden, 2)


def test_it_waits_for_another_press_after_the_heroes(party):
    play(party)
    party.rule(party.id, EndTurn(), EndTurn())
    assert (turn(party), party.table(party.id).stack) == (party.first, [])


def test_unasked_it_needs_no_press(party):
    play_on.set_unasked(party.guide, party.id, True)
    players_answer(party)
    write.submit(party.ann, party.id, EndTurn(party.warden))
    write.submit(party.bo, party.id, EndTurn(party.archer))
    players_answer(party)
    assert (turn(party), party.table(party.id).round) == (party.warden, 3)


def test_an_answer_resumes_it_after_a_restart(party):
    play_on.start(party.guide, party.id)
    cache.clear()
    players_answer(party)
    assert turn(party) == party.warden


def test_a_start_resumes_what_a_kill_cut_short(party, monkeypatch):
    with monkeypatch.context() as killed:
        killed.setattr(transaction, "followers", [])
        play_on.start(party.guide, party.id)
    assert not party.table(party.id).stack
    play_on.resume_all()
    assert question(party.table(party.id)).fighter in (party.warden, party.archer)


def test_no_step_holds_two_turns(party):
    since = Entry.objects.last().pk
    play(party)
    steps = Entry.objects.filter(pk__gt=since).values_list("events", flat=True)
    turns = [sum(event.get("kind") == "turn" for event in events) for events in steps]
    assert (sum(turns), max(turns)) == (3, 1)


def test_undo_goes_back_turn_by_turn_and_nothing_replays(party):
    play(party)
    passed = []
    while party.now.load(party.id).undo.label != "End turn":
        party.undo(party.id)
        passed.append(turn(party))
    assert list(dict.fromkeys(passed)) == [party.third, party.second, party.first]
    assert not party.table(party.id).stack


def test_undo_stops_it_even_when_unasked(party):
    play_on.set_unasked(party.guide, party.id, True)
    party.undo(party.id)
    assert party.now.load(party.id).redo.label == "Autopilot"


def test_stopping_holds_through_the_players_answer(party):
    play_on.start(party.guide, party.id)
    play_on.stop(party.guide, party.id)
    players_answer(party)
    assert turn(party) == party.first


def test_it_leaves_a_kept_foe_to_the_guide(party):
    party.rule(party.id, Keep((party.second,)))
    play(party)
    assert (turn(party), party.table(party.id).fighters[party.second].passing.marks) == (party.second, {})
    party.rule(party.id, EndTurn())
    players_answer(party)
    assert turn(party) == party.warden


def test_it_answers_for_a_foe_on_a_heros_turn(party):
    party.rule(party.id, SetOrders(party.first, {"melee-response": "ask"}))
    play(party)
    party.rule(party.id, Adjust(party.first, (Change("ad_used", 0),)))
    write.submit(party.ann, party.id, Act(party.warden, "melee", (f"target {party.first}",)))
    assert party.now.load(party.id).undo.label == "Autopilot’s answer"
    assert not party.table(party.id).stack


def test_a_guide_who_types_dice_is_asked(party):
    party.change(party.guide, typed_dice=True)
    play(party)
    asked = question(party.table(party.id))
    assert (asked.fighter, bool(asked.dice)) == (party.first, True)


def test_it_stands_still_with_no_hero_active(party):
    party.rule(party.id, Surrender((party.warden, party.archer)))
    play_on.set_unasked(party.guide, party.id, True)
    assert turn(party) == party.first
    with pytest.raises(Refusal, match="No hero is active"):
        play_on.start(party.guide, party.id)


def test_it_goes_on_when_a_pause_ends(party):
    lifecycle.pause(party.guide, party.id)
    play_on.set_unasked(party.guide, party.id, True)
    assert not party.table(party.id).stack
    lifecycle.resume(party.guide, party.id)
    assert party.table(party.id).stack


def test_a_turn_that_will_not_end_stops_it_and_changes_nothing(party, monkeypatch):
    monkeypatch.setattr(play_on, "next_command", lambda game, plays: Keep((party.third,)))
    play_on.start(party.guide, party.id)
    table = party.table(party.id)
    assert (table.playing, table.fighters[party.third].passing.kept) == ("stopped", False)


def test_f2_it_plays_an_ally(party):
    forces.carry_out(party.guide, party.id, "ally", [party.second])
    play(party)
    assert turn(party) == party.warden


def test_f2_it_stops_at_a_lent_ally(party):
    forces.carry_out(party.guide, party.id, "ally", [party.first])
    forces.lend(party.guide, party.id, party.first, party.ann.pk)
    play_on.start(party.guide, party.id)
    assert party.table(party.id).fighters[party.first].passing.marks == {}


def test_it_is_the_guides(party):
    with pytest.raises(PermissionDenied):
        play_on.start(party.ann, party.id)
