"""Standing orders answer an Exchange's routine questions, and never the wrong way."""

import pytest

from rules.commands.rulings import Harm
from rules.commands.sheet import SetOrders
from tests.rules.fight import Fight, refused


def attacked(orders, action="melee", **bo):
    fight = Fight("exchanges", ana={"wields": ["sling"]}, bo=bo).do(SetOrders("bo", orders))
    return fight.act("ana", action, "target bo")


def test_an_attack_on_a_foe_needs_only_dice():
    fight = Fight("exchanges", foe_orders=True).act("ana", "melee", "target bo").roll("ana", 6)
    assert fight.roll("bo", 1, 1).asked is None
    fight.expect(bo={"wounded": 0, "used": 4, "uses": {"parry": 1, "brace-reaction": 1}})


def test_a_hero_is_asked_until_they_give_an_order():
    fight = Fight("exchanges").act("ana", "melee", "target cy")
    assert fight.asked == ("cy", "respond")
    assert fight.do(SetOrders("cy", {"melee-response": "full-guard"})).asked == ("ana", "pool")


def test_nobody_is_asked_a_question_with_one_answer():
    assert attacked({}, used=8).asked == ("ana", "pool")


@pytest.mark.parametrize(("start", "used"), [({}, 3), ({"melee": 1}, 2), ({"wounded": 7}, 1)])
def test_the_standing_boost_is_cut_to_what_is_allowed(start, used):
    orders = {"melee-response": "full-guard", "boost": "5", "parry": "never"}
    attacked(orders, **start).expect(bo={"used": used, "uses": {"parry": 2}})


def test_a_technique_set_to_ask_reopens_the_response_only_when_it_is_legal():
    assert attacked({"melee-response": "full-guard", "boost": "1"}).asked == ("bo", "respond")
    assert attacked({"melee-response": "full-guard", "boost": "0"}).asked == ("ana", "pool")


def test_an_order_to_clash_falls_back_on_a_defence():
    assert "bo responds: Evade" in attacked({"ranged-response": "clash"}, "ranged").log()


def test_an_order_not_to_respond_pays_nothing():
    attacked({"melee-response": "no-response", "boost": "2"}).expect(bo={"ready": 8})


@pytest.mark.parametrize(("order", "wounded"), [("always", 1), ("never", 2)])
def test_a_reaction_follows_its_order(order, wounded):
    fight = Fight("exchanges").do(SetOrders("ana", {"brace-reaction": order}), Harm(("ana",), 2))
    assert fight.expect(ana={"wounded": wounded}).asked is None


@pytest.mark.parametrize(("order", "asked"), [("always", ("ana", "respond")), ("never", None)])
def test_an_opportunity_attack_follows_its_order(order, asked):
    fight = attacked({"opportunity": order, "boost": "0"}).say("bo").roll("ana", 1)
    assert fight.act("ana", "move", "to 6").asked == asked


def test_the_reroll_and_quickload_follow_their_orders():
    fight = Fight("exchanges", ana={"wields": ["bow"]})
    fight.do(SetOrders("ana", {"reroll": "always", "quickload": "always"}))
    fight.act("ana", "ranged", "target bo", "boost 1", "steady-aim").say("bo")
    assert fight.roll("ana", 1, 1).roll("ana", 1).expect(ana={"loaded": True}).asked is None


def test_no_order_can_always_take_footwork():
    with refused("standing orders"):
        Fight("exchanges").do(SetOrders("ana", {"footwork": "always"}))
