"""Checks from the sheet, the dashboard and the API."""

import pytest

from encounters import lifecycle, read, write
from encounters.visibility import look, plain
from rules.commands.rolls import FreeRoll
from rules.commands.rulings import Conceal
from rules.engine import questions
from sheets.models import Character, SheetField
from tests.web.api.conftest import Bot
from web.dashboard.regions import dashboard_regions
from web.sheet.regions import sheet_regions


def log(cast, member, table=None):
    view = look(cast.campaign.pk, member).table(table or cast.fight)
    return "\n".join(plain(line.parts) for line, undone in view.whole_log() if not undone)


def sheet(cast, seat=0):
    key = (cast.ana, cast.cy)[seat]
    return sheet_regions(look(cast.campaign.pk, cast.players[seat]).sheet(key), key)


def throw(cast, guide, fighter, face, table=None):
    table = table or cast.fight
    open_now = questions(read.snapshot(cast.campaign.pk).load(table).table)
    asked = next(each for each in open_now if each.fighter == fighter)
    data = {"ticket": asked.ticket, "fighter": fighter, "face": [face] * len(asked.dice)}
    assert guide.post(cast.url("answer", table), data).status_code == 204


def call(cast, guide, **more):
    data = {"score": "will", "whom": [cast.ana, cast.cy], **more}
    assert guide.post(cast.url("call-check", cast.fight), data).status_code == 204


@pytest.fixture
def camp(cast):
    lifecycle.end(cast.guide, cast.fight)
    return look(cast.campaign.pk).camp.encounter


@pytest.mark.parametrize("score", ["will", "athletics", "brace", "lore"])
def test_a_score_on_the_sheet_opens_its_check_with_the_odds(cast, player, score):
    SheetField.objects.get_or_create(campaign=cast.campaign, kind="skill", name="Lore")
    address = cast.url("check", cast.ana, score)
    assert address in sheet(cast)["scores"]
    page = player.get(address).text
    assert f'value="{score}" selected' in page
    assert "Failure " in page


def test_a_check_takes_a_purpose_a_difficulty_and_typed_dice(cast, player):
    player.post(
        cast.url("check", cast.ana, "will"), {"score": "will", "difficulty": "hard", "purpose": "Pray"}
    )
    throw(cast, player, cast.ana, 6)
    assert "Ana rolls Will (hard, Pray)" in log(cast, cast.players[1])


def test_a_refused_check_keeps_what_was_typed(cast, player):
    data = {"score": "will", "target": cast.foe, "against": "attack", "purpose": "Stare"}
    reply = player.post(cast.url("check", cast.ana, "will"), data)
    assert (reply.status_code, "opposed by a score" in reply.text, "Stare" in reply.text) == (422, True, True)


def test_against_a_foe_a_player_gets_only_their_own_spread(cast, player, guide):
    address, data = cast.url("check-odds", cast.ana), {"score": "will", "target": cast.foe}
    assert "Success" not in player.get(address, data).text
    assert "Your total" in player.get(address, data).text
    assert "Success" in guide.get(address, data).text


def test_a_hidden_foe_is_no_opponent(cast, player):
    cast.do(Conceal((cast.foe,), "hidden"))
    assert "Brute" not in player.get(cast.url("check", cast.ana, "will")).text


def test_a_called_check_asks_everyone_at_once(cast, guide):
    call(cast, guide)
    assert all("Roll Will." in sheet(cast, seat)["ask"] for seat in (0, 1))


def test_the_results_gather_in_one_card(cast, guide):
    call(cast, guide)
    throw(cast, guide, cast.cy, 6)
    assert "Still to roll: Ana." in sheet(cast)["called"]
    throw(cast, guide, cast.ana, 1)
    card = sheet(cast)["called"]
    assert (card.count("<li>"), "As a group, with a Success on 1 of 2" in card) == (2, True)


def test_private_results_are_on_the_guide_s_card_alone(cast, guide):
    call(cast, guide, private="on")
    for hero in (cast.ana, cast.cy):
        throw(cast, guide, hero, 6)
    assert "Success" not in "".join(sheet(cast).values())
    assert "As a group" in dashboard_regions(look(cast.campaign.pk, cast.guide), 0)["called"]


def test_undo_takes_back_a_call(cast, guide):
    call(cast, guide)
    write.undo(cast.guide, cast.fight, None)
    assert (cast.asked, "calls for" in sheet(cast)["called"]) == (None, False)


@pytest.mark.parametrize("name", ["Brute", "Raider"])  # The campaign's own, and the site's.
def test_anyone_in_the_bestiary_can_oppose_without_being_named(cast, guide, camp, name):
    entry = Character.objects.get(kind="bestiary", name=name)
    data = {"score": "will", "whom": cast.ana, "target": entry.pk}
    assert guide.post(cast.url("call-check", camp), data).status_code == 204
    assert f"for {name}." in dashboard_regions(look(cast.campaign.pk, cast.guide), 0)["ask"]
    assert name not in "".join(sheet(cast).values())
    throw(cast, guide, "", 1, camp)
    throw(cast, guide, cast.ana, 6, camp)
    assert f"Ana against {name}: Success" in log(cast, cast.guide, camp)
    assert "Ana against an opponent: Success" in log(cast, cast.players[0], camp)
    assert name not in log(cast, cast.players[0], camp)


def test_a_player_learns_nothing_of_the_bestiary(cast, player, camp):
    assert "Brute" not in player.get(cast.url("check", cast.ana, "will")).text
    bot, body = Bot(cast.players[0]), {"fighter": cast.ana, "score": "will"}
    real, made_up = (bot.post(camp, "check", 409, target=str(key), **body) for key in (cast.entry, 999999))
    assert real == made_up


def test_the_api_makes_a_check(cast):
    table = Bot(cast.players[0]).post(cast.fight, "check", fighter=cast.ana, score="will", difficulty="easy")
    assert table["question"]["prompt"] == "Roll Will (easy)."


def test_the_api_calls_a_check_from_every_hero(cast):
    table = Bot(cast.guide).post(cast.fight, "call-check", score="will")
    assert {asked["fighter"] for asked in table["questions"]} == {cast.ana, cast.cy}


def test_anothers_open_roll_leaves_end_turn_on_the_sheet(cast):
    cast.do(FreeRoll("2d6", cast.cy))
    assert ("End turn" in sheet(cast)["status"], "Roll the dice" in sheet(cast, 1)["ask"]) == (True, True)
