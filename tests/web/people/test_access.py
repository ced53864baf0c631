import pytest
from django.test import Client
from django.urls import reverse

from sheets.models import ApiToken
from tests.factories import HeroFactory
from web.access import member_by_token
from web.navigation import GUIDE_PAGES, PLAYER_PAGES

# Each route, and a request to it that works.
GUIDES_ONLY = {
    "people": None,
    "campaign-settings": None,
    "change-link": {"do": "new-invite"},
    "change-member": {"do": "new-link"},
    "assign-hero": {},
    "delete-campaign": {"confirm": "The Salt Road"},
}
ANY_MEMBER = {"my-seat": None, "issue-token": {"label": "Bot"}, "revoke-token": {}}
ROUTES = GUIDES_ONLY | ANY_MEMBER


@pytest.fixture
def ask(name, campaign, player):
    ids = {"change-member": [player.member.pk], "revoke-token": [1]}
    if name == "assign-hero":
        ids[name] = [HeroFactory(campaign=campaign).pk]
    url, data = reverse(name, args=[campaign.pk, *ids.get(name, [])]), ROUTES[name]
    return lambda client: client.get(url) if data is None else client.post(url, data, follow=True)


def assert_let_in(reply):
    assert reply.status_code == 200
    assert reply.request["PATH_INFO"] != reverse("sign-in")
    assert "errorlist" not in reply.text


@pytest.mark.parametrize("name", ROUTES)
def test_a_guide_may_use_each_route(ask, guide):
    assert_let_in(ask(guide))


@pytest.mark.parametrize("name", ANY_MEMBER)
def test_a_player_may_use_their_own_seat(ask, player):
    assert_let_in(ask(player))


@pytest.mark.parametrize("name", GUIDES_ONLY)
def test_a_player_is_refused_the_guides_routes(ask, player):
    assert ask(player).status_code == 403


@pytest.mark.parametrize("name", ROUTES)
def test_someone_without_a_seat_finds_nothing(ask, owner, outsider):
    assert ask(outsider).status_code == ask(owner).status_code == 404


@pytest.mark.parametrize("name", ROUTES)
def test_a_stranger_is_sent_to_sign_in(ask, client):
    reply = ask(client)
    assert reply.get("Location", reply.request["PATH_INFO"]).startswith(reverse("sign-in"))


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


def test_a_guides_menu_groups_the_other_pages(guide, campaign):
    groups = guide.get(reverse("people", args=[campaign.pk])).context["nav"]["groups"]
    current = {heading: [link.label for link in links if link.current] for heading, links in groups.items()}
    assert current == {"Library": [], "Campaign": ["People"]}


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
