"""Control, where it takes a ruling, a house rule or a word that the case format lacks."""

from rules.commands.rulings import Grant, Modify
from tests.rules.fight import Fight, refused


def wrestle(**starts):
    return Fight("exchanges", control=True, **starts)


def test_g1_the_guide_narrows_the_resisters_skills():
    fight = wrestle(bo={"evasion": 5}).act("ana", "restrain", "target bo").do(Grant("bo", "no-evasion"))
    fight.roll("ana", 3, 3).roll("bo", 3, 3).expect(bo={"restrained": 1})


def test_g1_the_actor_uses_unarmed_on_a_tie_and_may_pick_athletics():
    fight = wrestle().act("ana", "restrain", "target bo").roll("ana", 1, 1).roll("bo", 6, 6)
    assert "(Unarmed)" in fight.log()
    fight.act("ana", "restrain", "target bo", "skill athletics").roll("ana", 1, 1)
    assert "(Athletics)" in fight.log().splitlines()[-1]


def test_g1_the_house_may_give_the_resister_vigor():
    fight = wrestle(house={"resister_vigor": True}).act("ana", "restrain", "target bo")
    fight.roll("ana", 3, 3).roll("bo", 3, 3).expect(bo={"restrained": 0})


def test_g2_the_guide_may_rule_that_there_is_no_access():
    with refused("cannot get at them"):
        wrestle().do(Grant("bo", "no-access")).act("ana", "restrain", "target bo")


def test_g3_what_the_guide_bars_is_barred_only_while_the_hold_lasts():
    fight = wrestle(bo={"holding": ["ana"]}).do(Grant("ana", "no-attack"))
    assert fight.offer("ana", "melee").barred
    assert not fight.act("bo", "release").offer("ana", "melee").barred


def test_g5_g7_the_house_sets_impact_and_leverage():
    house = {"impact_divisor": 1, "extra_holder": 5}
    fight = wrestle(house=house, ana={"holding": ["bo"]}, cy={"holding": ["bo"]})
    assert "wins 7 Impact" in fight.act("ana", "escalate").roll("ana", 3, 3).roll("bo", 3, 3).log()


def test_g6_t5_a_drag_goes_one_band_in_the_direction_picked():
    fight = wrestle(house={"band": 3}, ana={"holding": ["bo"]}).act("ana", "reposition")
    fight.roll("ana", 3, 3).roll("bo", 3, 3).say("ana", "drag", "direction lower")
    fight.expect(ana={"x": -3, "holding": ["bo"]}, bo={"x": -3})


def test_g6_denying_techniques_denies_custom_ones():
    fight = wrestle(ana={"holding": ["bo"]}).teach("bo").act("ana", "pressure")
    fight.roll("ana", 3, 3).roll("bo", 3, 3).say("ana", "deny technique").turn("bo")
    assert "denies" in fight.offer("bo", "use").barred


def test_g9_terrain_is_the_guides_modifier_and_the_house_prices_effort():
    fight = wrestle(house={"effort_bonus": 4}, bo={"holding": ["ana"]}).act("ana", "break-free", "effort 1")
    fight.do(Modify("ana", 1, label="mud")).roll("ana", 1, 1).roll("bo", 4, 4).expect(ana={"restrained": 0})


def test_g9_the_resister_cannot_void_the_contest_by_letting_go():
    fight = wrestle(bo={"holding": ["ana"]}, dax={"holding": ["ana"]}).act("ana", "break-free")
    fight.roll("ana", 6, 6).act("bo", "release").roll("bo", 1, 1).expect(dax={"holding": []})


def test_g10_the_guide_may_allow_a_long_weapon_as_medium():
    fight = wrestle(ana={"holding": ["bo"], "wields": ["spear"]}).do(Grant("ana", "allow-armaments"))
    fight.act("ana", "melee", "target bo", "with spear").say("bo").roll("ana", 6)
    assert fight.asked == ("ana", "edge")
