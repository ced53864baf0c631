"""What a case cannot say about Exchanges: order of questions, rulings, MD and house rules."""

import pytest

from rules.commands.encounter import EndEncounter, Rest
from rules.commands.play import Act
from rules.commands.rulings import Adjust, Afflict, Change, Grant, Harm, Modify, Put
from rules.commands.scene import MarkLine
from rules.commands.sheet import SetArmament
from rules.core.events import Die
from rules.core.house import House
from rules.core.scene import Stretch, spaces, zones
from rules.exchanges.techniques.footwork import allowance
from rules.exchanges.wounds import wounds_for
from tests.rules.fight import Fight, refused

SLING = {"wields": ["sling"]}
BOW = {"wields": ["bow"]}


def shot(*words, **starts):
    """Ana has loosed a Boosted arrow, and bo is asked to respond."""
    return Fight("exchanges", ana=BOW, **starts).act("ana", "ranged", "target bo", "boost 1", *words)


def footwork(**starts):
    """Ana has missed bo with a Boosted blow, and is asked about Footwork."""
    fight = Fight("exchanges", **starts).act("ana", "melee", "target bo", "boost 1")
    return fight.say("bo").roll("ana", 1, 1)


def test_x1_only_mental_harm_wounds_md_and_the_last_one_puts_you_down():
    fight = Fight("exchanges").sheet("bo", md=3).do(Harm(("bo",), 2, mental=True))
    assert (fight.asked, fight["bo"].current("md"), fight["bo"].ready) == (None, 1, 8)
    fight.do(Harm(("bo",), 1)).say("bo")
    assert (fight["bo"].current("md"), fight["bo"].ready) == (1, 7)
    fight.do(Harm(("bo",), 5, mental=True)).expect(bo={"state": "down", "wounded": 1})


def test_x1_x10_md_refreshes_and_heals_like_ad():
    fight = Fight("exchanges").sheet("bo", md=6)
    fight.do(Adjust("bo", (Change("md_wounded", 3), Change("md_used", 2)))).turn("bo")
    assert fight["bo"].current("md") == 3
    assert fight.do(EndEncounter(), Rest(("bo",)))["bo"].current("md") == 5


def test_x10_impaired_refresh_rolls_for_ad_and_then_md():
    fight = Fight("exchanges", bo={"used": 1, "conditions": ["impaired-refresh"]}).sheet("bo", md=2)
    fight.do(Adjust("bo", (Change("md_used", 2),))).turn("bo").roll("bo", 1, 4, 6)
    assert (fight["bo"].ready, fight["bo"].current("md")) == (7, 2)


def test_c1_a_wound_to_md_is_not_lethal():
    fight = Fight("combined", bo={"holding": ["cy"]}).sheet("bo", md=3)
    fight.do(Harm(("bo",), 1, mental=True)).expect(bo={"holding": ["cy"]})


def test_x2_x7_the_faces_and_the_conversion_are_house_rules():
    fight = Fight("exchanges", house={"hit_from": 2, "critical_from": 3, "wound_offset": 4})
    fight.act("ana", "melee", "target bo", "boost 1").say("bo").roll("ana", 2, 3).say("bo")
    fight.expect(bo={"wounded": 1})


@pytest.mark.parametrize(("margin", "wounds"), [(-1, 0), (0, 0), (1, 1), (3, 4), (9, 4)])
def test_x7_a_table_replaces_the_conversion(margin, wounds):
    assert wounds_for(House(wound_table=(1, 1, 4)), margin) == wounds


def test_x3_q8_an_attack_spends_one_proactive_use_with_or_without_a_technique():
    fight = Fight("exchanges", ana={"uses": {"footwork": 0}}, house={"major_actions": 3})
    for _ in range(2):
        fight.act("ana", "melee", "target bo", "boost 1", "power-attack").say("bo").roll("ana", 1, 1)
    with refused("no proactive Melee use"):
        fight.act("ana", "melee", "target bo")
    fight.act("ana", "sprint")


