"""The columns of each catalog's spreadsheet."""

import re
from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property, partial
from typing import Any, Final, NamedTuple

from django.core.exceptions import ValidationError

from rules.abilities.reading import read_condition, read_item, read_technique
from rules.core.catalog import ATTRIBUTES, LENGTHS, POOLS, ROLLS, LoadStep
from sheets.catalog import cells
from sheets.catalog.ability_cells import ability_text, read_ability
from sheets.catalog.describe import steps_text
from sheets.models import Armament, CatalogEntry, Condition, Item, Technique
from sheets.models.catalog import FLAT_EFFECTS

Value = str | int | bool | None

USUAL_CAP: Final = 3  # For a Vital that is chosen with no cap, since a cap of 0 would add nothing.


@dataclass(frozen=True)
class Column:
    field: str  # Also its heading in an export.
    read: Callable[[str], Any] = cells.read_number
    write: Callable[[Any], Value] = lambda value: value
    aliases: tuple[str, ...] = ()


class Difference(NamedTuple):
    field: str
    before: str
    after: str

    def __str__(self) -> str:
        return f"{self.field} {self.before} → {self.after}"


def _shown(value: Value) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    return "empty" if value in ("", None) else " ".join(str(value).split())


def _key(heading: str) -> str:
    return re.sub(r"[\W_]", "", cells.fold(heading))


@dataclass(frozen=True)
class Catalog:
    name: str
    model: type[CatalogEntry]
    columns: tuple[Column, ...]
    # Fills in what a row implies. It gets the entry, what it was (None if new), the values and the columns.
    complete: Callable[[Any, Any, Mapping[str, Any], Collection[str]], None] = lambda *_: None
    mapping: Mapping[str, str] = field(default_factory=dict)  # See `mapped`.
    ignore_unknown: bool = False

    @cached_property
    def _by_heading(self) -> dict[str, Column]:
        """Each column's names, alone or after a word for the entry: "Name" and "Weapon name"."""
        names = {_key(name): column for column in self.columns for name in (column.field, *column.aliases)}
        name = names["name"]
        nouns = [_key(noun) for noun in (*name.aliases, self.name, "item")]
        return {
            **{noun + key: column for noun in nouns for key, column in names.items()},
            **{key: name for noun in nouns for key in (f"nameof{noun}", f"nameofthe{noun}")},
            _key(self.name): name,
            **names,
        }

    def mapped(self, mapping: Mapping[str, str], *, ignore_unknown: bool = False) -> "Catalog":
        """The catalog as one file spells it. `mapping` gives a heading's column, or nothing to ignore it."""
        fields = {}
        for heading, target in mapping.items():
            column = self.column(target)
            if target and column is None:
                known = ", ".join(each.field for each in self.columns)
                raise ValueError(f"{cells.quoted(target)} is not a column. The columns are: {known}.")
            fields[cells.fold(heading)] = column.field if column else ""
        return replace(self, mapping=fields, ignore_unknown=ignore_unknown)

    def column(self, heading: str) -> Column | None:
        if self.mapping:
            heading = self.mapping.get(cells.fold(heading), heading)
        return self._by_heading.get(_key(heading)) if len(heading) < 100 else None

    def ignores(self, heading: str) -> bool:
        return self.column(heading) is None and (self.ignore_unknown or cells.fold(heading) in self.mapping)

    def differences(self, before: CatalogEntry, after: CatalogEntry) -> list[Difference]:
        return [
            Difference(column.field, _shown(column.write(old)), _shown(column.write(new)))
            for column in self.columns
            if (old := getattr(before, column.field)) != (new := getattr(after, column.field))
        ]

    def entries(self) -> list[CatalogEntry]:
        """The site's entries. A campaign's own travel with that campaign's export."""
        return list(self.model._default_manager.filter(campaign=None).order_by("slug"))


def _complete_armament(
    entry: Armament, before: Armament | None, values: Mapping[str, Any], columns: Collection[str]
) -> None:
    if "natural" in entry.traits and "hands" not in values and (before is None or "hands" in columns):
        entry.hands = 0
    if values.get("range") and "length" not in values:
        if before is not None and before.length != "ranged":
            kind = "a melee entry" if before.length else "an entry that does not attack"
            raise ValidationError(
                {
                    "range": f"{cells.quoted(before.name)} matched {kind}, which has no range. "
                    "Give it the length “ranged”, or another name to add a thrown one."
                }
            )
        entry.length = "ranged"
    if entry.vital and not entry.cap and "cap" not in values and not (before and before.vital):
        entry.cap = USUAL_CAP


