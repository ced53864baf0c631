"""The log as cards, and the way back through it."""

import re

import pytest
from django.urls import reverse
from django.utils.html import strip_tags

from encounters import lifecycle
from encounters.visibility import look
from rules.commands.checks import CallCheck
from rules.commands.play import Act, Answer, EndTurn
from rules.commands.rolls import FreeRoll
from rules.commands.rulings import Conceal
from tests.web.play.cast import Cast
from tests.web.play.test_abilities_in_play import teach
from web.play.log import SHOWN, log_regions
from web.screens import regions

pytestmark = pytest.mark.django_db


def cards(cast):
    drawn = log_regions(look(cast.campaign.pk, cast.players[0]).table(cast.fight))
    return {name: html for name, html in drawn.items() if name.startswith("card-")}


def face(card):
    return " ".join(strip_tags(card.partition("</summary>")[0]).split())


def strike(cast):
    cast.do(Act(cast.ana, "melee", (f"target {cast.foe}",)))
    cast.do(Answer(cast.ana, faces=(8,)))


def test_an_exchange_over_several_steps_is_one_card():
    cast = Cast("exchanges")
    cast.do(EndTurn())
    before = len(cards(cast))
    cast.do(Act(cast.foe, "melee", (f"target {cast.ana}",)))
    cast.do(Answer(cast.ana, ("no-response",)))
    cast.do(Answer(cast.foe, faces=(1,)))
    (card,) = list(cards(cast).values())[before:]
    assert re.fullmatch(r"Brute attacks Ana.* 1 Miss", face(card))


def test_two_actions_in_one_step_are_two_cards(cast):
    cast.do(Act(cast.ana, "sprint"), Act(cast.ana, "disengage"))
    assert [face(card).split()[1].strip(",.") for card in cards(cast).values()][-2:] == [
        "Sprints",
        "Disengages",
    ]


def test_a_called_check_gathers_in_one_card_with_no_verdict_until_all_have_rolled():
    cast = Cast("braces")
    cast.do(CallCheck((cast.ana, cast.cy), "will"))
    cast.do(Answer(cast.cy, faces=(8,)))
    card = list(cards(cast).values())[-1]
    assert "calls for Will" in face(card) and "Cy 8 Success" in face(card) and "verdict" not in card
    cast.do(Answer(cast.ana, faces=(8,)))
    card = list(cards(cast).values())[-1]
    assert "Cy 8" in face(card) and "Ana 8" in face(card) and "verdict" in card


def test_those_who_resist_an_unseen_foe_are_each_shown_with_their_own_dice():
    cast = Cast("braces", order=(2, 0, 1), typed=False)
    blast = {"targets": {"who": "any", "range": 50, "burst": 40}, "resist": {"check": "agility"}}
    word = teach(cast, cast.foe, **blast, effects=[{"harm": 1}])
    cast.do(Conceal((cast.foe,), "hidden"), Act(cast.foe, word, ("at 1",)))
    card = next(card for card in cards(cast).values() if "to resist" in card)
    assert sorted(re.findall(r"(\w+) rolls Agility \(to resist Power\): \d+ \w+", face(card))) == [
        "Ana",
        "Cy",
    ]


def test_a_result_beside_the_dice_does_not_begin_with_a_full_stop():
    cast = Cast("braces")
    cast.do(Act(cast.ana, "stand-fast"))
    cast.do(Answer(cast.ana, faces=(3,)))
    assert "Brace 3 Guard" in face(list(cards(cast).values())[-1])


def test_a_roll_that_subtracts_dice_shows_them_all():
    cast = Cast("braces")
    cast.do(FreeRoll("1d8-1d4", cast.ana))
    cast.do(Answer(cast.ana, faces=(7, 3)))
    assert "7 − 3 = 4" in face(list(cards(cast).values())[-1])


def test_the_arithmetic_and_the_rule_are_behind_a_tap():
    strike(cast := Cast("braces"))
    cast.do(Conceal((cast.foe,), "full", ""))
    card = next(card for card in cards(cast).values() if "attacks" in card)
    assert "Beats Guard 4" in card and '#K2">Rule</a>' in card
    assert "Hit" in face(card) and "Beats" not in face(card) and "K2" not in strip_tags(card)


