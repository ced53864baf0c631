"""The Guide rules (T11), often while an action waits."""

import pytest

from rules.commands.encounter import EndEncounter, Rest
from rules.commands.play import Cancel, EndTurn
from rules.commands.rolls import FreeRoll
from rules.commands.rulings import Adjust, Afflict, Change, Grant, Harm, Modify, Put, SetHold
from rules.commands.sheet import SetArmament
from tests.rules.fight import Fight, refused


@pytest.mark.parametrize(
    "ruling",
    [
        Adjust("bo", (Change("guard", 1),)),
        Adjust("bo", state="down"),
        Harm(("bo",), 1),
        Modify("bo", 2),
        Grant("bo", "free-action"),
        Afflict(("bo",), "prone"),
        Put("bo", 9),
        SetHold("ana", "bo"),
    ],
)
def test_t11_each_ruling_is_the_guides_alone_and_logged_as_one(ruling):
    assert ruling.needs_guide()
    assert Fight().do(ruling).events[0].kind == "ruling"


def test_t11_an_adjustment_keeps_to_its_pool_and_does_not_overwrite_another():
    fight = Fight().do(Adjust("bo", (Change("guard", 6), Change("uses parry", 0))))
    fight.expect(bo={"guard": 6, "uses.parry": 0})
    with refused("Stamina must be from 0 to 4"):
        fight.do(Adjust("bo", (Change("stamina", 5),)))
    with refused("changed to 6 meanwhile"):
        fight.do(Adjust("bo", (Change("guard", 1, was=4),)))


@pytest.mark.parametrize("state", ["active", "subdued"])
def test_t11_setting_life_to_0_calls_for_survive(state):
    fight = Fight().do(Adjust("bo", state=state), Adjust("bo", (Change("life", 0),)))
    assert fight.asked == ("bo", "survive")


def test_t11_a_modifier_reaches_the_roll_that_waits_and_is_used_once():
    fight = Fight().act("ana", "melee", "target bo").do(Modify("ana", 2, die=6, label="high ground"))
    fight.roll("ana", 1, 4).expect(bo={"life": 3})
    assert "+ 2 (high ground) = 6" in fight.log()
    assert fight.turn("ana").act("ana", "melee", "target bo").dice == (8,)


def test_t11_a_modifier_waits_for_its_kind_of_roll():
    fight = Fight().do(Modify("ana", 3, roll="brace")).act("ana", "take-hold", "target bo").roll("ana", 4)
    fight.say("ana", "shove").roll("ana", 4).expect(bo={"guard": 2})


def test_t11_a_modifier_reaches_an_unopposed_die():
    fight = Fight().do(Modify("cy", 3, roll="brace"), FreeRoll("brace", "cy")).roll("cy", 2)
    assert fight.log().endswith("= 5: Success")
    assert not fight["cy"].passing.modifiers


def test_t11_a_free_roll_does_not_take_the_modifier_of_an_attack_that_waits():
    fight = Fight().act("ana", "melee", "target bo").do(Modify("ana", 3), FreeRoll("attack", "ana"))
    fight.roll("ana", 1).roll("ana", 2).expect(bo={"life": 4})


def test_t11_a_free_action_needs_no_turn_and_no_ad_and_is_used_once():
    fight = Fight("combined", bo={"used": 8, "guard": 0}).do(Grant("bo", "free-action")).act("bo", "forgo")
    fight.expect(bo={"guard": 1})
    with refused("not your turn"):
        fight.act("bo", "forgo")


def test_t11_pushing_through_waives_range_turn_and_count_but_no_other_rule():
    fight = Fight(bo={"x": 30, "stamina": 0})
    for _ in range(2):
        fight.act("bo", "melee", "target ana", forced=True).roll("bo", 3)
    fight.expect(ana={"guard": 2})
    with refused("1 Stamina"):
        fight.act("bo", "stand-fast", forced=True)


def test_t11_a_take_hold_pushed_through_from_afar_ends_in_a_hold():
    fight = Fight(bo={"x": 6}).act("ana", "take-hold", "target bo", forced=True).roll("ana", 8)
    fight.say("ana", "grapple").roll("ana", 3).say("bo").expect(ana={"holding": ["bo"]}, bo={"x": 2})


