import pytest

from encounters import belongings
from rules.abilities.reading import read_item
from rules.core.house import Rules
from sheets.models import Item


@pytest.fixture
def make_item(db):
    def make(campaign, name, **keys):
        slug = name.lower().replace(" ", "-")
        row = Item.from_rules(read_item({"slug": slug, "name": name, **keys}, Rules()), campaign=campaign)
        row.save()
        return row

    return make


@pytest.fixture
def potion(campaign, make_item):
    return make_item(campaign, "Plum draught", action="small", effects=[{"heal": 2}])


@pytest.fixture
def coat(campaign, make_item):
    return make_item(campaign, "Plum coat", passive={"armor": 1})


@pytest.fixture
def grant(guide):
    return lambda who, item, n=1: belongings.change_items(guide.member, str(who.pk), item.to_rules(), n)
