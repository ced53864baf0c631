"""Custom techniques (T10), in every rule set."""

import pytest

from rules.commands.encounter import EndEncounter, Rest
from rules.commands.rolls import FreeRoll
from rules.commands.rulings import Afflict, Harm
from rules.core.limits import MAX_CONDITIONS
from rules.engine import question
from tests.rules.fight import Fight, refused

everywhere = pytest.mark.parametrize("rules", ["braces", "exchanges", "combined"])


@everywhere
def test_t10_without_an_effect_it_spends_a_use_and_logs_its_text(rules):
    fight = Fight(rules).teach("ana", rank=1, text="The crows gather.").act("ana", "use")
    assert "ana uses Knack (0 Uses left): The crows gather." in fight.log()
    with refused("No Uses"):
        fight.act("ana", "use")
    fight.do(EndEncounter(), Rest(("ana",))).expect(ana={"uses.knack": 1})


@everywhere
def test_t10_an_unlimited_one_never_runs_out(rules):
    fight = Fight(rules).teach("ana", rank=1, unlimited=True).act("ana", "use").act("ana", "use")
    fight.expect(ana={"uses.knack": 1})


@everywhere
def test_t10_it_drains_and_restores_life(rules):
    fight = Fight(rules).teach("ana", "sap", pool="life", amount=-3, on_target=True)
    full = 5 if rules == "braces" else 8
    fight.act("ana", "use", "use sap", "target bo").expect(bo={"life": full - 3})
    fight.teach("bo", pool="life", amount=9).act("bo", "use").expect(bo={"life": full})


@everywhere
def test_t10_it_puts_a_condition_on_a_target_for_some_rounds(rules):
    fight = Fight(rules).teach("ana", condition="Slowed", rounds=1, on_target=True)
    fight.act("ana", "use", "target bo").turn("dax").expect(bo={"conditions": ["slowed"]})
    fight.turn("ana").expect(bo={"conditions": []})


def test_t10_a_timed_condition_from_outside_a_fight_ends_with_a_rest():
    fight = Fight().teach("ana", condition="Slowed", rounds=2)
    fight.table.phase, fight.table.turn, fight.table.order = "outside", "", []
    fight.act("ana", "use").expect(ana={"conditions": ["slowed"]})
    fight.do(Rest(("ana",))).expect(ana={"conditions": []})


@pytest.mark.parametrize(
    ("rules", "pool", "key", "left"),
    [("braces", "spirit", "spirit", 1), ("exchanges", "ad", "ready", 5), ("combined", "effort", "effort", 0)],
)
def test_t10_its_cost_is_paid_from_its_pool(rules, pool, key, left):
    Fight(rules).teach("ana", cost_pool=pool, cost=3).act("ana", "use").expect(ana={key: left})
    assert "It costs 9" in Fight(rules).teach("ana", cost_pool=pool, cost=9).offer("ana", "use").barred


@pytest.mark.parametrize(
    ("rules", "pool"), [("braces", "ad"), ("braces", "effort"), ("exchanges", "stamina")]
)
def test_t10_a_pool_that_the_rule_set_lacks_is_left_alone(rules, pool):
    fight = Fight(rules).teach("ana", cost_pool=pool, cost=9, pool=pool, amount=-1).act("ana", "use")
    fight.expect(ana={"ready": 8, "effort": 3, "stamina": 4, "uses.knack": 1})


def test_t10_a_bonus_and_a_die_go_with_the_strike_they_were_declared_with():
    fight = Fight().teach("ana", roll="melee", bonus=1, advantage_die=6)
    fight.act("ana", "melee", "target bo", "use knack").roll("ana", 1, 5).expect(bo={"life": 3})
    assert fight.turn("ana").act("ana", "melee", "target bo").dice == (8,)


@pytest.mark.parametrize("rules", ["exchanges", "combined"])
def test_t10_edge_and_a_bonus_go_with_an_exchange(rules):
    fight = Fight(rules).teach("ana", roll="attack", edge=1).teach("bo", roll="response", bonus=1)
    fight.act("ana", "melee", "target bo", "use knack").say("bo", "full-guard", "use knack")
    fight.roll("ana", 1).roll("bo", 1).roll("ana", 4)
    assert "Stopped" in fight.log()


def test_t10_it_is_offered_only_with_its_kind_of_roll():
    with refused("not on offer"):
        Fight().teach("ana", roll="ranged", bonus=1).act("ana", "melee", "target bo", "use knack")


def test_t10_it_is_offered_before_a_free_brace_roll():
    fight = Fight().teach("ana", roll="brace", bonus=3).act("ana", "take-hold", "target bo").roll("ana", 8)
    fight.say("ana", "grapple").say("ana", "use knack").roll("ana", 2).expect(ana={"holding": ["bo"]})


def test_t10_it_is_offered_before_an_unopposed_die():
    fight = Fight().teach("ana", roll="brace", bonus=3).do(FreeRoll("brace", "ana"))
    assert fight.say("ana", "use knack").roll("ana", 2).log().endswith("= 5: Success")


def test_t10_both_sides_of_a_contest_may_declare_one():
    fight = Fight("combined").teach("ana", roll="contest", bonus=1).teach("bo", roll="contest", bonus=3)
    fight.act("ana", "restrain", "target bo", "use knack")
    fight.roll("ana", 3, 3).roll("bo", 3, 3).expect(bo={"restrained": 0, "uses.knack": 1})