@pytest.mark.parametrize("rules", ["braces", "combined"])
@pytest.mark.parametrize(
    "ruling", [Put("bo", 9), Adjust("ana", state="down"), SetArmament("ana", "club", carry="dropped")]
)
def test_t11_an_attack_checks_its_conditions_again(rules, ruling):
    fight = Fight(rules, ana={"wields": ["club"]}).act("ana", "melee", "target bo").do(ruling)
    assert fight.asked is None
    assert "The attack lapses" in fight.log()


def test_t11_a_strike_meets_the_guard_that_the_guide_has_just_set():
    fight = Fight().act("ana", "melee", "target bo").do(Adjust("bo", (Change("guard", 1),)))
    fight.roll("ana", 4).expect(bo={"life": 2})


@pytest.mark.parametrize(
    "action", [("melee", "target bo"), ("stand-fast",), ("compel",), ("restrain", "target dax")]
)
def test_t11_an_action_lapses_when_its_maker_is_pinned(action):
    fight = Fight(control=True).act("ana", *action).do(SetHold("bo", "ana", level=3))
    assert fight.asked is None
    assert "ana is Restrained 3" in fight.log()


def test_t11_a_maneuver_lapses_when_its_maker_is_rooted():
    assert Fight().act("ana", "maneuver").do(SetHold("bo", "ana")).asked is None


@pytest.mark.parametrize("action", ["shove", "grapple"])
def test_t11_a_brace_lapses_with_the_hold_that_gave_it_contact(action):
    fight = Fight(bo={"holding": ["ana"]}).act("ana", action).do(SetHold("bo", "ana", "engaged"))
    assert fight.asked is None


@pytest.mark.parametrize("rules", ["braces", "exchanges"])
def test_t11_a_shove_lapses_when_the_guide_bars_it(rules):
    fight = Fight(rules, control=True, bo={"holding": ["ana"]}).act("ana", "shove", "target bo")
    assert fight.do(Grant("ana", "no-shove")).asked is None


@pytest.mark.parametrize(
    ("rules", "rolls"), [("braces", [("ana", 8)]), ("exchanges", [("ana", 6, 6), ("bo", 1, 1)])]
)
def test_t11_a_shove_does_no_more_to_a_foe_who_was_moved_away(rules, rolls):
    fight = Fight(rules, control=True, ana={"holding": ["bo"]}).act("ana", "shove", "target bo")
    for roll in rolls:
        fight.roll(*roll)
    assert "prone" in fight.choices
    assert fight.do(Put("bo", 20)).asked is None


def test_t11_impact_is_lost_with_the_hold():
    fight = (
        Fight("combined", ana={"holding": ["bo"]}).act("ana", "escalate").roll("ana", 6, 6).roll("bo", 1, 1)
    )
    assert fight.do(Harm(("ana",), 1)).say("ana").asked is None


def test_t11_a_survive_roll_is_not_owed_once_the_guide_revives():
    fight = Fight().do(Harm(("bo",), 5), Adjust("bo", (Change("life", 2),), "active"))
    assert fight.asked is None


def test_cancelling_drops_the_action_and_keeps_what_was_paid():
    fight = Fight().act("ana", "stand-fast").do(Cancel()).expect(ana={"stamina": 3, "guard": 4})
    assert fight.asked is None


def test_cancelling_a_free_roll_spares_the_action_beneath_it():
    fight = Fight().act("ana", "melee", "target bo").do(FreeRoll("d20", "cy"), Cancel())
    assert fight.asked == ("ana", "strike")


def test_cancelling_between_fights_spares_the_questions_of_others():
    fight = Fight().do(Adjust("cy", state="stable"), EndEncounter(), Rest(("cy",)))
    assert fight.act("ana", "compel").do(Cancel()).asked == ("cy", "recover")


def test_b9_cancelling_does_not_undo_a_survive_roll():
    fight = Fight().do(Harm(("cy",), 5))
    with refused("cannot be cancelled"):
        fight.do(Cancel())
    fight.roll("cy", 1).do(Cancel()).expect(cy={"state": "detached"})
    with refused("cannot be cancelled"):
        fight.turn("cy").do(Cancel())


def test_a_turn_does_not_end_on_an_open_question():
    with refused("waiting for an answer"):
        Fight().act("ana", "stand-fast").do(EndTurn())
