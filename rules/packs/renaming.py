"""Entries under other slugs. No two at a site share one, so a pack's are exchanged as it comes and goes."""

from collections.abc import Callable
from typing import Any

from msgspec.structs import replace

from rules.abilities.faults import references
from rules.abilities.stored import ability_of
from rules.core.catalog import Technique
from rules.core.fighter import Fighter
from rules.packs.pack import Entry, Sheet
from rules.packs.tables import table_of

Rename = Callable[[str, str], str | None]  # From a kind and a slug to the new slug. None leaves gear out.


def renamed(kind: str, entry: Entry, rename: Rename) -> dict[str, Any]:
    """An entry's table, with every slug that it names exchanged. Its own is left as it is."""
    table = table_of(kind, entry)
    if isinstance(entry, Sheet):
        return table_of(kind, renamed_sheet(entry, rename))
    if kind in ("field", "armament"):
        return table
    ability = ability_of(entry) if isinstance(entry, Technique) else entry.ability  # type: ignore[union-attr]
    if "cost" in table:
        table["cost"] = {rename("field", pool) or pool: amount for pool, amount in table["cost"].items()}
    if ability.passive and ability.passive.immune:
        table["passive"]["immune"] = [rename("condition", slug) or slug for slug in ability.passive.immune]
    for path, named, slug in references(ability):
        if not path.startswith(("cost.", "passive.immune")):
            *parents, key = path.split(".")
            place: Any = table
            for parent in parents:
                place = place[int(parent) if parent.isdigit() else parent]
            place[key] = rename("condition" if named == "condition" else "field", slug) or slug
    return table


def renamed_sheet(sheet: Sheet, rename: Rename) -> Sheet:
    texts = _by_field(sheet.writings.get("texts", {}), rename)
    writings = {key: value for key, value in (sheet.writings | {"texts": texts}).items() if value}
    return Sheet(renamed_fighter(sheet.fighter, rename), writings, sheet.pitch)


def renamed_fighter(old: Fighter, rename: Rename) -> Fighter:
    """A copy whose gear has other slugs, and whose armaments are loaded."""
    fighter = replace(old.copy(), armaments={}, techniques={}, items={}, orders={})
    for carried in old.armaments.values():
        if slug := rename("armament", carried.armament.slug):
            fighter.give(replace(carried.armament, slug=slug), carried.carry)
    for known in old.techniques.values():
        if slug := rename("ability", known.technique.slug):
            fighter.techniques[slug] = replace(known, technique=replace(known.technique, slug=slug))
    for owned in old.items.values():
        if slug := rename("item", owned.item.slug):
            fighter.items[slug] = replace(owned, item=replace(owned.item, slug=slug))
    for key, word in old.orders.items():
        head, gap, last = key.rpartition(" ")  # An order for an ability ends with its slug.
        if slug := rename("ability", last) if last in old.techniques else last:
            fighter.orders[head + gap + slug] = word
    fighter.skills, fighter.counters = _by_field(old.skills, rename), _by_field(old.counters, rename)
    return fighter


def _by_field(values: dict[str, Any], rename: Rename) -> dict[str, Any]:
    return {slug: value for old, value in values.items() if (slug := rename("field", old))}


def named_by(kind: str, entry: Entry) -> list[tuple[str, str]]:
    """The kind and slug of all that an entry names. The rules' own pools and conditions are among them."""
    named = []

    def note(kind: str, slug: str) -> str:
        named.append((kind, slug))
        return slug

    renamed(kind, entry, note)
    return named
