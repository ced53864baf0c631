"""A bestiary entry's gear is chosen from lists in which namesakes differ."""

import pytest
from django.urls import reverse

from rules.core.fighter import Fighter
from sheets.admin import bestiary
from sheets.models import Armament, BestiaryEntry


@pytest.fixture
def pikes(db):
    return [Armament.objects.create(name="Twin pike", slug=slug) for slug in ("north", "south")]


def test_a_short_list_tells_namesakes_apart(admin_client, pikes):
    page = admin_client.get(reverse("admin:sheets_bestiaryentry_add")).text
    assert "Twin pike (north)" in page and "Twin pike (south)" in page


def test_a_search_tells_namesakes_apart(admin_client, pikes):
    query = {"app_label": "sheets", "model_name": "carriedarmament", "field_name": "armament", "term": "twin"}
    found = admin_client.get(reverse("admin:autocomplete"), query).json()["results"]
    assert [each["text"] for each in found] == ["Twin pike (north)", "Twin pike (south)"]


def test_a_long_catalog_says_which_namesake_is_carried(admin_client, pikes, monkeypatch):
    monkeypatch.setattr(bestiary, "MAX_LISTED", 1)
    fighter = Fighter(id="", name="Sentry")
    fighter.give(pikes[1].to_rules(), "wielded")
    entry = BestiaryEntry.create_from(fighter, campaign=None, kind="bestiary")
    page = admin_client.get(reverse("admin:sheets_bestiaryentry_change", args=[entry.pk])).text
    assert "Twin pike (south)" in page and "Twin pike (north)" not in page
