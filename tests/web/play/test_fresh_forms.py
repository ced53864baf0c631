"""A form acts on the table that the player saw, and starts from what they would want."""

import re

import pytest
from django.urls import reverse

from encounters import demo, lifecycle
from encounters.visibility import look
from rules.commands.play import Act, Answer, EndTurn
from rules.commands.rulings import Adjust, SetHold
from rules.core.forms import Field, Form, Option
from rules.core.looks import ALLY
from sheets.models import Campaign
from tests.factories import GuideFactory
from tests.starter import install_starter
from tests.web.play.test_guidance import highlighted, sheet
from web.play.forms import lay_out


def opened(client, cast, query=""):
    page = client.get(cast.url("act", cast.ana, "melee") + query).text
    return dict(re.findall(r'type="hidden" name="(saw|turn|forced|command_id)" value="(\w+)"', page))


def attack(client, cast, data):
    return client.post(cast.url("act", cast.ana, "melee"), data)


def test_a_form_from_before_another_action_is_refused(cast, player):
    data = opened(player, cast)
    cast.do(Act(cast.ana, "sprint"))
    assert "The table has changed" in attack(player, cast, data).text
    assert not cast.asked


def test_a_form_outlives_a_change_that_it_does_not_show(cast, player):
    data = opened(player, cast)
    cast.do(Adjust(cast.cy, (), "down"), Adjust(cast.cy, (), "active"))
    assert attack(player, cast, data).status_code == 204


@pytest.mark.parametrize(("query", "extra"), [("?forced", {}), ("?as=player", {"as": "player"})])
def test_the_guides_other_forms_are_not_taken_for_stale(cast, guide, query, extra):
    assert attack(guide, cast, opened(guide, cast, query) | extra).status_code == 204


def test_a_form_learns_that_its_lost_request_went_through(cast, player):
    url = cast.url("act", cast.ana, "melee")
    assert player.get(url, {"sent": "tap"}).status_code == 200
    player.post(cast.url("act", cast.ana, "sprint"), {"command_id": "tap"})
    assert player.get(url, {"sent": "tap"}).text == "That went through."


def test_a_player_gets_no_form_in_a_paused_fight(cast, player):
    lifecycle.pause(cast.guide, cast.fight)
    assert player.get(cast.url("act", cast.ana, "melee")).text == "The Guide has paused this fight."


@pytest.mark.parametrize("ally", [True, False])
def test_help_never_starts_on_a_foe(cast, ally):
    keys = [cast.foe, cast.cy] if ally else [cast.foe]
    options = tuple(Option(f"target {key}", "", fighter=key) for key in keys)
    view = look(cast.campaign.pk, cast.players[0]).sheet(cast.ana)
    (group,) = lay_out(Form((Field("target", "Target", options, style=ALLY),)), view, cast.ana).groups
    assert [chip.fighter for chip in group.chips if chip.checked] == ([cast.cy] if ally else [])


def test_escalate_is_not_highlighted_on_the_pinned(cast):
    cast.do(SetHold(cast.ana, cast.foe, "hold", 1), EndTurn(), EndTurn(), EndTurn())
    cast.do(SetHold(cast.ana, cast.foe, "hold", 3))
    assert 'id="do-escalate"' in sheet(cast)
    assert "do-escalate" not in highlighted(sheet(cast))


def test_a_second_escalate_in_a_turn_is_not_highlighted(cast):
    cast.do(SetHold(cast.ana, cast.foe, "hold", 1), EndTurn(), EndTurn(), EndTurn())
    cast.do(Act(cast.ana, "escalate"), Answer(cast.ana, faces=(6, 6)), Answer(cast.foe, faces=(1, 1)))
    cast.do(Answer(cast.ana, ("escalate",)))
    assert 'id="do-escalate"' in sheet(cast)
    assert "do-escalate" not in highlighted(sheet(cast))


def test_close_ranks_shows_its_text_and_starts_on_a_hero(signed_in, db):
    install_starter()
    demo.install()
    campaign = Campaign.objects.get(rule_set="combined")
    guide = GuideFactory(campaign=campaign)
    now = look(campaign.pk, guide)
    warden, offer = next(
        (key, offer)
        for key in now.heroes
        for offer in now.sheet(key).offers(key)
        if offer.label == "Close Ranks"
    )
    page = signed_in(guide).get(reverse("act", args=[campaign.pk, warden, offer.word]))
    assert "A word and a shoulder" in page.text
    (group,) = page.context["layout"].groups
    assert group.style.preset == "ally"
    assert [chip.fighter in now.heroes for chip in group.chips if chip.checked] == [True]
