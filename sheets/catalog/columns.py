"""The columns of each catalog's spreadsheet."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property, partial
from typing import Any, Final, NamedTuple

from rules.core.catalog import ATTRIBUTES, LENGTHS, POOLS, ROLLS, LoadStep
from sheets.catalog import cells
from sheets.catalog.describe import steps_text
from sheets.models import Armament, CatalogEntry, Technique

Value = str | int | bool | None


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

    @cached_property
    def _by_heading(self) -> dict[str, Column]:
        return {_key(name): column for column in self.columns for name in (column.field, *column.aliases)}

    def column(self, heading: str) -> Column | None:
        return self._by_heading.get(_key(heading)) if len(heading) < 100 else None

    def differences(self, before: CatalogEntry, after: CatalogEntry) -> list[Difference]:
        return [
            Difference(column.field, _shown(column.write(old)), _shown(column.write(new)))
            for column in self.columns
            if (old := getattr(before, column.field)) != (new := getattr(after, column.field))
        ]

    def entries(self) -> list[CatalogEntry]:
        """The site's entries. A campaign's own travel with that campaign's export."""
        return list(self.model._default_manager.filter(campaign=None).order_by("slug"))


_SLUG = Column("slug", str.lower)
_RETIRED = Column("retired", cells.read_flag)

ARMAMENTS: Final = Catalog(
    "armaments",
    Armament,
    (
        _SLUG,
        Column("name", cells.read_text, aliases=("armament", "weapon")),
        Column("length", partial(cells.read_word, LENGTHS), lambda length: length or "none"),
        Column("hands"),
        Column("guard_bonus"),
        Column(
            "durability", cells.read_optional_number, aliases=("DR", "durability rating", "durability (DR)")
        ),
        Column("guard_damage"),
        Column("damage"),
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
)
TECHNIQUES: Final = Catalog(
    "techniques",
    Technique,
    (
        _SLUG,
        Column("name", cells.read_text, aliases=("technique",)),
        Column("text", cells.read_text, aliases=("description",)),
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
    ),
)
CATALOGS: Final = {catalog.name: catalog for catalog in (ARMAMENTS, TECHNIQUES)}
