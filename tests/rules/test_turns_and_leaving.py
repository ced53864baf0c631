"""The order, durations, and fighters who come and go."""

import pytest

from rules.commands.encounter import Begin, EndEncounter, Join, Leave, Reorder, Rest
from rules.commands.play import EndTurn
from rules.commands.rulings import Adjust, Afflict, Change, Conceal, Harm, Relieve
from rules.commands.sheet import EditSheet, Learn
from rules.core.fighter import Fighter
from rules.core.scene import band, spaces, zones
from tests.rules.fight import Fight, refused

EVERYONE = ("ana", "bo", "cy", "dax")


def prepared(rules, **starts):
    fight = Fight(rules, **starts)
    fight.table.phase, fight.table.turn, fight.table.round = "prepared", "", 0
    return fight


def test_t2_heroes_who_beat_the_highest_awareness_act_before_the_foes():
    fight = prepared("braces", dax={"intellect": 4}).do(Begin()).roll("ana", 6).roll("cy", 7)
    assert fight.table.order == ["cy", "bo", "dax", "ana"]
    assert (fight.table.turn, fight.table.round) == ("cy", 1)


def test_t2_with_exchanges_ties_go_to_heroes_then_to_who_joined_first():
    fight = prepared("exchanges", dax={"agility": 3}).do(Begin())
    fight.roll("ana", 1, 1).roll("bo", 4, 4).roll("cy", 4, 4).roll("dax", 3, 4)
    assert fight.table.order == ["cy", "bo", "dax", "ana"]


@pytest.mark.parametrize("whose", ["bo", "cy"])
@pytest.mark.parametrize("tied", [("bo", "cy"), ("cy", "bo")])
def test_t8_a_duration_follows_its_fighter_through_a_tie_and_a_new_order(tied, whose):
    fight = prepared("exchanges").do(Begin())
    fight.roll("ana", 6, 6).roll("bo", 4, 4).roll("cy", 4, 4).roll("dax", 1, 1)
    fight.do(Afflict(("dax",), "slowed", "end", whose), Reorder(("ana", *tied, "dax")))
    while fight.table.turn != whose:
        fight.do(EndTurn())
    fight.expect(dax={"conditions": ["slowed"]})
    fight.do(EndTurn()).expect(dax={"conditions": []})


def test_t2_reordering_and_newcomers_leave_the_turn_where_it_is():
    fight = Fight("exchanges").do(Reorder(("dax", "cy", "ana", "bo")))
    fight.do(Join((Fighter(id="eve", name="Eve"),))).roll("eve", 6, 6)
    assert (fight.table.order, fight.table.turn) == (["dax", "cy", "ana", "bo", "eve"], "ana")


def test_t1_the_turns_of_the_fallen_pass_but_still_run_durations():
    fight = Fight().do(Afflict(("ana",), "slowed", "end", "bo"), Adjust("bo", state="down"), EndTurn())
    assert fight.table.turn == "cy"
    fight.expect(ana={"conditions": []})


def test_t1_turns_stop_when_nobody_is_active_and_no_roll_is_owed():
    fight = Fight().do(Harm(("dax",), 5)).roll("dax", 1).say("bo")
    fight.do(*(Adjust(name, state="down") for name in ("bo", "cy", "ana")))
    assert fight.asked == ("dax", "return")
    fight.roll("dax", 1)
    assert (fight.asked, fight.table.turn, fight.table.round) == (None, "dax", 1)
    assert fight.do(Adjust("cy", state="active")).table.turn == "cy"


def test_t1_what_was_lost_stays_lost_as_far_as_it_fits():
    fight = Fight("combined", ana={"stamina": 1, "wounded": 3, "used": 3, "uses": {"parry": 0}})
    parry = fight["ana"].techniques["parry"].technique
    fight.sheet("ana", will=4, ad=10).do(Learn("ana", parry, 3))
    fight.expect(ana={"stamina": 3, "ready": 4, "uses.parry": 1})
    fight.sheet("ana", will=0, ad=4).do(Learn("ana", parry, 1))
    fight.expect(ana={"stamina": 0, "wounded": 3, "used": 1, "uses.parry": 0})


def test_t1_a_hidden_foe_who_joins_the_heroes_is_hidden_no_longer():
    fight = Fight().do(Conceal(("bo",), "hidden"), EditSheet("bo", side="heroes"))
    fight.act("ana", "melee", "target bo")
    assert fight["bo"].secrecy == "full"


def test_t4_metres_become_spaces_and_zones():
    assert [spaces(metres) for metres in (1.5, 2, 7, 14)] == [0, 1, 3, 7]
    assert [zones(metres) for metres in (3, 5, 14, 15)] == [0, 1, 1, 2]


