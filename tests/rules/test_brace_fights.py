"""Armaments, Strikes and braces, where the case format has no word for it."""

import pytest
from msgspec.structs import replace

from rules.commands.encounter import EndEncounter, Join, Rest
from rules.commands.rolls import FreeRoll
from rules.commands.rulings import Harm
from rules.commands.sheet import Acquire
from rules.core.fighter import ACTION_DICE, Build, Fighter
from rules.starter import ARMAMENTS
from tests.rules.fight import Fight, refused


def test_t7_wielding_and_stowing_are_small_actions_and_dropping_is_free():
    fight = Fight("combined", ana={"wields": ["club", "shield"]}).do(Acquire("ana", ARMAMENTS["bow"]))
    fight.act("ana", "stow", "with club")
    with refused("hands are full"):
        fight.act("ana", "wield", "with bow")
    fight.act("ana", "drop", "with shield").act("ana", "wield", "with bow")
    fight.expect(ana={"ready": 6, "wields": ["bow"], "dropped": ["shield"]})


def test_t7_mending_waits_until_the_encounter_is_over():
    fight = Fight(ana={"wields": ["heavy-mace"]}, bo={"wields": ["shield"]})
    fight.act("ana", "melee", "target bo").roll("ana", 5).roll("ana", 6).turn("bo")
    with refused("outside an encounter"):
        fight.act("bo", "mend")
    fight.do(EndEncounter()).act("bo", "mend").act("bo", "wield").expect(bo={"guard": 7, "broken": []})


def test_t7_anyone_close_can_pick_up_what_was_dropped():
    fight = Fight(bo={"wields": ["sling"], "ammo": 3}).act("bo", "drop").act("ana", "pick-up")
    fight.expect(ana={"wields": ["sling"], "ammo": 3}, bo={"dropped": []})


def test_b15_stowing_lowers_guard_and_wielding_in_a_fight_raises_only_the_maximum():
    fight = Fight("combined", ana={"wields": ["shield"], "guard": 6})
    fight.act("ana", "stow").expect(ana={"guard": 3, "guard_max": 4})
    fight.act("ana", "wield").expect(ana={"guard": 3, "guard_max": 7})
    fight.act("ana", "drop").expect(ana={"guard": 0, "guard_max": 4})


@pytest.mark.parametrize(("score", "sides"), [(0, 4), (1, 4), (2, 6), (5, 8), (7, 10), (8, 12), (12, 12)])
def test_k1_a_die_is_its_pair_plus_4_rounded_down_to_even(score, sides):
    assert Build(agility=score, strength=0).die("attack") == sides


def test_k1_each_die_has_its_own_pair():
    build = Build(agility=0, strength=2, will=4, intellect=4)
    assert [build.die(name) for name in ACTION_DICE] == [6, 10, 12, 8]


def test_k1_the_sheet_adds_a_bonus_or_overrides():
    fight = Fight(ana={"wields": ["shield"]}).sheet("ana", spirit_bonus=2, guard_override=1, attack_die=12)
    fight.expect(ana={"spirit": 6, "guard": 4})
    assert fight.act("ana", "melee", "target bo").dice == (12,)


def test_k4_the_defender_picks_between_two_shields_only_when_one_is_at_risk():
    fight = Fight(bo={"wields": ["shield", "shield"]}, cy={"wields": ["axe"]})
    assert fight.act("ana", "melee", "target bo").roll("ana", 5).asked is None
    fight.turn("cy").act("cy", "melee", "target bo").roll("cy", 5).say("bo", "block-with shield-2").roll(
        "cy", 5
    )
    assert [carried.carry for carried in fight["bo"].armaments.values()] == ["wielded", "dropped"]


def test_k7_forgo_can_regain_awareness_instead():
    fight = Fight().act("ana", "maneuver", "target bo").roll("ana", 4).say("bo", "resist")
    fight.expect(bo={"awareness": 3}).turn("bo").act("bo", "forgo", "regain awareness")
    fight.expect(bo={"awareness": 4})


@pytest.mark.parametrize(("face", "outcome"), [(3, "Failure"), (4, "Struggle"), (6, "Success")])
def test_k8_compel_is_rolled_against_spirit_and_will(face, outcome):
    fight = Fight(bo={"will": 3}).act("ana", "compel", "target bo").roll("ana", face)
    assert fight.log().endswith(outcome)