def test_x3_q4_q5_the_reroll_and_the_load_spend_no_proactive_use():
    fight = shot("steady-aim").say("bo").roll("ana", 1, 1).say("ana", "reroll").roll("ana", 1)
    assert fight.asked == ("ana", "after-exchange")  # The replacement is not offered again.
    fight.say("ana", "quickload").act("ana", "ranged", "target bo")


def test_x4_q1_q2_q8_every_use_is_spent_before_any_die_is_seen():
    fight = Fight("exchanges").act("ana", "melee", "target bo", "boost 1", "power-attack")
    fight.expect(ana={"uses": {"power-attack": 1}})
    fight.say("bo", "full-guard", "boost 1", "parry").expect(bo={"uses": {"parry": 1}})
    fight.say("ana", "breach").expect(ana={"uses": {"breach": 1}}).roll("ana", 6, 6)
    assert not [part for event in fight.events for part in event.parts if isinstance(part, Die)]
    fight.roll("bo", 1, 1).say("bo", "brace-reaction")
    assert fight.asked == ("bo", "continuation")
    assert fight.roll("bo", 6, 1, 1).asked == ("ana", "after-exchange")


def test_x4_q2_breach_cannot_be_declared_with_the_attack():
    with refused("not on offer"):
        Fight("exchanges").act("ana", "melee", "target bo", "boost 1", "breach")


def test_x4_q5_the_attacker_quickloads_before_the_target():
    fight = shot(bo=BOW).say("bo", "clash", "boost 1").roll("ana", 1, 1).roll("bo", 1, 1)
    fight.say("ana").say("bo", "quickload").expect(ana={"loaded": False}, bo={"loaded": True})


def test_x5_a_clash_whose_armament_is_lost_counts_as_no_response():
    fight = shot(bo=SLING).say("bo", "clash").do(SetArmament("bo", "sling", carry="dropped"))
    fight.roll("ana", 1, 1).expect(bo={"ammo": 10, "ready": 7})
    assert "bo can no longer make that response" in fight.log()


def test_x6_q4_steady_aim_may_reroll_the_miss_that_edge_rerolled():
    fight = shot("steady-aim").do(Modify("ana", edge=1)).say("bo").roll("ana", 4, 1)
    assert fight.asked == ("ana", "edge")
    fight.roll("ana", 2).say("ana", "reroll").roll("ana", 6)
    assert "Hit Margin 3" in fight.log()


def test_x6_each_point_of_edge_rerolls_a_different_miss():
    fight = shot().do(Modify("ana", edge=3)).say("bo").roll("ana", 1, 2)
    assert fight.dice == (6, 6)


def test_x9_t11_the_guides_bonus_counts_on_a_continuation_check():
    fight = Fight("exchanges").do(Harm(("bo",), 4)).say("bo").do(Modify("bo", 1), Modify("bo", edge=1))
    fight.roll("bo", 1, 1, 1).expect(bo={"state": "active"})
    assert [modifier.edge for modifier in fight["bo"].passing.modifiers] == [1]


def test_x14_a_mover_who_can_no_longer_move_stops_there():
    fight = footwork().say("ana", "footwork", "to 6").do(Afflict(("ana",), "prone"))
    assert fight.asked is None
    fight.expect(ana={"x": 2, "uses": {"footwork": 1}})


def test_x14_c4_take_hold_is_never_an_opportunity_attack():
    fight = Fight("combined").act("ana", "melee", "target bo").say("bo").roll("ana", 1)
    with refused("not your turn"):
        fight.act("ana", "move", "to 6").act("bo", "take-hold", "target ana")
    assert fight.asked == ("bo", "opportunity")


def test_x15_between_fights_loading_is_free_and_whole():
    fight = Fight("exchanges", ana={"wields": ["crossbow"]})
    fight.do(SetArmament("ana", "crossbow", loaded=False), EndEncounter()).act("ana", "load")
    fight.expect(ana={"loaded": True, "ready": 8, "ammo": 10})


def test_q3_footwork_crosses_no_blocked_ground():
    fight = footwork().do(MarkLine((Stretch(1, 2, "blocked"),)))
    with refused("blocked"):
        fight.say("ana", "footwork", "to 6")
    fight.expect(ana={"uses": {"footwork": 2}})


