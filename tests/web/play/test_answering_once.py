"""“Always do this”, the repeated attack, and the turn that ends itself."""

import pytest

from encounters import write
from encounters.visibility import look
from encounters.visibility.again import again
from rules.commands.forces import Surrender
from rules.commands.play import Act, Answer, EndTurn
from rules.core.refusal import Refusal
from tests.web.play.cast import Cast

pytestmark = pytest.mark.django_db
STURDY = {"ad": 20, "protection": 9}
ENDS = {"orders": {"end-turn": "always"}}


def attacked(**options):
    cast = Cast("exchanges", ana=STURDY, order=(2, 0, 1), **{"typed": False} | options)
    cast.do(Act(cast.foe, "melee", (f"target {cast.ana}",)))
    return cast


def answer_always(client, cast, *words):
    client.force_login(cast.users[1])
    data = {"ticket": cast.asked.ticket, "fighter": cast.ana, "w-": words, "always": "on"}
    assert client.post(cast.url("answer", cast.fight), data).status_code == 204


def offered_again(cast):
    view = look(cast.campaign.pk, cast.players[0]).table(cast.fight)
    return again(view, cast.ana, view.actions(cast.ana, view.offers(cast.ana)))


def test_always_sets_the_response_with_its_boost(client):
    cast = attacked()
    answer_always(client, cast, "full-guard", "boost 1")
    assert cast[cast.ana].orders == {"melee-response": "full-guard", "boost": "1"}


def test_the_question_is_not_put_again(client):
    cast = attacked()
    answer_always(client, cast, "full-guard")
    cast.do(Act(cast.foe, "melee", (f"target {cast.ana}",), forced=True))
    assert cast.asked is None


def test_one_undo_takes_back_the_answer_with_its_order(client):
    cast = attacked()
    answer_always(client, cast, "full-guard")
    write.undo(cast.guide, cast.fight, None)
    assert (cast.asked.kind, cast[cast.ana].orders) == ("respond", {})


def test_a_routine_question_offers_always(client):
    cast = attacked()
    client.force_login(cast.users[1])
    assert 'name="always"' in client.get(cast.url("sheet", cast.ana)).text


def test_a_roll_is_no_standing_order():
    cast = attacked(typed=True)
    cast.do(Answer(cast.ana, ("full-guard",)))
    with pytest.raises(Refusal, match="cannot be a standing order"):
        cast.do(Answer(cast.asked.fighter, faces=(1,), always=True))


@pytest.mark.parametrize(("hero", "ends"), [(ENDS, True), ({}, False)])
def test_a_spent_turn_ends_itself_only_by_order(hero, ends):
    cast = Cast("braces", ana=hero, typed=False)
    cast.do(Act(cast.ana, "stand-fast"))
    assert (cast.table.turn != cast.ana) == ends


def test_a_turn_with_an_action_left_goes_on():
    cast = Cast("exchanges", ana=STURDY | ENDS, foe=STURDY, typed=False)
    cast.do(Act(cast.ana, "melee", (f"target {cast.foe}",)))
    assert cast.table.turn == cast.ana


def test_ending_a_turn_with_always_sets_the_order():
    cast = Cast("braces")
    cast.do(EndTurn(cast.ana, always=True))
    assert cast[cast.ana].orders == ENDS["orders"]


def test_the_last_attack_is_offered_with_its_boost():
    cast = Cast("exchanges", ana=STURDY, foe=STURDY, typed=False)
    cast.do(Act(cast.ana, "melee", (f"target {cast.foe}", "boost 1")))
    assert {f"target {cast.foe}", "boost 1"} <= set(offered_again(cast).words)


def test_it_is_never_offered_against_the_fallen():
    cast = Cast("exchanges", ana=STURDY, foe=STURDY, typed=False)
    cast.do(Act(cast.ana, "melee", (f"target {cast.foe}",)), Surrender((cast.foe,)))
    assert offered_again(cast) is None
