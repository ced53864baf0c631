"""What the screens tell someone about what to do now."""

import re

import pytest

from encounters import lifecycle, read
from encounters.visibility import CampaignView, Viewer, viewer_of
from rules import primer
from rules.commands.play import Act, Answer, EndTurn
from rules.commands.rulings import Adjust, Change, Conceal, Put, SetHold
from rules.commands.sheet import SetArmament
from rules.core.house import House
from rules.core.table import Rules
from tests.web.play.cast import Cast
from web.screens import regions

pytestmark = pytest.mark.django_db


def sheet(cast):
    now = read.snapshot(cast.campaign.pk)
    return "".join(
        regions(CampaignView(now, viewer_of(now, cast.players[0])), "sheet", int(cast.ana)).values()
    )


def dashboard(cast):
    now = read.snapshot(cast.campaign.pk)
    return "".join(regions(CampaignView(now, viewer_of(now, cast.guide)), "dashboard", 0).values())


def highlighted(markup):
    return re.findall(r'<button id="([\w-]+)"[^>]* class="(?:tile )?primary"', markup)


def form(client, cast, action):
    return client.get(cast.url("act", cast.ana, action)).content.decode()


def test_every_screen_says_when_a_side_is_beaten_and_the_guide_ends_it_in_one_tap(cast):
    assert "left standing" not in dashboard(cast) + sheet(cast)
    cast.do(Adjust(cast.foe, (), "down"))
    table = regions(CampaignView(read.snapshot(cast.campaign.pk), Viewer()), "table", 0)["status"]
    assert all("No foe is left standing" in screen for screen in (dashboard(cast), sheet(cast), table))
    assert highlighted(dashboard(cast)) == ["end-encounter"]


def test_ending_is_not_urged_while_a_hero_is_detached(cast):
    cast.do(Adjust(cast.ana, (), "down"), Adjust(cast.cy, (), "detached"))
    assert "No hero is left standing" in dashboard(cast)
    assert "Play on to learn their fate" in dashboard(cast)
    assert "end-encounter" not in highlighted(dashboard(cast))


def test_a_hidden_foe_keeps_the_fight_open_without_giving_itself_away():
    cast = Cast(typed=False)
    lifecycle.add_foes(cast.guide, cast.fight, cast.entry, 1)
    cast.do(Conceal((list(cast.table.fighters)[-1],), "hidden", ""), Adjust(cast.foe, (), "down"))
    assert "left standing" not in dashboard(cast)
    assert "No foe is left standing" in sheet(cast)


def test_an_archer_is_steered_to_the_bow_and_not_to_bare_hands():
    cast = Cast(ana={"wields": "bow"})
    assert highlighted(sheet(cast)) == ["do-ranged"]
    cast.do(SetArmament(cast.ana, "bow", loaded=False))
    assert highlighted(sheet(cast)) == ["do-load"]


def test_end_turn_is_highlighted_once_no_action_is_left(cast):
    assert highlighted(sheet(cast)) == ["do-melee"]
    cast.do(Act(cast.ana, "sprint"), Act(cast.ana, "disengage"))
    assert highlighted(sheet(cast)) == highlighted(dashboard(cast)) == ["end-turn"]


def test_a_holder_is_steered_to_escalate_and_the_guide_sees_what_the_hold_forbids(cast):
    cast.do(SetHold(cast.ana, cast.foe, "hold", 1), EndTurn(), EndTurn(), EndTurn())
    assert highlighted(sheet(cast)) == ["do-escalate"]
    assert sheet(cast).index('id="do-release"') > sheet(cast).index('id="more-actions"')
    assert "No moving or disengaging." in dashboard(cast)


def test_breaking_another_s_hold_is_called_freeing_an_ally(cast):
    cast.do(SetHold(cast.foe, cast.cy, "hold", 1))
    assert "Free an ally" in sheet(cast)
    cast.do(SetHold(cast.foe, cast.ana, "hold", 1))
    assert "Free an ally" not in sheet(cast)
    assert highlighted(sheet(cast)) == ["do-break-free"]