@pytest.mark.parametrize(("words", "spirit", "outcome"), [(["resist"], 3, "Failure"), ([], 4, "Success")])
def test_k8_a_compel_that_struggles_fails_if_the_target_pays(words, spirit, outcome):
    fight = Fight().act("ana", "compel", "target bo").roll("ana", 3).say("bo", *words)
    assert fight.expect(bo={"spirit": spirit}).log().endswith(outcome)


@pytest.mark.parametrize("die", ACTION_DICE)
def test_k8_any_die_rolls_unopposed_against_2_and_4(die):
    logs = [Fight().do(FreeRoll(die, "ana")).roll("ana", face).log() for face in (2, 3, 4, 5)]
    assert [log.split()[-1] for log in logs] == ["Failure", "Struggle", "Struggle", "Success"]


def test_k8_the_house_moves_the_thresholds_but_not_those_of_survive():
    fight = Fight(house={"fail_up_to": 5, "struggle_up_to": 7}).act("ana", "compel").roll("ana", 5)
    assert fight.log().endswith("Failure")
    fight.do(Harm(("bo",), 5)).roll("bo", 5).expect(bo={"state": "stable"})


def test_k9_advantage_rolls_a_second_die_and_keeps_the_higher():
    fight = Fight().do(FreeRoll("compel", "ana", advantage=1))
    assert fight.dice == (8, 8)
    assert fight.roll("ana", 1, 5).log().endswith("= 5: Success")


def shove_at_the_cliff():
    return Fight(ana={"holding": ["bo"]}).act("ana", "shove", "danger").say("", "penalty 3")


def test_b7_a_success_puts_the_foe_in_the_terrain_and_the_guide_names_the_harm():
    fight = shove_at_the_cliff().roll("ana", 8).say("", "harm 2")
    fight.expect(bo={"life": 3, "guard": 2}, ana={"holding": []})


def test_b7_a_struggle_at_the_edge_does_no_harm():
    fight = shove_at_the_cliff().roll("ana", 7).expect(bo={"life": 5, "guard": 3})
    assert fight.asked is None


def test_b9_a_foe_goes_down_without_a_roll_unless_marked():
    fight = Fight().sheet("bo", survives=False).do(Harm(("bo", "dax"), 5)).expect(bo={"state": "down"})
    assert fight.asked == ("dax", "survive")


def test_b9_between_fights_the_roll_that_is_owed_is_an_action():
    fight = Fight().do(EndEncounter(), Harm(("cy",), 5)).roll("cy", 3).say("ana").say("cy", "hold-on")
    with refused("cannot Rest"):
        fight.do(Rest(("cy",)))
    fight.act("cy", "survive").roll("cy", 5).expect(cy={"state": "stable"})


def test_b10_allies_are_asked_in_turn_but_only_one_rolls():
    fight = Fight().do(Join((Fighter(id="eve", name="Eve"), Fighter(id="fay", name="Fay"))))
    fight.roll("eve", 1).roll("fay", 1).do(Harm(("cy",), 5)).roll("cy", 1)
    fight.say("ana").say("eve", "bolster").roll("eve", 2).expect(cy={"state": "detached"})
    assert fight.asked is None


def test_b11_the_house_sets_how_much_life_a_point_buys():
    fight = Fight(house={"life_per_stamina": 2}).do(Harm(("cy",), 5)).roll("cy", 5)
    fight.do(EndEncounter(), Rest(("cy",))).say("cy", "recover 2").expect(cy={"life": 4, "stamina_max": 2})


@pytest.mark.parametrize(("way", "carry"), [("break", "wielded"), ("disarm", "dropped")])
def test_b14_with_both_traits_the_attacker_picks_one(way, carry):
    fight = Fight(bo={"wields": ["shield"]})
    fight["ana"].give(replace(ARMAMENTS["axe"], traits=("breaking", "hook")), "wielded")
    fight.act("ana", "melee", "target bo").roll("ana", 5).say("ana", way).roll("ana", 5)
    assert (fight["bo"].armaments["shield"].carry, fight.asked) == (carry, None)
