"""Everyone has one turn in a round, whatever becomes of the order; and leaving a fight."""

from itertools import permutations

import pytest

from rules.commands.encounter import Begin, Join, Leave, Reorder
from rules.commands.play import EndTurn
from rules.commands.rulings import Adjust, Afflict, Change
from rules.core.fighter import Fighter
from rules.engine import played
from tests.rules.fight import Fight
from tests.rules.test_turns_and_leaving import prepared

EVE = Join((Fighter(id="eve", name="Eve"),))


def rest_of_round(fight):
    turns, now = [], fight.table.round
    while fight.table.round == now:
        turns.append(fight.table.turn)
        fight.do(EndTurn())
    return turns


@pytest.mark.parametrize("order", list(permutations(("ana", "bo", "cy", "dax"))))
def test_f4_no_new_order_costs_a_turn_or_gives_a_second(order):
    fight = Fight().do(EndTurn(), Reorder(order))
    assert rest_of_round(fight) == ["bo", *(name for name in order if name in ("cy", "dax"))]
    assert rest_of_round(fight) == list(order)


def test_f4_the_round_goes_on_when_the_moved_fighter_leaves():
    fight = Fight().do(Reorder(("bo", "cy", "dax", "ana")), Leave(("ana",)))
    assert (fight.table.round, rest_of_round(fight)) == (1, ["bo", "cy", "dax"])


@pytest.mark.parametrize(("rules", "faces"), [("exchanges", (6, 6)), ("braces", (8,))])
def test_t2_a_newcomer_follows_those_who_never_rolled(rules, faces):
    fight = prepared(rules).do(Begin(roll=False), EndTurn(), EVE).roll("eve", *faces)
    assert rest_of_round(fight) == ["bo", "cy", "dax", "eve"]


def test_f4_a_newcomer_who_rolls_high_still_has_a_turn_in_this_round():
    fight = prepared("exchanges").do(Begin())
    fight.roll("ana", 5, 5).roll("bo", 4, 4).roll("cy", 3, 3).roll("dax", 2, 2)
    fight.do(EndTurn(), EVE).roll("eve", 6, 6)
    assert rest_of_round(fight) == ["bo", "eve", "cy", "dax"]
    assert rest_of_round(fight) == ["eve", "ana", "bo", "cy", "dax"]


def test_f3_whoever_is_removed_catches_breath():
    fight = Fight().do(Afflict(("cy",), "prone"), Adjust("cy", (Change("guard", 1),)))
    gone = played(fight.table, Leave(("cy",))).gone["cy"]
    assert (gone.conditions, gone.spent.guard) == ([], 0)


@pytest.mark.parametrize("state", ["dying", "detached"])
def test_f3_whoever_is_removed_in_peril_is_stable(state):
    fight = Fight().do(Adjust("cy", state=state))
    assert played(fight.table, Leave(("cy",))).gone["cy"].state == "stable"
