import pytest
from django.urls import reverse

from tests.factories import HeroFactory, MemberFactory


@pytest.fixture
def hero(player, campaign):
    return HeroFactory(campaign=campaign, player=player.member)


def lend(client, hero, to):
    reply = client.post(reverse("lend-hero", args=[hero.campaign_id, hero.pk]), {"lent_to": to})
    hero.refresh_from_db()
    return reply


def test_a_player_lends_their_hero(player, hero, campaign, woken):
    friend = MemberFactory(campaign=campaign)
    assert f"Lend {hero.name} to" in player.get(reverse("my-seat", args=[campaign.pk])).text
    assert woken(lambda: lend(player, hero, friend.pk)) == [campaign.pk]
    assert hero.lent_to == friend


def test_a_player_ends_a_loan(player, guide, hero):
    lend(player, hero, guide.member.pk)
    lend(player, hero, "")
    assert hero.lent_to is None


def test_a_borrower_cannot_pass_a_hero_on(player, guide, campaign):
    borrowed = HeroFactory(campaign=campaign, player=MemberFactory(campaign=campaign), lent_to=player.member)
    assert lend(player, borrowed, guide.member.pk).status_code == 404


def test_a_hero_is_lent_only_within_the_campaign(player, hero, outsider):
    assert "no longer in this campaign" in lend(player, hero, outsider.member.pk).text
    assert hero.lent_to is None


def test_a_players_menu_has_the_catalog(player, campaign):
    assert reverse("catalog", args=[campaign.pk]) in player.get(reverse("my-seat", args=[campaign.pk])).text
