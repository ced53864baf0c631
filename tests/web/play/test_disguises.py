"""What a disguise, a ruling or an undo must not give away."""

import pytest

from encounters import lifecycle, write
from rules.commands.play import Act, Answer
from rules.commands.rulings import Adjust, Conceal, Modify, Put, SetHold
from rules.commands.scene import SetMode
from rules.core.refusal import Refusal
from sheets.models import Character
from tests.web.play.cast import Cast
from tests.web.play.test_secrets import sent


def aliases(cast):
    return [each.alias for each in cast.table.fighters.values() if each.side == "foes"]


def three_foes(cast):
    lifecycle.add_foes(cast.guide, cast.fight, cast.entry, 2)
    return tuple(key for key, each in cast.table.fighters.items() if each.side == "foes")


@pytest.mark.parametrize("secrecy", ["", "disguised"])
def test_added_foes_wear_their_entry_s_disguise(cast, signed_in, secrecy):
    Character.objects.filter(pk=cast.entry).update(secrecy="disguised", alias="Monk")
    data = {"do": "foes", "foe": cast.entry, "count": 2, "secrecy": secrecy}
    signed_in(cast.guide).post(cast.url("change-roster", cast.fight), data)
    assert "Monk 2" in sent(cast)
    assert "Brute 2" not in sent(cast)


def test_foes_disguised_one_by_one_are_told_apart(cast):
    cast.do(*(Conceal((key,), "disguised", "Stranger") for key in three_foes(cast)))
    assert aliases(cast) == ["Stranger", "Stranger 2", "Stranger 3"]


@pytest.mark.parametrize("again", ["Monk", "Monk 1", "Monk 3", ""])
def test_disguising_again_keeps_each_number(cast, again):
    foes = three_foes(cast)
    cast.do(Conceal(foes, "disguised", "Monk"), Conceal(foes, "rough"), Conceal(foes, "disguised", again))
    assert aliases(cast) == ["Monk 1", "Monk 2", "Monk 3"]


def foe_attacks(cast):
    cast.do(Act(cast.foe, "melee", (f"target {cast.ana}",)))
    while asked := cast.asked:
        cast.do(Answer(asked.fighter, faces=tuple(min(5, sides) for sides in asked.dice)))


@pytest.mark.parametrize("rule_set", ["braces", "exchanges"])
@pytest.mark.parametrize("change", [{"bonus": 2}, {"die": -6}])
def test_the_reason_for_a_foe_s_next_roll_is_the_guide_s(db, rule_set, change):
    cast = Cast(rule_set, foe={"wields": "club"}, order=(2, 0, 1))
    cast.do(Put(cast.foe, cast[cast.ana].passing.x + 1), Modify(cast.foe, label="Cursed ring", **change))
    foe_attacks(cast)
    assert not cast[cast.foe].passing.modifiers
    assert "Cursed ring" not in sent(cast)
    assert "Cursed ring" in sent(cast, guide=True)


@pytest.mark.parametrize("rule_set", ["braces", "exchanges"])
@pytest.mark.parametrize(("secrecy", "named"), [("disguised", False), ("hidden", False), ("rough", True)])
def test_only_an_undisguised_foe_s_armament_is_named(db, rule_set, secrecy, named):
    cast = Cast(rule_set, foe={"wields": "club"}, order=(2, 0, 1))
    cast.do(Put(cast.foe, cast[cast.ana].passing.x + 1), Conceal((cast.foe,), secrecy, "Monk"))
    foe_attacks(cast)
    assert ("(Club)" in sent(cast)) == named


def test_an_undone_reinforcement_leaves_the_players_log(db, signed_in):
    cast = Cast(typed=False)
    lifecycle.add_foes(cast.guide, cast.fight, cast.entry, 1)
    write.undo(cast.guide, cast.fight, None)
    whole = signed_in(cast.players[0]).get(cast.url("encounter-log", cast.fight)).text
    assert "Brute 2" not in sent(cast) + whole
    assert "Brute 2" in sent(cast, guide=True)


def test_bumping_into_a_hidden_foe_cannot_be_taken_back(cast):
    cast.do(SetMode("tactical"), Put(cast.cy, 9, 9), Put(cast.ana, 1, 1), Put(cast.foe, 5, 1))
    cast.do(Conceal((cast.foe,), "hidden"))
    x, y = cast[cast.foe].place
    write.submit(cast.players[0], cast.fight, Act(cast.ana, "move", (f"to {x:g},{y:g}",)))
    assert "stops short" in sent(cast)
    with pytest.raises(Refusal, match="too late"):
        write.take_back(cast.players[0], cast.fight, None)


@pytest.mark.parametrize(("tie", "over"), [("engaged", False), ("free", True)])
def test_a_hidden_foe_counts_as_standing_once_engaged(db, tie, over):
    cast = Cast(typed=False)
    lifecycle.add_foes(cast.guide, cast.fight, cast.entry, 1, secrecy="hidden")
    lurker = list(cast.table.fighters)[-1]
    cast.do(Put(lurker, cast[cast.ana].passing.x + 1), SetHold(lurker, cast.ana, tie))
    cast.do(Adjust(cast.foe, state="dead"))
    assert ("No foe is left standing" in sent(cast)) == over


@pytest.mark.parametrize(("state", "told"), [("stable", False), ("dying", True), ("active", True)])
def test_only_a_hero_who_gets_a_turn_is_told_that_they_are_next(db, state, told):
    cast = Cast(order=(2, 0, 1))
    cast.do(Adjust(cast.ana, state=state))
    assert cast.table.turn == cast.foe
    assert ("you are next" in sent(cast)) == told
