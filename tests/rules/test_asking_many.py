"""Questions that do not depend on each other are open together."""

from itertools import permutations

import pytest

from rules import codec
from rules.autopilot.pilot import next_command
from rules.commands.checks import MakeCheck
from rules.commands.encounter import Begin, EndEncounter, Rest
from rules.commands.play import Answer, Cancel, EndTurn
from rules.commands.rolls import FreeRoll
from rules.commands.rulings import Adjust, Change, Harm
from rules.engine import game_of, questions
from tests.rules.fight import Fight, refused
from tests.rules.test_turns_and_leaving import prepared


def tickets(fight):
    return {(asked.fighter, asked.kind): asked.ticket for asked in questions(fight.table)}


def striking():
    return Fight().act("ana", "melee", "target bo")


@pytest.mark.parametrize("rollers", list(permutations(("ana", "bo", "cy"))))
def test_t2_rolls_for_the_order_are_answered_in_any_order(rollers):
    fight = prepared("exchanges").do(Begin())
    asked, faces = tickets(fight), {"ana": (1, 1), "bo": (4, 4), "cy": (4, 4)}
    assert len(set(asked.values())) == 4
    for name in rollers:
        fight.do(Answer(name, faces=faces[name], ticket=asked[name, "initiative"]))
    assert fight.table.round == 0
    fight.roll("dax", 6, 6)
    assert (fight.table.order, fight.table.turn) == (["dax", "cy", "bo", "ana"], "dax")


def test_k8_a_free_roll_leaves_the_open_question_as_it_was():
    fight = striking()
    before = tickets(fight)
    after = tickets(fight.do(FreeRoll("2d6", "cy")))
    assert after == before | {("cy", "free-roll"): after["cy", "free-roll"]}


def test_k8_an_action_goes_on_beside_a_free_roll():
    fight = striking().do(FreeRoll("2d6", "cy")).roll("ana", 1)
    assert list(tickets(fight)) == [("cy", "free-roll")]


@pytest.mark.parametrize(
    ("cancelled", "left"),
    [(("ana", "strike"), ("cy", "free-roll")), (("cy", "free-roll"), ("ana", "strike"))],
)
def test_t11_cancel_drops_only_the_work_of_its_own_question(cancelled, left):
    fight = striking().do(FreeRoll("2d6", "cy"))
    assert list(tickets(fight.do(Cancel(tickets(fight)[cancelled])))) == [left]


def test_t11_a_question_that_a_ruling_interrupts_waits_for_it():
    fight = striking()
    ticket = tickets(fight)["ana", "strike"]
    fight.do(Harm(("bo",), 5))
    with refused("no longer open"):
        fight.do(Answer("ana", faces=(1,), ticket=ticket))


def test_a_ticket_is_of_no_use_to_someone_else():
    fight = prepared("exchanges").do(Begin())
    with refused("someone else"):
        fight.do(Answer("bo", faces=(1, 1), ticket=tickets(fight)["ana", "initiative"]))


def test_b11_two_heroes_are_asked_to_recover_at_once():
    fight = Fight().do(*(Adjust(name, (Change("life", 0),), "stable") for name in ("ana", "cy")))
    fight.do(EndEncounter(), Rest(("ana", "cy")))
    assert list(tickets(fight)) == [("ana", "recover"), ("cy", "recover")]
    assert fight.say("cy", "recover 1")["cy"].active
    assert list(tickets(fight)) == [("ana", "recover")]


def test_open_questions_survive_storage():
    table = prepared("exchanges").do(Begin(), FreeRoll("d6", "cy")).table
    assert questions(codec.table_from(codec.to_data(table))) == questions(table)


@pytest.mark.parametrize("roll", [FreeRoll("2d6", "cy"), FreeRoll("2d6"), MakeCheck("cy", "will")])
def test_k8_anothers_open_roll_does_not_bar_an_action(roll):
    fight = Fight().do(roll)
    waiting = tickets(fight)
    assert tickets(fight.act("ana", "stand-fast").roll("ana", 3)) == waiting


def test_k8_anothers_open_roll_does_not_bar_the_end_of_a_turn():
    assert Fight().do(FreeRoll("2d6", "cy")).do(EndTurn("ana")).table.turn == "bo"


def test_k8_anothers_open_roll_does_not_stop_the_autopilot():
    assert next_command(game_of(Fight().do(FreeRoll("2d6", "cy")).table), ("ana",)).fighter == "ana"


def test_k8_your_own_open_roll_comes_before_your_action():
    with refused("waiting for an answer"):
        Fight().do(FreeRoll("2d6", "ana")).act("ana", "stand-fast")
