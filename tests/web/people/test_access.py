import pytest
from django.test import Client
from django.urls import reverse

from sheets.models import ApiToken
from tests.factories import HeroFactory
from web.access import member_by_token
from web.navigation import GUIDE_PAGES, PLAYER_PAGES

GUIDES_ONLY = [
    "people",
    "campaign-settings",
    "change-link",
    "change-member",
    "assign-hero",
    "delete-campaign",
]
ANY_MEMBER = ["my-seat", "issue-token", "revoke-token"]


@pytest.mark.parametrize("name", GUIDES_ONLY + ANY_MEMBER)
def test_who_may_use_each_route(name, campaign, owner, guide, player, outsider):
    ids = {"change-member": [player.member.pk], "assign-hero": [HeroFactory(campaign=campaign).pk]}
    url = reverse(name, args=[campaign.pk, *ids.get(name, [1] if name == "revoke-token" else [])])

    def ask(client):
        return client.get(url) if name == "people" else client.post(url, {"do": "new-link"})

    assert ask(Client()).url.startswith(reverse("sign-in"))
    assert ask(outsider).status_code == ask(owner).status_code == 404
    assert (ask(player).status_code == 403) == (name in GUIDES_ONLY)
    assert ask(guide).status_code in (200, 302, 400)


def test_signing_in_returns_to_the_page(client, campaign):
    url = reverse("people", args=[campaign.pk])
    assert client.get(url).url == f"/sign-in/?next={url}"


def test_htmx_is_sent_to_sign_in_as_a_whole_page(client, campaign):
    reply = client.post(reverse("my-seat", args=[campaign.pk]), headers={"HX-Request": "true"})
    assert reply["HX-Redirect"] == "/sign-in/"


def test_huge_ids_find_nothing(guide, campaign):
    huge = 10**30
    assert guide.get(reverse("people", args=[huge])).status_code == 404
    assert guide.post(reverse("assign-hero", args=[campaign.pk, huge])).status_code == 404
    assert guide.post(reverse("change-member", args=[campaign.pk, huge])).status_code == 302
    assert guide.post(reverse("revoke-token", args=[campaign.pk, huge])).status_code == 302


def test_a_token_stops_with_its_user(player):
    _, secret = ApiToken.issue(player.member, "bot")
    assert member_by_token(secret) == player.member
    assert member_by_token("") is member_by_token("\x00\ud800") is None
    player.user.is_active = False
    player.user.save()
    assert member_by_token(secret) is None


def test_navigation_fits_the_seat(guide, player, campaign):
    for client, pages in ((guide, GUIDE_PAGES), (player, PLAYER_PAGES)):
        links = client.get(reverse("my-seat", args=[campaign.pk])).context["nav"]["links"]
        assert [link.label for link in links] == list(pages.values())
    links = guide.get(reverse("people", args=[campaign.pk])).context["nav"]["links"]
    assert [link.label for link in links if link.current] == ["People"]


def test_error_pages_say_why_and_offer_a_way_back(guide, player, campaign):
    pages = {
        "Only a Guide": player.get(reverse("people", args=[campaign.pk])),
        "Nothing here": player.get("/nowhere/"),
        "gone stale": Client(enforce_csrf_checks=True).post("/sign-in/"),
        "made no sense": guide.post(reverse("change-link", args=[campaign.pk])),
    }
    for words, page in pages.items():
        assert words in page.text
        assert "Back to Standfast" in page.text
