"""Several people asked at once, as each seat has it."""

import pytest

from encounters import deferred, lifecycle, write
from encounters.visibility import look
from rules.commands.play import EndTurn
from rules.commands.rolls import FreeRoll
from tests.encounters.store.party import Party
from web.api import serializers
from web.sheet.regions import sheet_regions


@pytest.fixture
def group(db):
    made = Party("exchanges")
    for player in (made.ann, made.bo):
        made.change(player, typed_dice=True)
    return made


def begun(group, **shown):
    fight = group.prepare(**shown)
    lifecycle.begin(group.guide, fight)
    return fight


def api(group, member, fight):
    return serializers.table(look(group.campaign.pk, member).table(fight))


def sheet(group, member, hero):
    return sheet_regions(look(group.campaign.pk, member).sheet(hero), hero)


def test_the_app_rolls_for_the_foes_while_both_players_are_asked(group):
    table = api(group, group.guide, begun(group))
    assert {asked.fighter for asked in table.questions} == {group.warden, group.archer}
    assert table.question == table.questions[0]
    assert table.waiting_for in ("Wren and Ash", "Ash and Wren")


def test_each_player_has_only_their_own_question(group):
    fight = begun(group)
    for member, hero in ((group.ann, group.warden), (group.bo, group.archer)):
        table = api(group, member, fight)
        assert (table.questions, table.question.fighter) == ([table.question], hero)


@pytest.mark.parametrize("faces", [(), (3, 4)])
def test_an_answer_leaves_the_other_question_as_it_was(group, faces):
    fight = begun(group)
    before = sheet(group, group.ann, group.warden)["ask"]
    deferred.answer(group.bo, fight, api(group, group.bo, fight).question.ticket, (), faces, "one")
    assert api(group, group.bo, fight).question is None
    assert "for the order" in before
    assert sheet(group, group.ann, group.warden)["ask"] == before


def test_hidden_foes_who_are_asked_are_only_the_guide(group):
    group.change(group.guide, typed_dice=True)
    assert api(group, group.ann, begun(group, secrecy="hidden")).waiting_for == "Wren, Ash and the Guide"


def test_a_player_is_asked_for_a_second_hero_at_another_table(group):
    second = group.hero("archer", "Moss", group.ann)
    group.fight()
    write.submit_for(group.ann, second, FreeRoll("2d6", second))
    assert f'name="fighter" value="{second}"' in sheet(group, group.ann, group.warden)["ask"]


def test_a_player_is_called_for_the_turn_of_a_second_hero(group):
    second = group.hero("archer", "Moss", group.ann)
    fight = group.fight([group.archer, second, group.warden])
    assert "Your turn" not in sheet(group, group.ann, group.warden)["status"]
    group.rule(fight, EndTurn())
    assert "Your turn as Moss" in sheet(group, group.ann, group.warden)["status"]