def test_the_fallen_are_told_what_their_state_means(cast):
    cast.do(Adjust(cast.ana, (), "stable"))
    assert "unconscious until a Rest" in sheet(cast)


def test_the_log_says_why_nobody_was_asked_to_respond(cast):
    cast.do(EndTurn(), Adjust(cast.ana, (Change("ad_used", 8, 0),)))
    cast.do(Act(cast.foe, "melee", (f"target {cast.ana}",)), Answer(cast.foe, faces=(1,)))
    assert "does not respond: too few Ready AD." in sheet(cast)
    assert "<b>Ana</b> (no dice) = 0" in sheet(cast)


def test_a_foe_s_lack_of_dice_is_its_own_secret(cast):
    cast.do(Adjust(cast.foe, (Change("ad_used", 8, 0),)), Act(cast.ana, "melee", (f"target {cast.foe}",)))
    assert "too few Ready AD" in dashboard(cast)
    assert "too few Ready AD" not in sheet(cast)


@pytest.mark.parametrize(("foe_at", "word"), [(2, "by -14"), (-2, "by 14")])
def test_backing_away_needs_no_typing(cast, player, foe_at, word):
    cast.do(Put(cast.foe, foe_at))
    assert f'value="{word}" checked' in form(player, cast, "move")
    player.post(cast.url("act", cast.ana, "move"), {"w-route": word, "metres": "3"})
    assert cast[cast.ana].passing.x == 3


def test_backing_away_does_not_point_at_a_hidden_foe(cast, player):
    cast.do(Put(cast.foe, 2), Conceal((cast.foe,), "hidden", ""))
    assert "Back away" not in form(player, cast, "move")


def test_targets_that_are_barred_alike_share_one_reason(signed_in):
    cast = Cast(typed=False)
    player = signed_in(cast.players[0])
    lifecycle.add_foes(cast.guide, cast.fight, cast.entry, 3)
    far, farther, fallen = list(cast.table.fighters)[-3:]
    cast.do(Put(far, 30), Put(farther, 40), Adjust(fallen, (), "down"))
    why = re.search(r'<p class="why">(.*?)</p>', form(player, cast, "restrain"))[1]
    assert why.strip() == "<span><b>Brute 2, Brute 3:</b> Out of range.</span>"


@pytest.mark.parametrize(
    ("rule_set", "dice"), [("exchanges", []), ("combined", ["brace", "compel", "maneuver"])]
)
def test_a_free_roll_offers_only_the_dice_that_the_rules_use(signed_in, rule_set, dice):
    cast = Cast(rule_set)
    page = signed_in(cast.players[0]).get(cast.url("roll", cast.ana)).content.decode()
    assert re.findall(r'name="die" value="(\w+)"', page) == dice


def test_help_and_forms_explain_the_game(cast, player):
    assert "Each Boost adds another" in player.get(cast.url("primer")).content.decode()
    assert "without wounding them" in form(player, cast, "restrain")


@pytest.mark.parametrize("name", ["combined", "braces", "exchanges"])
def test_help_covers_every_action_with_the_campaign_s_own_words_and_numbers(name):
    rules = Rules(name, True, House(effort_bonus=7))
    assert [term.name for term in primer.actions(rules) if not term.meaning] == []
    words = {term.name: term.meaning for term in primer.words(rules)}
    assert "adds 7" in words["Effort"]
    assert ("Boost" in words, "Stamina" in words) == (name != "braces", name != "exchanges")


@pytest.mark.parametrize(("rule_set", "warned"), [("exchanges", True), ("braces", False)])
def test_a_move_says_whom_it_would_provoke(client, rule_set, warned):
    cast = Cast(rule_set)
    client.force_login(cast.users[1], "django.contrib.auth.backends.ModelBackend")
    move = cast.url("act", cast.ana, "move")
    assert "provokes" not in client.get(move).text
    cast.do(SetHold(cast.ana, cast.foe, "engaged"))
    assert ("Stepping away from Brute provokes" in client.get(move).text) == warned
