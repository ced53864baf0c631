"""The catalogs of conditions (A7) and items (I1)."""

from typing import Final, Self

import msgspec
from django.db import models
from django.utils.text import slugify

from rules.abilities.faults import condition_faults, item_faults
from rules.core import ability as rules
from rules.core.limits import MAX_COIN
from sheets.models.campaign import Campaign, Member
from sheets.models.catalog import AbilityEntry, CatalogQuerySet
from sheets.models.fields import number

MAX_ONE_OFFS: Final = 10_000  # In one campaign.


class Condition(AbilityEntry):
    """A fighter who bears one names it by slug, and the table's `Rules` hold what it does."""

    kind = "condition"
    ability_keys = ("when", "effects", "passive")

    ability = models.JSONField(default=dict, blank=True)
    lasting = models.BooleanField(default=False, help_text="A Rest does not end it.")

    objects = CatalogQuerySet["Condition"].as_manager()

    def to_rules(self) -> rules.ConditionEntry:
        return msgspec.convert(self._as(rules.ConditionEntry), rules.ConditionEntry)

    def faults(self) -> dict[str, str]:
        return self._ability_faults(lambda it: condition_faults(self.slug or slugify(self.name), it))


class ItemQuerySet(CatalogQuerySet["Item"]):
    def available_to(self, campaign: Campaign | None) -> Self:
        return super().available_to(campaign).filter(one_off=False)

    def shown_to(self, member: Member) -> Self:
        return super().shown_to(member).filter(one_off=False)


class Item(AbilityEntry):
    kind = "item"
    ability_keys = ("action", "targets", "resist", "effects", "passive")

    ability = models.JSONField(default=dict, blank=True)
    price = number(0, MAX_COIN, help_text="In coin.")
    kept = models.BooleanField(default=False, help_text="Using it spends none.")
    # It was typed onto a sheet by name, and is in no catalog or picker.
    one_off = models.BooleanField(default=False, editable=False)

    objects = ItemQuerySet.as_manager()

    def to_rules(self) -> rules.Item:
        return msgspec.convert(self._as(rules.Item), rules.Item)

    def faults(self) -> dict[str, str]:
        return self._ability_faults(lambda it: item_faults(self.slug or slugify(self.name), it))