@pytest.mark.parametrize(("conditions", "expected"), [([], (6, 3, 1)), (["slowed"], (3, 1, 0))])
def test_q3_t4_footwork_in_metres_spaces_and_zones(conditions, expected):
    metres = allowance(Fight("exchanges", ana={"conditions": conditions})["ana"])
    assert (metres, spaces(metres), zones(metres)) == expected


def test_q3_q4_an_attack_outside_your_turn_has_no_footwork_or_steady_aim():
    fight = Fight("exchanges", bo=SLING).do(Grant("bo", "free-action"))
    with refused("your own turn"):
        fight.act("bo", "ranged", "target ana", "boost 1", "steady-aim")
    assert fight.act("bo", "melee", "target ana", "boost 1").say("ana").roll("bo", 1, 1).asked is None


def test_q4_being_moved_before_the_roll_loses_the_reroll_but_not_the_commitment():
    fight = shot("steady-aim").do(Put("ana", 5)).say("bo").roll("ana", 1, 1)
    assert fight.asked == ("ana", "after-exchange")
    with refused("Steady Aim keeps you still"):
        fight.say("ana").expect(ana={"uses": {"steady-aim": 1}}).act("ana", "move", "to 6")


def test_q4_being_moved_before_declaring_or_after_the_roll_loses_nothing():
    fight = Fight("exchanges", ana=BOW).do(Put("ana", 5))
    fight.act("ana", "ranged", "target bo", "boost 1", "steady-aim").say("bo", "evade").roll("ana", 1, 1)
    assert fight.do(Put("ana", 9)).roll("bo", 1).asked == ("ana", "offer-reroll")


def test_q5_the_chance_goes_with_the_armament():
    fight = shot().say("bo").roll("ana", 1, 1)
    assert "quickload" in fight.choices
    assert fight.act("ana", "drop").asked is None
    fight.expect(ana={"uses": {"quickload": 2}})


def test_q6_a_target_who_is_not_left_active_is_not_covered():
    fight = shot("covering-fire", bo={"wounded": 3}).say("bo").roll("ana", 4, 1).say("bo")
    fight.roll("bo", 1, 1, 1).say("ana").do(Adjust("bo", state="active"))
    fight.turn("bo").expect(bo={"move_left": 14})


def test_q6_it_runs_out_on_a_turn_in_which_the_target_cannot_act():
    fight = shot("covering-fire", bo={"protection": 9}).say("bo").roll("ana", 4, 1).say("ana")
    fight.do(Adjust("bo", state="down")).turn("cy").do(Adjust("bo", state="active"))
    fight.turn("bo").expect(bo={"move_left": 14})


def test_q6_it_needs_nothing_more_of_the_archer():
    fight = shot("covering-fire", bo={"protection": 9}).say("bo").roll("ana", 4, 1).say("ana")
    fight.act("ana", "drop").do(Adjust("ana", state="down")).expect(bo={"move_left": 7})


def test_q7_brace_is_once_a_batch():
    fight = Fight("exchanges").do(Harm(("bo",), 3)).say("bo", "brace-reaction")
    assert fight.asked is None
    fight.expect(bo={"wounded": 2, "uses": {"brace-reaction": 1}})


def test_q8_t11_an_interrupted_power_attack_stays_spent():
    fight = Fight("exchanges").act("ana", "melee", "target bo", "boost 1", "power-attack").do(Put("bo", 9))
    assert fight.asked is None
    fight.expect(ana={"ready": 6, "uses": {"power-attack": 1}})


def test_q9_used_md_neither_allows_second_wind_nor_returns():
    fight = Fight("exchanges").sheet("ana", md=3).do(Adjust("ana", (Change("md_used", 3),)))
    with refused("No AD is Used"):
        fight.do(Act("ana", "second-wind"))
    assert fight.act("ana", "disengage").act("ana", "second-wind")["ana"].current("md") == 0


def test_c2_the_guard_for_each_point_of_protection_is_a_house_rule():
    fight = Fight("combined", house={"guard_per_protection": 2})
    fight.act("ana", "melee", "target bo").say("bo").roll("ana", 6)
    assert "Protection 2" in fight.log()