def test_t5_each_band_includes_its_far_edge():
    bands = [band(metres) for metres in (2, 2.5, 4, 4.5, 20, 20.5)]
    assert bands == ["Close", "Reach", "Reach", "Near", "Near", "Far"]


@pytest.mark.parametrize(
    ("timing", "last_turn"),
    [
        ({"until": "start", "whose": "cy"}, "bo"),
        ({"until": "end", "whose": "cy"}, "cy"),
        ({"rounds": 1}, "dax"),
    ],
)
def test_t8_a_condition_lasts_until_its_moment(timing, last_turn):
    fight = Fight().do(Afflict(("bo",), "Slowed", **timing)).turn(last_turn)
    fight.expect(bo={"conditions": ["slowed"]})
    fight.do(EndTurn()).expect(bo={"conditions": []})


def test_t8_a_tag_lasts_until_it_is_removed():
    fight = Fight().do(Afflict(("bo",), "On fire")).turn("ana").do(EndEncounter(), Rest(("bo",)))
    assert fight["bo"].has("On fire")
    assert not fight.do(Relieve(("bo",), "On fire"))["bo"].conditions


def test_t8_a_round_set_before_the_fight_is_not_over_as_it_begins():
    fight = prepared("braces").do(Afflict(("bo",), "slowed", rounds=1), Begin(roll=False)).turn("bo")
    fight.expect(bo={"conditions": ["slowed"]})
    fight.do(EndTurn()).expect(bo={"conditions": []})


def test_t8_a_round_is_not_cut_short_when_the_acting_fighter_leaves():
    fight = Fight().do(Afflict(("cy",), "slowed", rounds=1), Afflict(("dax",), "slowed", "end", "ana"))
    fight.do(Leave(("ana",))).expect(dax={"conditions": []})
    fight.turn("dax").expect(cy={"conditions": ["slowed"]})
    fight.do(EndTurn()).expect(cy={"conditions": []})


def test_t9_catching_breath_refills_awareness_and_ends_what_turns_time():
    fight = Fight().do(Adjust("ana", (Change("awareness", 0), Change("spirit", 0))))
    fight.do(Afflict(("ana",), "slowed", rounds=9), EndEncounter())
    fight.expect(ana={"awareness": 4, "spirit": 0, "conditions": []})
    fight.do(Rest(("ana",))).expect(ana={"spirit": 4})


def test_t9_nobody_rests_in_a_fight_and_the_house_sets_the_healing():
    fight = Fight(house={"rest_life": 3}, ana={"life": 1})
    with refused("during an encounter"):
        fight.do(Rest(("ana",)))
    fight.do(EndEncounter(), Rest(("ana",))).expect(ana={"life": 4})


def test_t9_overriding_the_end_makes_the_dying_stable():
    fight = Fight().do(Harm(("bo",), 5), EndEncounter(override=True))
    fight.expect(bo={"state": "stable", "guard": 0})
    assert fight.asked is None


def test_the_turn_passes_when_the_attacker_leaves_mid_attack():
    fight = Fight("combined").act("ana", "melee", "target bo").do(Leave(("ana",)))
    assert (fight.asked, fight.table.turn, fight.table.round) == (None, "bo", 1)


def test_the_turn_stays_when_the_one_who_is_asked_leaves():
    fight = Fight().act("ana", "take-hold", "target bo").roll("ana", 8).say("ana", "grapple").roll("ana", 3)
    fight.do(Leave(("bo",))).expect(ana={"holding": [], "engaged": []})
    assert (fight.asked, fight.table.turn) == (None, "ana")


def test_a_survive_roll_is_made_before_the_turn_of_an_attacker_who_left_passes():
    fight = Fight(bo={"life": 1}).act("ana", "melee", "target bo").roll("ana", 8).do(Leave(("ana",)))
    assert fight.roll("bo", 5).table.turn == "cy"


def test_a_holder_who_leaves_frees_the_held():
    fight = Fight("combined", bo={"holding": ["ana"]}, ana={"restrained": 2}).act("ana", "break-free")
    fight.do(Leave(("bo",))).expect(ana={"restrained": 0})
    assert fight.asked is None


def test_b10_the_survive_roll_stands_when_the_ally_leaves():
    fight = Fight().do(Harm(("cy",), 5)).roll("cy", 1).say("ana", "bolster").do(Leave(("ana",)))
    fight.expect(cy={"state": "detached"})


def test_a_fight_that_everyone_left_goes_on_with_a_newcomer():
    fight = Fight().do(Leave(EVERYONE), Join((Fighter(id="eve", name="Eve", side="foes"),)))
    assert fight.table.turn == "eve"
