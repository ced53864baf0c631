from django.contrib.auth.models import User
from django.urls import reverse

from sheets import limits
from sheets.models import ApiToken, Campaign, new_token
from tests.factories import GuideFactory, MemberFactory


def join(client, campaign):
    return client.post(reverse("join", args=[campaign.invite_token]), {"ticket": new_token(), "name": "Ren"})


def test_the_201st_member_cannot_join(client, campaign):
    MemberFactory.create_batch(200, campaign=campaign)
    assert "at most 200 people" in join(client, campaign).text
    assert User.objects.count() == 200


def test_a_seat_still_moves_in_a_campaign_that_is_past_the_limit(client, guide, player, monkeypatch):
    monkeypatch.setattr(limits, "MAX_MEMBERS", 1)
    client.post(reverse("seat", args=[player.member.seat_token]), {"ticket": new_token()})
    assert client.get(reverse("my-seat", args=[player.member.campaign_id])).status_code == 200


def test_an_account_starts_a_limited_number_of_campaigns(owner, monkeypatch):
    monkeypatch.setattr(limits, "MAX_CAMPAIGNS", 2)
    GuideFactory.create_batch(2, user=owner.user)
    assert "limit of 2 campaigns" in owner.post("/new/", {"name": "Third", "rule_set": "braces"}).text
    assert Campaign.objects.count() == 2


def test_a_seat_has_a_limited_number_of_tokens(player, campaign):
    for number in range(21):
        reply = player.post(reverse("issue-token", args=[campaign.pk]), {"label": f"bot {number}"})
    assert "at most 20 API tokens" in reply.text
    assert ApiToken.objects.count() == 20