def _complete_technique(
    entry: Technique, before: Technique | None, values: Mapping[str, Any], columns: Collection[str]
) -> None:
    if entry.ability is None:
        return
    if before is not None and before.ability == entry.ability:
        unread = "This technique has an ability, which decides that. Change the ability column."
        changed = [name for name in (*FLAT_EFFECTS, "unlimited", "on_target") if name in values]
        if faults := {name: unread for name in changed if values[name] != getattr(before, name)}:
            raise ValidationError(faults)
        entry.unlimited, entry.roll = before.unlimited, before.roll
    else:
        technique = entry.to_rules()
        entry.unlimited, entry.roll = technique.unlimited, technique.roll


def _ability(reader: Callable[[object], Any]) -> Column:
    """A condition or an item that does nothing has an empty cell."""
    return Column("ability", partial(read_ability, reader), lambda stored: ability_text(stored or None))


_TEXT = Column("text", cells.read_text, aliases=("description",))
_GUIDE_ONLY = Column("guide_only", cells.read_flag, aliases=("for the Guide alone",))
_SLUG = Column("slug", str.lower)
_RETIRED = Column("retired", cells.read_flag)

ARMAMENTS: Final = Catalog(
    "armaments",
    Armament,
    (
        _SLUG,
        Column("name", cells.read_text, aliases=("armament", "weapon", "weapons")),
        Column("length", partial(cells.read_word, LENGTHS), lambda length: length or "none"),
        Column("hands"),
        Column("guard_bonus"),
        Column(
            "durability", cells.read_optional_number, aliases=("DR", "durability rating", "durability (DR)")
        ),
        Column("guard_damage", cells.read_damage),
        Column("damage", cells.read_damage, aliases=("dmg", "base damage")),
        Column("vital", partial(cells.read_word, ATTRIBUTES), aliases=("damage vital",)),
        Column("cap", aliases=("vital cap", "damage vital cap")),
        Column("range", cells.read_metres, aliases=("range (m)",)),
        Column("shots", aliases=("ammo", "ammunition")),
        Column("traits", cells.read_traits, lambda traits: ", ".join(traits).title(), ("trait",)),
        Column(
            "loading",
            cells.read_steps,
            lambda steps: steps_text(LoadStep(**step) for step in steps),
            ("loading steps",),
        ),
        _RETIRED,
    ),
    _complete_armament,
)
TECHNIQUES: Final = Catalog(
    "techniques",
    Technique,
    (
        _SLUG,
        Column("name", cells.read_text, aliases=("technique",)),
        _TEXT,
        Column("unlimited", cells.read_flag),
        Column("cost_pool", partial(cells.read_word, POOLS)),
        Column("cost"),
        Column("roll", partial(cells.read_word, ROLLS)),
        Column("bonus"),
        Column("edge"),
        Column("advantage_die", cells.read_die),
        Column("pool", partial(cells.read_word, POOLS)),
        Column("amount"),
        Column("condition", cells.read_condition),
        Column("rounds"),
        Column("on_target", cells.read_flag),
        _RETIRED,
        _GUIDE_ONLY,
        Column("ability", partial(read_ability, read_technique), ability_text),
    ),
    _complete_technique,
)
ITEMS: Final = Catalog(
    "items",
    Item,
    (
        _SLUG,
        Column("name", cells.read_text, aliases=("item",)),
        _TEXT,
        Column("price", cells.read_coin, aliases=("price (coin)",)),
        Column("kept", cells.read_flag),
        _RETIRED,
        _GUIDE_ONLY,
        _ability(read_item),
    ),
)
CONDITIONS: Final = Catalog(
    "conditions",
    Condition,
    (
        _SLUG,
        Column("name", cells.read_text, aliases=("condition",)),
        _TEXT,
        Column("lasting", cells.read_flag),
        _RETIRED,
        _GUIDE_ONLY,
        _ability(read_condition),
    ),
)
CATALOGS: Final = {catalog.name: catalog for catalog in (ARMAMENTS, TECHNIQUES, ITEMS, CONDITIONS)}
