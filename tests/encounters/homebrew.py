"""Abilities, conditions, items and sheet fields, stored."""

from rules.abilities.reading import read_condition, read_item, read_technique
from rules.commands.belongings import SetCoin, SetItem, SetSkill
from rules.commands.sheet import Learn
from sheets.models import Condition, Item, SheetField, Technique

READERS = {Technique: read_technique, Condition: read_condition, Item: read_item}


def entry(model, campaign, name, **data):
    row = model.from_rules(READERS[model]({"name": name, **data}), campaign=campaign, slug="")
    row.full_clean()
    row.save()
    return row


def field(campaign, kind, name, **columns):
    return SheetField.objects.create(campaign=campaign, kind=kind, name=name, **columns)


def store_entries(homebrew):
    """A `random_homebrew` in the site's catalogs, in place of any earlier one."""
    drawn = {Condition: homebrew.rules.conditions, Technique: homebrew.abilities, Item: homebrew.items}
    for model, entries in drawn.items():
        for each in entries:
            row = model.objects.filter(slug=each.slug).first() or model(slug=each.slug)
            row.take(each)
            row.full_clean()
            row.save()


def store_fields(campaign, homebrew):
    for kind, entries in (("skill", homebrew.rules.skills), ("counter", homebrew.rules.counters)):
        for each in entries:
            SheetField.objects.get_or_create(campaign=campaign, slug=each.slug, kind=kind, name=each.name)


def equipping(fighter):
    """The commands that give a stored fighter what `equip` gave this one."""
    key = fighter.id
    return [
        *(Learn(key, known.technique, known.rank) for known in fighter.techniques.values()),
        *(SetItem(key, owned.item, owned.quantity) for owned in fighter.items.values()),
        *(SetSkill(key, slug, score) for slug, score in fighter.skills.items()),
        SetCoin(key, fighter.coin),
    ]