def test_t10_a_declared_bonus_lapses_with_its_action():
    fight = Fight().teach("ana", roll="attack", bonus=5).act("ana", "melee", "target bo", "use knack")
    fight.do(Harm(("ana",), 5)).roll("ana", 5)
    assert not fight["ana"].passing.modifiers
    fight.expect(ana={"uses.knack": 1})


def offered(form):
    return any(option.word == "use knack" for field in form.fields for option in field.open)


@pytest.mark.parametrize("left", [1, 2])
@pytest.mark.parametrize("pool", ["stamina", "ad"])
def test_t10_it_is_not_offered_for_the_last_point_that_its_action_takes(pool, left):
    fight = Fight("combined", ana={"stamina": left, "used": 8 - left})
    fight.teach("ana", roll="brace", cost_pool=pool, cost=1)
    assert offered(fight.offer("ana", "stand-fast").form) == (left == 2)
    fight.act("ana", "stand-fast", *["use knack"] * (left - 1))
    assert fight["ana"].current(pool) == 0


@pytest.mark.parametrize("left", [1, 2])
@pytest.mark.parametrize("roll", ["response", "melee"])
def test_t10_it_is_not_offered_for_the_last_ad_that_a_response_takes(roll, left):
    fight = Fight("exchanges", bo={"used": 8 - left}).teach("bo", roll=roll, cost_pool="ad", cost=1)
    fight.act("ana", "melee", "target bo")
    assert offered(question(fight.table).form) == (left == 2)


@pytest.mark.parametrize("left", [1, 2])
def test_t10_it_is_not_offered_for_the_last_ad_that_an_opportunity_attack_takes(left):
    fight = Fight("exchanges", bo={"used": 8 - left}).teach("bo", roll="melee", cost_pool="ad", cost=1)
    fight.act("ana", "melee", "target bo").say("bo").roll("ana", 1).act("ana", "move", "to 6")
    assert offered(question(fight.table).form) == (left == 2)


def test_t10_it_goes_only_with_as_much_effort_as_leaves_its_cost():
    fight = Fight("combined", bo={"holding": ["ana"]})
    form = fight.teach("ana", roll="contest", cost_pool="effort", cost=1).offer("ana", "break-free").form
    assert [form.accepts([f"effort {n}", "use knack"]) for n in range(4)] == [True, True, True, False]
    fight.act("ana", "break-free", "effort 2", "use knack").expect(ana={"effort": 0})


def test_t10_two_cannot_share_the_last_point_of_a_pool():
    fight = Fight(ana={"stamina": 1})
    for slug in ("lunge", "heave"):
        fight.teach("ana", slug, roll="attack", cost_pool="stamina", cost=1)
    with refused("costs 1 Stamina"):
        fight.act("ana", "melee", "target bo", "use lunge", "use heave")


def test_t10_with_break_free_its_target_is_the_holder():
    fight = Fight(control=True, bo={"holding": ["ana"]})
    fight.teach("ana", roll="contest", pool="life", amount=-1, on_target=True)
    fight.act("ana", "break-free", "use knack").expect(bo={"life": 4}, ana={"life": 5, "restrained": 0})
    assert fight.asked is None


def test_t10_paying_the_last_life_ends_the_action():
    fight = Fight(control=True, ana={"life": 1}, bo={"holding": ["ana"]})
    fight.teach("ana", roll="contest", cost_pool="life", cost=1).act("ana", "break-free", "use knack")
    assert fight.roll("ana", 5).asked is None


def test_t10_a_foe_who_cannot_pay_for_all_they_always_use_can_still_be_attacked():
    fight = Fight("combined", foe_orders=True, bo={"stamina": 1})
    for slug in ("duck", "weave"):
        fight.teach("bo", slug, roll="response", cost_pool="stamina", cost=1)
    fight.act("ana", "melee", "target bo").expect(bo={"uses.duck": 1, "uses.weave": 2, "stamina": 0})


def test_t10_a_foe_with_no_room_for_a_condition_can_still_be_attacked():
    fight = Fight("combined", foe_orders=True).teach("bo", roll="response", condition="Wary")
    fight.do(*(Afflict(("bo",), f"Tag {number}") for number in range(MAX_CONDITIONS)))
    assert fight.act("ana", "melee", "target bo").asked == ("ana", "pool")


@pytest.mark.parametrize("pool", ["life", "guard", "awareness"])
def test_b11_nothing_lifts_the_stable_from_zero_before_a_rest(pool):
    fight = Fight().teach("ana", pool=pool, amount=2, on_target=True).do(Harm(("cy",), 5)).roll("cy", 5)
    fight.act("ana", "use", "target cy").expect(cy={pool: 0, "state": "stable"})


def test_t10_its_effects_do_not_wait_for_the_roll_that_its_cost_calls_for():
    fight = Fight(ana={"stamina": 0}).teach("ana", cost_pool="life", cost=5, pool="stamina", amount=2)
    assert fight.act("ana", "use").expect(ana={"stamina": 2}).asked == ("ana", "survive")


def test_t10_its_condition_does_not_wait_for_the_roll_that_its_drain_calls_for():
    fight = Fight("exchanges").teach("ana", pool="life", amount=-4, condition="Slowed", on_target=True)
    fight.act("ana", "use", "target bo").expect(bo={"conditions": ["slowed"]})
    assert fight.asked == ("bo", "continuation")
