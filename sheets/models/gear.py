"""Gear: the rows that tie a character to catalog entries, and the one description of each kind."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Final, get_args

from django.db import models
from msgspec import Struct

from rules.core import fighter as rules
from rules.core.limits import MAX_AMMO, MAX_QUANTITY, MAX_RANK
from rules.core.refusal import Refusal
from sheets.models.campaign import Campaign
from sheets.models.catalog import MAX_SLUG, Armament, Technique
from sheets.models.entries import Item
from sheets.models.fields import labelled, number, word


class CarriedArmament(models.Model):
    character = models.ForeignKey("sheets.Character", models.CASCADE, related_name="carried")
    armament = models.ForeignKey(Armament, models.RESTRICT, related_name="uses")
    key = models.CharField(max_length=MAX_SLUG + 10)
    carry = word(labelled(get_args(rules.Carry)), "stowed")
    load_left = models.PositiveIntegerField(default=0)
    ammo = number(0, MAX_AMMO)
    position = models.PositiveIntegerField(default=0)

    class Meta:
        ordering = ["position", "pk"]
        constraints = [models.UniqueConstraint(fields=["character", "key"], name="one_armament_a_key")]

    def __str__(self) -> str:
        return self.armament.name


class KnownTechnique(models.Model):
    character = models.ForeignKey("sheets.Character", models.CASCADE, related_name="known")
    technique = models.ForeignKey(Technique, models.RESTRICT, related_name="uses")
    rank = number(1, MAX_RANK, 1)
    spent = models.PositiveIntegerField(default=0)

    class Meta:
        ordering = ["pk"]
        constraints = [
            models.UniqueConstraint(fields=["character", "technique"], name="a_technique_known_once")
        ]

    def __str__(self) -> str:
        return self.technique.name


class OwnedItem(models.Model):
    character = models.ForeignKey("sheets.Character", models.CASCADE, related_name="owned")
    item = models.ForeignKey(Item, models.RESTRICT, related_name="uses")
    quantity = number(1, MAX_QUANTITY, 1)
    worn = models.BooleanField(default=False)

    class Meta:
        ordering = ["pk"]
        constraints = [models.UniqueConstraint(fields=["character", "item"], name="an_item_owned_once")]

    def __str__(self) -> str:
        return self.item.name


class Stashed(models.Model):
    """An entry that is in a party's stash, and so cannot be deleted. The stash itself is the camp's."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="stashed")
    armament = models.ForeignKey(Armament, models.RESTRICT, null=True, blank=True, related_name="stashed")
    item = models.ForeignKey(Item, models.RESTRICT, null=True, blank=True, related_name="stashed")

    def __str__(self) -> str:
        return f"{self.armament or self.item} in the stash of {self.campaign}"


@dataclass(frozen=True, kw_only=True, eq=False)
class GearKind:
    """One kind of gear. Its model has a column for each field of its struct, under the same name.

    A struct with a `key` field is listed by that key, so a fighter may have several of one entry.
    Any other is listed by its entry's slug.
    """

    path: str  # The related name on `Character`, and the stored name of its records.
    attribute: str  # The dict on `Fighter`.
    struct: type[Struct]
    model: Any
    catalog: Any  # The model of its entries, whose `kind` names the field that holds one.
    positioned: bool = False  # Its rows keep their order in `position`, and not only by id.

    @property
    def entry(self) -> str:
        kind: str = self.catalog.kind
        return kind

    @cached_property
    def keyed(self) -> bool:
        return "key" in self.struct.__struct_fields__

    @cached_property
    def columns(self) -> tuple[str, ...]:
        """The fields other than the catalog entry."""
        return tuple(name for name in self.struct.__struct_fields__ if name != self.entry)

    def slug_of(self, piece: Any) -> str:
        """`piece`, here and below, is a row or a struct."""
        slug: str = getattr(piece, self.entry).slug
        return slug

    def key_of(self, piece: Any) -> str:
        return piece.key if self.keyed else self.slug_of(piece)

    def record_of(self, piece: Any) -> dict[str, Any]:
        record = {name: getattr(piece, name) for name in self.columns}
        if self.keyed:
            record[self.entry] = self.slug_of(piece)
        return record

    def slugs_in(self, records: Mapping[str, Any]) -> dict[str, str]:
        """The slug of each piece in a fighter's records, by its key."""
        keys = records.get(self.path, ())
        return {key: records[f"{self.path}/{key}"][self.entry] if self.keyed else key for key in keys}

    def new_rows(self, fighters: Mapping[str, rules.Fighter]) -> list[Any]:
        """Unsaved rows for these fighters, who are given by their characters' ids."""
        owned = {int(key): getattr(fighter, self.attribute).values() for key, fighter in fighters.items()}
        ids = self.entry_ids(self.slug_of(piece) for pieces in owned.values() for piece in pieces)
        return [
            self.model(
                character_id=owner,
                **{f"{self.entry}_id": ids[self.slug_of(piece)]},
                **{name: getattr(piece, name) for name in self.columns},
                **({"position": position} if self.positioned else {}),
            )
            for owner, pieces in owned.items()
            for position, piece in enumerate(pieces)
        ]

    def insert(self, fighters: Mapping[str, rules.Fighter]) -> None:
        self.model.objects.bulk_create(self.new_rows(fighters))

    def entry_ids(self, slugs: Iterable[str]) -> dict[str, int]:
        slugs = set(slugs)
        ids = dict(self.catalog.objects.filter(slug__in=slugs).values_list("slug", "pk"))
        if slugs - ids.keys():
            raise Refusal(f"That {self.entry} is no longer in the catalog.")
        return ids


# Loading, saving, the journal, undo and revalidation all work from this list.
GEAR: Final = (
    GearKind(
        path="carried",
        attribute="armaments",
        struct=rules.Carried,
        model=CarriedArmament,
        catalog=Armament,
        positioned=True,
    ),
    GearKind(
        path="known", attribute="techniques", struct=rules.Known, model=KnownTechnique, catalog=Technique
    ),
    GearKind(path="owned", attribute="items", struct=rules.Owned, model=OwnedItem, catalog=Item),
)
GEAR_BY_PATH: Final = {kind.path: kind for kind in GEAR}
