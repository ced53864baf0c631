"""Every route of these pages, as each seat that must not have it."""

from django.test import Client
from django.urls import resolve

from encounters import lifecycle
from sheets.models import Campaign
from web.characters import urls
from web.prepare.urls import of_encounter

CHARACTER = [route.name for route in urls.of_character if route.name not in ("claim-hero", "portrait")]
ENCOUNTER = [route.name for route in of_encounter if "forecast" not in route.name]
CAMPAIGN = ["encounters", *(route.name for route in urls.urlpatterns if hasattr(route, "name"))]


def answers(client, url):
    verb = next(iter(getattr(resolve(url).func, "views", ["archive"])))
    return {client.get(url).status_code, client.post(url, {"do": verb}).status_code} - {405}


def test_outsiders_and_strangers_get_nothing(outsider, hero, ambush):
    revision = Campaign.objects.get(pk=hero.campaign_id).revision
    paths = [outsider.url(name) for name in CAMPAIGN] + [outsider.url(name, ambush) for name in ENCOUNTER]
    for url in paths + [outsider.url(route.name, hero) for route in urls.of_character]:
        assert answers(outsider, url) == {404}, url
        assert answers(Client(), url) == {302}, url
    assert Campaign.objects.get(pk=hero.campaign_id).revision == revision


def test_a_guide_cannot_reach_another_campaigns_hero_through_their_own(outsider, hero):
    outsider.campaign = outsider.member.campaign
    for name in [*CHARACTER, "portrait"]:
        assert answers(outsider, outsider.url(name, hero)) == {404}, name


def test_a_player_has_only_their_own_hero(player, archer, ambush, raider):
    for name in CHARACTER:
        assert answers(player, player.url(name, archer)) == {403}, name
        for unknown in (ambush.foe, raider, 10**30):
            assert answers(player, player.url(name, unknown)) == {404}, name
    for name in ("bestiary", "new-foe", "encounters", "call-party"):
        assert answers(player, player.url(name)) == {403}, name
    for name in ENCOUNTER:
        assert answers(player, player.url(name, ambush)) == {404 if "log" in name else 403}, name


def test_a_players_pages_say_nothing_of_what_is_prepared(guide, player, hero, ambush, raider):
    lifecycle.create_character(guide.member, raider.to_fighter(), "bestiary")
    pages = [player.see(name) for name in ("party", "choose-hero", "new-hero")]
    pages += [player.see(name, hero) for name in ("edit-character", "character-changes", "print-character")]
    for page in pages:
        assert page.status_code == 200
        assert b"Raider" not in page.content and b"Ambush" not in page.content
