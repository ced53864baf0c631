"""Abilities, items and conditions in spreadsheets."""

import random

import pytest

from rules.core.house import Rules
from sheets.catalog.columns import CONDITIONS, ITEMS, TECHNIQUES
from sheets.catalog.exporting import FORMATS, export
from sheets.models import Item, Technique
from tests.encounters.homebrew import entry, store_entries
from tests.rules.random_homebrew import random_homebrew
from tests.sheets.catalog_files import contents, load, refusal

pytestmark = pytest.mark.django_db


@pytest.mark.parametrize("file_format", FORMATS)
def test_random_abilities_survive_a_round_trip(file_format):
    store_entries(random_homebrew(random.Random(file_format), Rules()))
    for catalog in (TECHNIQUES, ITEMS, CONDITIONS):
        before, file = contents(catalog), export(catalog, file_format)
        catalog.model.objects.all().delete()
        load(file, catalog)
        assert len(before) > 2
        assert contents(catalog) == before


@pytest.mark.parametrize(
    "file",
    [
        'Item,Price,Ability\nTonic,5 coin,"{""effects"": [{""heal"": 2}]}"',
        "name;price;ability\nTonic;5;{“effects”: [{“heal”: 2}]}",
        '[{"name": "Tonic", "price": 5, "ability": {"effects": [{"heal": 2}]}}]',
    ],
)
def test_an_item_is_read_as_people_write_it(file):
    load(file, ITEMS)
    tonic = Item.objects.get().to_rules()
    assert (tonic.price, [effect.heal for effect in tonic.ability.effects]) == (5, [2])


@pytest.mark.parametrize(
    ("cell", "cause"),
    [
        ("heals 2", "is not an ability"),
        ('{"effects": [{"heal": -1}]}', "effects.0.heal"),
        ('{"x": 1}', "“x”"),
    ],
)
def test_a_bad_ability_is_refused_with_its_row_and_cause(cell, cause):
    said = refusal(f"name;ability\nTonic;{cell}", ITEMS)
    assert "Row 2, column “ability”" in said
    assert cause in said


def test_a_flat_column_that_an_ability_overrides_is_refused():
    entry(Technique, None, "Mend", effects=[{"heal": 2}])
    assert "has an ability" in refusal("name,pool,amount\nMend,life,3", TECHNIQUES)
