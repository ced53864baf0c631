"""Searching, sorting, namesakes, right-to-left names and dates, as each page shows them."""

import re
from datetime import UTC, datetime

import pytest
from msgspec.structs import replace

from encounters import lifecycle
from encounters.models import Encounter
from encounters.visibility import look
from sheets.models import Armament, Character
from sheets.search import search
from sheets.starter.builds import BUILDS
from tests.factories import ArmamentFactory, BestiaryFactory
from web.characters import pickers
from web.direction import isolate_html
from web.play.log import log_regions

NAMES = ["Épée zz", "King’s zz", "Pike zz 2", "Pike zz 10", "Whip zz", "Меч zz"]
SARAH = "שרה"
FENCED = f"\u2068{SARAH}\u2069"


@pytest.fixture
def entries(campaign):
    for name in reversed(NAMES):
        ArmamentFactory(name=name)
        BestiaryFactory(name=name, campaign=None)


@pytest.fixture(params=["catalog", "bestiary", "picker", "armament", "bestiaryentry"])
def find(request, entries, guide, hero, admin_client):
    def found(query):
        if request.param == "picker":
            page = guide.see("change-gear", hero.pk, q=query)
        elif request.param in ("catalog", "bestiary"):
            page = guide.see(request.param, q=query)
        else:
            page = admin_client.get(f"/admin/sheets/{request.param}/", {"q": query})
        return [name for name in re.findall(">([^<>]+)</(?:h3|option|a)>", page.text) if name in NAMES]

    return found


def named(member, name):
    return lifecycle.create_character(member, replace(BUILDS["warden"].fighter, name=name))


def test_every_search_ignores_case_accents_and_apostrophes(find):
    assert [find(query) for query in ("epee", "меч", "KING'S")] == [["Épée zz"], ["Меч zz"], ["King’s zz"]]


def test_every_list_sorts_naturally(find):
    assert find("zz") == NAMES


@pytest.mark.parametrize(("order", "numbers"), [("1", range(51, 61)), ("-1", range(10, 0, -1))])
def test_the_admin_sorts_across_its_pages(admin_client, order, numbers):
    Armament.objects.bulk_create(Armament(name=f"Zz {n}", slug=f"zz-{n}") for n in range(60, 0, -1))
    page = admin_client.get("/admin/sheets/armament/", {"q": "zz", "p": 2, "o": order})
    assert [row.name for row in page.context["cl"].result_list] == [f"Zz {n}" for n in numbers]


def test_a_search_reads_across_relations(raider):
    carried = raider.carried.first().armament
    Armament.objects.filter(pk=carried.pk).update(name="Épée")
    assert list(search(Character.objects.all(), "raider epee", "name", "carried__armament__name")) == [raider]


def test_a_picker_tells_namesakes_apart(guide, hero, campaign):
    ArmamentFactory(name="Whip", campaign=campaign)
    assert len(pickers.picker(pickers.armaments(campaign), "whip").entries) == 2
    page = guide.see("change-gear", hero.pk, q="whip").text
    assert sorted(re.findall(">(Whip.*?)<", page)) == ["Whip (every campaign)", "Whip (this campaign)"]


@pytest.mark.parametrize("route", ["party", "people"])
def test_heroes_with_one_name_go_by_their_players(guide, player, teammate, route):
    named(player.member, "Wren"), named(teammate.member, "Wren")
    page = guide.see(route).text
    assert "Wren (Pia)" in page and "Wren (Tam)" in page


def test_the_log_tells_namesakes_apart(guide, player, teammate, campaign):
    heroes = [named(seat.member, "Wren").pk for seat in (player, teammate)]
    lifecycle.rest(guide.member, heroes, "rest")
    assert set(re.findall("<b>(.*?)</b>", "".join(log_regions(look(campaign.pk).camp).values()))) == {
        "Wren (Pia)",
        "Wren (Tam)",
    }


def test_an_archived_namesake_leaves_a_name_alone(player, campaign):
    old, new = named(player.member, "Wren"), named(player.member, "Wren")
    lifecycle.set_archived(player.member, old.pk, True)
    assert look(campaign.pk).hero_names[str(new.pk)] == "Wren"


def test_a_right_to_left_name_is_fenced_in_the_live_log(guide, player, campaign):
    lifecycle.rest(guide.member, [named(player.member, SARAH).pk], "rest")
    assert FENCED in "".join(log_regions(look(campaign.pk).camp).values())


def test_a_right_to_left_name_is_fenced_in_the_markdown_log(guide, player, campaign):
    lifecycle.rest(guide.member, [named(player.member, SARAH).pk], "rest")
    assert FENCED in guide.see("download-log", look(campaign.pk).camp.encounter).text


def test_a_right_to_left_name_is_fenced_on_a_page_but_not_in_its_field(player):
    page = player.see("edit-character", named(player.member, SARAH).pk).text
    assert f"<h1>{FENCED}</h1>" in page and f'value="{SARAH}"' in page


@pytest.mark.parametrize("html", ["<textarea>{0}, {0}</textarea>", '<p dir="auto">{0}<br>{0}, {0}</p>'])
def test_right_to_left_prose_is_left_alone(html):
    assert isolate_html(html.format(SARAH)) == html.format(SARAH)


@pytest.mark.parametrize(("zone", "day"), [("Pacific/Auckland", 2), ("America/Lima", 1), ("../nowhere", 1)])
def test_a_date_is_in_the_viewers_zone(guide, ambush, admin_client, zone, day):
    Encounter.objects.update(created=datetime(2026, 3, 1, 20, tzinfo=UTC))
    admin_client.cookies["zone"] = zone
    assert f"March {day}, 2026" in admin_client.get("/admin/encounters/encounter/").text


def test_foes_are_counted_by_their_bestiary_entry(guide, ambush, campaign):
    for name in ("Unit 7", "Unit 8"):
        lifecycle.add_foes(guide.member, ambush.pk, BestiaryFactory(name=name, campaign=campaign).pk, 2)
    assert guide.see("encounters").context["prepared"][0].foes == [
        ("Raider", 1),
        ("Unit 7", 2),
        ("Unit 8", 2),
    ]
