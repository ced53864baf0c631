"""A case's settings and catalog entries: its own, over those of the pack that it is in."""

from collections.abc import Callable, Container
from typing import Any, NamedTuple, TypeVar

import msgspec
from msgspec.structs import replace

from rules.abilities.reading import Unreadable, read_condition, read_item, read_technique
from rules.core.ability import ConditionEntry, Item
from rules.core.catalog import Technique
from rules.core.house import House, Rules, house_faults
from rules.exchanges.techniques import TECHNIQUES
from rules.packs.pack import Pack
from rules.replay.schema import Case, Failure
from rules.starter import BASICS

Entry = TypeVar("Entry", Technique, ConditionEntry, Item)


class Entries(NamedTuple):
    rules: Rules
    abilities: dict[str, Technique]
    items: dict[str, Item]
    pack: Pack


def entries_of(case: Case, pack: Pack = BASICS) -> Entries:
    # Conditions may name one another, so they are read once for their slugs, and again to check those.
    pack = replace(pack, conditions=pack.conditions | _read(read_condition, case.condition, None))
    rules = pack.as_rules(case.rules, case.control, _house(pack.house | case.house))
    _read(read_condition, case.condition, rules)
    abilities = {slug: each for slug, each in pack.abilities.items() if slug not in TECHNIQUES}
    abilities |= _read(read_technique, case.ability, rules, TECHNIQUES)
    return Entries(rules, abilities, pack.items | _read(read_item, case.item, rules), pack)


def _house(settings: dict[str, Any]) -> House:
    for key in settings.keys() - set(House.__struct_fields__):
        raise Failure(f"house: unknown setting “{key}”")
    house = msgspec.convert(settings, House)
    for key, cause in house_faults(house).items():
        raise Failure(f"house.{key}: {cause}")
    return house


def _read(
    reader: Callable[[object, Rules | None], Entry],
    tables: list[dict[str, Any]],
    rules: Rules | None,
    taken: Container[str] = (),
) -> dict[str, Entry]:
    entries: dict[str, Entry] = {}
    for data in tables:
        try:
            entry = reader(data, rules)
        except Unreadable as faults:
            raise Failure(f"“{data.get('name', '')}”: {faults}") from None
        if entry.slug in entries or entry.slug in taken:
            raise Failure(f"“{entry.name}”: the slug “{entry.slug}” is taken")
        entries[entry.slug] = entry
    return entries
