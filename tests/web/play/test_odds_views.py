from fractions import Fraction

import pytest
from django.urls import reverse

from encounters.visibility import CampaignView, odds, view_of, viewer_of
from encounters.visibility.odds import seen_spread
from rules.commands.play import Act, EndTurn
from rules.commands.sheet import EditSheet, SetOrders
from rules.odds.spreads import summed
from tests.encounters.store.party import Party
from tests.factories import MemberFactory
from web import screens

pytestmark = pytest.mark.django_db


def ask(client, party, member, foe, action="melee", **more):
    client.force_login(member.user)
    address = reverse("action-odds", args=[party.campaign.pk, party.warden, action])
    return client.get(address, {"w-target": f"target {foe}", **more})


def test_they_follow_the_boost_and_state_the_assumed_response(client):
    party = Party()
    foe = party.foes(party.fight(secrecy="full"))[0]
    plain, boosted = (ask(client, party, party.ann, foe, **{"w-boost": f"boost {n}"}).text for n in (0, 3))
    assert "Hit 18%" in plain
    assert "Hit 67%" in boosted
    assert "Wounds on average. Assumes Full Guard with Boost 1." in boosted


def test_the_form_opens_with_its_odds(client):
    party = Party("braces")
    party.fight(secrecy="full")
    client.force_login(party.ann.user)
    page = client.get(reverse("act", args=[party.campaign.pk, party.warden, "melee"])).text
    assert "Block 75%" in page
    assert "Miss 25%" in page


@pytest.mark.parametrize("rule_set", ["combined", "braces"])
@pytest.mark.parametrize("action", ["melee", "compel"])
def test_a_foes_secret_numbers_change_no_byte(client, rule_set, action):
    party = Party(rule_set)
    fight = party.fight(secrecy="rough")
    foe = party.foes(fight)[0]
    before = [ask(client, party, member, foe, action).text for member in (party.ann, party.guide)]
    party.rule(fight, EditSheet(foe, build={"agility": 0, "will": 9, "protection": 4}))
    if rule_set == "combined":
        party.rule(fight, SetOrders(foe, {"melee-response": "clash"}))
    assert "Your total" in before[0]
    assert ask(client, party, party.ann, foe, action).text == before[0]
    assert ask(client, party, party.guide, foe, action, **{"as": "player"}).text == before[0]
    assert ask(client, party, party.guide, foe, action).text != before[1]


def test_the_guide_can_turn_them_off(client):
    party = Party()
    foe = party.foes(party.fight())[0]
    party.change(party.campaign, show_odds=False)
    assert ask(client, party, party.ann, foe).text == ""
    assert "data-odds" not in client.get(reverse("act", args=[party.campaign.pk, party.warden, "melee"])).text


def test_only_for_your_own_hero_and_legal_choices(client):
    party = Party()
    foe = party.foes(party.fight())[0]
    assert ask(client, party, party.bo, foe).status_code == 403
    assert ask(client, party, MemberFactory(), foe).status_code == 404
    assert ask(client, party, party.ann, "nobody").text == ""
    assert ask(client, party, party.ann, foe, "juggle").text == ""


def test_a_response_has_odds_only_for_whoever_is_asked(client):
    party = Party()
    fight = party.fight(secrecy="full")
    party.rule(fight, EndTurn(), EndTurn(), Act(party.foes(fight)[0], "melee", (f"target {party.warden}",)))
    ticket = party.table(fight).stack[-1].ticket
    choices = {"w-response": "full-guard", "w-boost": "boost 1", "w-technique": "parry"}

    def fetched(member, ticket):
        client.force_login(member.user)
        address = reverse("question-odds", args=[party.campaign.pk, fight])
        return client.get(address, {"ticket": ticket, **choices}).text

    assert "Hit 4%" in fetched(party.ann, ticket)
    assert fetched(party.ann, ticket + 1) == fetched(party.bo, ticket) == ""
    now = party.now
    assert (
        "Hit 31%"
        in screens.regions(CampaignView(now, viewer_of(now, party.ann)), "sheet", int(party.warden))["ask"]
    )


def test_they_are_worked_out_once_for_each_change(client, monkeypatch):
    party = Party()
    foe = party.foes(party.fight())[0]
    now, calls = party.now, []
    monkeypatch.setattr(odds, "odds", lambda *given: calls.append(given))
    for _ in range(2):
        command = Act(party.warden, "melee", (f"target {foe}",))
        odds.action_odds(view_of(now, now.fights[0], viewer_of(now, party.ann)), command)
    assert len(calls) == 1


def test_only_certainty_is_rounded_to_the_ends():
    chances = [Fraction(n, 1000) for n in (0, 1, 125, 999, 1000)]
    assert list(map(odds.percent, chances)) == ["0%", "<1%", "13%", ">99%", "100%"]


def test_one_die_is_told_in_words_and_not_as_a_flat_chart():
    line = seen_spread(summed((4,), ()))
    assert (line.notes, line.spread) == (("Your total: 1 to 4, each as likely.",), ())
