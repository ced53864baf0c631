import pytest

from rules.commands.play import Act, Answer, EndTurn
from rules.commands.rulings import Put


def test_a_retry_acts_once(cast, player):
    data = {"turn": cast.table.serial, "command_id": "tap"}
    assert [player.post(cast.url("act", cast.ana, "sprint"), data).status_code for _ in "12"] == [204, 204]
    assert cast[cast.ana].ready == 7


def test_two_people_ending_a_turn_skip_nobody(cast, guide, player):
    turn = cast.table.serial
    player.post(cast.url("end-turn", cast.fight), {"turn": turn, "fighter": cast.ana})
    late = guide.post(cast.url("end-turn", cast.fight), {"turn": turn})
    assert (late.status_code, late.content.decode()) == (409, "That was for a turn that is over.")
    assert cast.table.turn == cast.foe


def test_a_player_acts_only_for_their_own_hero(cast, player):
    assert player.post(cast.url("act", cast.cy, "sprint")).status_code == 403
    assert player.post(cast.url("act", cast.foe, "sprint")).status_code == 404
    assert player.post(cast.url("act", cast.ana, "sprint"), {"forced": 1}).status_code == 403
    assert player.post(cast.url("end-turn", cast.fight), {"turn": cast.table.serial}).status_code == 403


def test_t11_the_guide_pushes_through_what_range_refuses(cast, guide):
    cast.do(Put(cast.foe, 30))
    url, words = cast.url("act", cast.ana, "melee"), {"w-target": f"target {cast.foe}"}
    assert guide.post(url, words).content.decode() == "Out of range."
    assert "waived" in guide.get(url + "?forced").content.decode()
    assert guide.post(url, {**words, "forced": 1}).status_code == 204
    assert cast.asked.kind == "pool"


def test_a_typed_distance_wins_over_a_chip(cast, player):
    cast.do(Put(cast.foe, 30))
    data = {"w-route": f"toward {cast.foe}", "metres": "4", "way": "back", "difficult": "2"}
    player.post(cast.url("act", cast.ana, "move"), data)
    assert (cast[cast.ana].passing.x, cast[cast.ana].marked("moved")) == (-4, 6)


@pytest.mark.parametrize(
    ("face", "status"), [("1", 204), ("8", 204), ("0", 409), ("9", 409), ("x", 409), ("", 409)]
)
def test_typed_dice_take_every_real_face_and_nothing_else(cast, player, face, status):
    cast.do(Act(cast.ana, "stand-fast"))
    data = {"ticket": cast.asked.ticket, "fighter": cast.ana, "face": face}
    assert player.post(cast.url("answer", cast.fight), data).status_code == status
    assert (cast.asked is None) == (status == 204)


def test_the_app_rolls_one_on_request(cast, player):
    cast.do(Act(cast.ana, "stand-fast"))
    player.post(cast.url("answer", cast.fight), {"ticket": cast.asked.ticket, "roll": 1})
    assert cast[cast.ana].current("guard") > 5


def test_declining_drops_the_choices_that_went_with_accepting(cast, player):
    cast.do(
        EndTurn(),
        Act(cast.foe, "melee", (f"target {cast.ana}",)),
        Answer(cast.ana),
        Answer(cast.foe, faces=(1,)),
    )
    cast.do(Act(cast.foe, "move", ("to 8",)))
    data = {
        "ticket": cast.asked.ticket,
        "fighter": cast.ana,
        "w-with": "with arming-sword",
        "w-boost": "boost 1",
    }
    assert player.post(cast.url("answer", cast.fight), {**data, "button": "pass"}).status_code == 204
    assert (cast[cast.ana].ready, cast[cast.foe].passing.x) == (8, 8)


def test_the_guide_cancels_an_action_under_way(cast, guide, player):
    cast.do(Act(cast.ana, "stand-fast"))
    assert player.post(cast.url("cancel", cast.fight)).status_code == 403
    guide.post(cast.url("cancel", cast.fight), {"ticket": cast.asked.ticket})
    assert cast.asked is None


def test_standing_orders_answer_for_a_hero(cast, player):
    player.post(
        cast.url("orders", cast.ana), {"melee-response": "full-guard", "boost": "1", "parry": "always"}
    )
    cast.do(EndTurn(), Act(cast.foe, "melee", (f"target {cast.ana}",)))
    assert (cast.asked.fighter, cast[cast.ana].techniques["parry"].uses) == (cast.foe, 1)


def test_a_bad_roll_keeps_what_was_typed(cast, player):
    page = player.post(cast.url("roll", cast.ana), {"dice": "2d6+cake", "advantage": "0"})
    assert page.status_code == 422
    assert 'value="2d6+cake"' in page.content.decode()
    assert "Write dice like 2d6+1." in page.content.decode()