def test_an_action_changes_only_its_own_card():
    cast = Cast("braces")
    before = cards(cast)
    strike(cast)
    assert len(cards(cast).items() - before.items()) == 1


def test_a_turn_leaves_the_rest_of_a_waiting_sheet_unsent():
    cast = Cast("braces", order=(1, 2, 0))

    def sheet():
        return regions(look(cast.campaign.pk, cast.players[0]), "sheet", int(cast.ana))

    before = sheet()
    cast.do(EndTurn())
    changed = {name for name, _ in sheet().items() - before.items()}
    assert "status" in changed and changed.isdisjoint({"person", "vitals", "scores", "kit", "now"})


@pytest.mark.parametrize("on_tv", [False, True])
def test_earlier_pages_reach_the_start_with_no_gap_or_repeat(client, on_tv):
    cast = Cast("braces", typed=False)
    for number in range(45):
        cast.do(FreeRoll(f"d6 try{number}x", cast.ana))
    client.force_login(cast.users[1])
    url = (
        reverse("table-log", args=[cast.campaign.table_token])
        if on_tv
        else cast.url("earlier-log", cast.fight)
    )
    log, page = "".join(cards(cast).values()), "data-more"
    assert len(cards(cast)) == SHOWN
    while "data-more" in page:
        page = client.get(url, {"before": re.search(r"card-\d+-\d+", log)[0]}).content.decode()
        log = page + log
    faces = "".join(re.findall("<summary.*?</summary>", log))
    assert re.findall(r"try(\d+)x", faces) == [str(number) for number in range(45)]
    assert "The encounter begins" in log and "The Guide changes the order" not in log


def test_earlier_pages_leave_out_a_hidden_foe(client):
    cast = Cast("braces", typed=False)
    lifecycle.add_foes(cast.guide, cast.fight, cast.entry, 1)
    cast.do(Conceal((list(cast.table.fighters)[-1],), "hidden", ""))
    for user, told in ((cast.users[0], True), (cast.users[1], False)):
        client.force_login(user)
        page = client.get(cast.url("earlier-log", cast.fight), {"before": "card-999999-0"})
        assert ("Brute 2" in page.content.decode()) == told


def test_reading_back_needs_a_card(client, cast):
    client.force_login(cast.users[1])
    assert client.get(cast.url("earlier-log", cast.fight), {"before": "soon"}).status_code == 400


def test_the_rolls_for_the_order_are_one_card_without_a_foes_total():
    cast = Cast("exchanges")
    lifecycle.end(cast.guide, cast.fight)
    cast.fight = lifecycle.create_encounter(cast.guide, "The bank").pk
    lifecycle.add_heroes(cast.guide, cast.fight, [cast.ana])
    lifecycle.add_foes(cast.guide, cast.fight, cast.entry, 1)
    lifecycle.begin(cast.guide, cast.fight)
    for fighter in cast.table.fighters:
        cast.do(Answer(fighter, faces=(3, 4)))
    assert "Rolls for the order 34 → 9Ana 34Brute" in map(face, cards(cast).values())


def test_the_full_log_has_the_same_cards(client):
    cast = Cast("braces")
    strike(cast)
    client.force_login(cast.users[1])
    assert client.get(cast.url("encounter-log", cast.fight)).context["cards"] == list(cards(cast).values())


def test_a_card_lists_whom_it_names_by_id():
    strike(cast := Cast("braces"))
    assert f'data-names="{cast.ana} {cast.foe}"' in list(cards(cast).values())[-1]


def test_a_card_gives_no_id_for_a_hidden_foe():
    strike(cast := Cast("braces"))
    cast.do(Conceal((cast.foe,), "hidden"))
    named = re.findall('data-names="(.*?)"', "".join(cards(cast).values()))
    assert set(" ".join(named).split()) == {cast.ana}
