"""Checks, the stash and loot, for what the case format cannot say."""

import pytest

from rules.commands.belongings import HandOut, SetCoin, SetItem
from rules.commands.checks import CallCheck, MakeCheck
from rules.commands.encounter import EndEncounter, Leave
from rules.commands.rulings import Adjust, Modify
from rules.core.limits import MAX_COIN
from rules.core.table import Rules
from rules.engine import questions
from rules.items.loot import loot
from rules.sheet import fields_used
from tests.rules.fight import Fight, refused

ITEMS = [
    {"name": "Draught", "targets": {"who": "ally"}, "effects": [{"heal": 2}]},
    {"name": "Boots", "passive": {"movement": 2}},
]


def camp(**starts):
    fight = Fight(item=ITEMS, **starts)
    fight.table.phase, fight.table.turn, fight.table.order = "outside", "", []
    return fight


def test_r1_every_sheet_has_vigor_and_the_six_skills():
    assert {"vigor", "melee", "endurance"} <= fields_used(Rules("braces")) & fields_used(Rules("exchanges"))


def test_r1_the_log_gives_the_purpose_and_difficulty():
    fight = Fight().do(Modify("ana", 1), MakeCheck("ana", "will", difficulty="hard", purpose="the lie"))
    assert "ana rolls Will (hard, the lie): [6] + 1 (Guide) = 7. Success" in fight.roll("ana", 6).log()


def test_r1_it_takes_an_action_if_the_guide_says_so():
    fight = Fight().do(MakeCheck("ana", "will", action=True)).roll("ana", 1)
    assert "no action left" in fight.offer("ana", "melee").barred


def test_r1_it_leaves_an_action_under_way_its_modifiers():
    fight = Fight().do(Modify("ana", 2)).act("ana", "melee", "target bo").do(MakeCheck("ana", "will"))
    fight.roll("ana", 1).roll("ana", 4).expect(bo={"life": 3})


def test_r3_all_are_asked_at_once():
    fight = Fight().do(CallCheck(("ana", "cy"), "will"))
    assert [asked.fighter for asked in questions(fight.table)] == ["ana", "cy"]


@pytest.mark.parametrize(("faces", "outcome"), [((5, 1), "Success"), ((4, 4), "Failure")])
def test_r3_a_group_needs_a_success_from_half(faces, outcome):
    fight = Fight().do(CallCheck(("ana", "cy"), "will")).roll("cy", faces[0]).roll("ana", faces[1])
    assert fight.log().endswith(f"of 2 rolls: {outcome}")


def test_r3_results_can_be_for_the_guide_alone():
    fight = Fight().do(CallCheck(("ana", "cy"), "will", private=True)).roll("ana", 5).roll("cy", 5)
    assert fight.log(secret=("guide",)) == "The Guide calls for Will from ana and cy."


@pytest.mark.parametrize(("life", "warning"), [(5, "Already at full health."), (4, "")])
def test_i1_a_healing_item_warns_at_full_health(life, warning):
    fight = Fight(item=ITEMS, ana={"carries": {"draught": 1}, "life": life})
    assert fight.offer("ana", "item-draught").warning == warning


def test_i1_an_item_is_put_on_only_outside_an_encounter():
    fight = Fight(item=ITEMS, ana={"carries": {"boots": 1}})
    with refused("outside an encounter"):
        fight.act("ana", "put-on")
    assert fight.do(EndEncounter()).act("ana", "put-on")["ana"].items["boots"].worn


def test_i1_a_quantity_is_not_set_over_someone_elses_change():
    fight = camp(ana={"carries": {"draught": 2}})
    with refused("changed to 2"):
        fight.do(SetItem("ana", fight["ana"].items["draught"].item, 4, was=3))


def test_i2_a_gift_that_does_not_fit_is_refused():
    with refused("room for only"):
        camp(ana={"coin": 1}).do(SetCoin("cy", MAX_COIN)).act("ana", "give", "target cy", "coin")


def test_i2_the_stash_takes_and_gives():
    fight = camp(ana={"carries": {"draught": 3}, "wields": ["shield"]})
    fight.act("ana", "stash", "item draught", "amount 2").act("ana", "stash", "with shield")
    fight.act("cy", "unstash", "item draught").act("cy", "unstash", "with shield")
    fight.expect(ana={"carries.draught": 1, "guard_max": 4}, cy={"carries.draught": 1, "stowed": ["shield"]})
    assert fight.table.stash.items["draught"].quantity == 1


def test_i2_the_stash_is_out_of_reach_in_a_fight():
    with refused("outside an encounter"):
        Fight(ana={"coin": 1}).act("ana", "stash", "coin")


def lines(fight):
    return [(each.owner, each.goods.told) for each in loot(fight.table)]


@pytest.mark.parametrize("state", ["down", "subdued"])
def test_i3_loot_is_what_lies_dropped_and_what_beaten_foes_carry(state):
    fight = Fight(
        bo={"wields": ["club", "huge-limb"], "coin": 4}, dax={"wields": ["axe", "shield"], "coin": 9}
    )
    fight.act("dax", "drop", "with axe").do(Adjust("bo", state=state), EndEncounter())
    assert lines(fight) == [("bo", "Club"), ("bo", "4 coin"), ("dax", "Axe")]


def test_i3_loot_is_handed_out_once():
    fight = Fight(bo={"coin": 4, "state": "down"}).do(EndEncounter(), HandOut("bo", "coin", 4, "ana"))
    with refused("not among the loot"):
        fight.expect(ana={"coin": 4}).do(HandOut("bo", "coin", 4, "cy"))


def snatched():
    return Fight(ana={"wields": ["club"]}).act("ana", "drop").turn("bo").act("bo", "pick-up")


def test_i3_a_foe_who_flees_keeps_a_heros_armament():
    assert not snatched().do(Leave(("bo",)), EndEncounter())["ana"].armaments


def test_i3_a_foe_who_flees_does_not_keep_what_they_dropped_again():
    snatched().act("bo", "drop").do(Leave(("bo",)), EndEncounter()).expect(ana={"stowed": ["club"]})


def test_i3_what_a_foe_dropped_before_fleeing_is_loot():
    fight = Fight(bo={"wields": ["axe", "shield"]}).act("bo", "drop", "with axe")
    assert lines(fight.do(Leave(("bo",)), EndEncounter())) == [("dax", "Axe")]


def test_i3_a_fallen_foe_who_is_removed_leaves_it_behind():
    snatched().do(Adjust("bo", state="dead"), Leave(("bo",)), EndEncounter()).expect(ana={"stowed": ["club"]})


def test_i3_it_can_be_taken_back_from_a_foe_who_has_fallen():
    fight = snatched().do(Adjust("bo", state="down")).turn("ana").act("ana", "pick-up")
    fight.expect(ana={"wields": ["club"]}, bo={"wields": []})
