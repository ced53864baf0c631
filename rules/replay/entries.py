"""A case's own settings and catalog entries."""

from collections.abc import Callable, Container
from typing import Any, NamedTuple, TypeVar

import msgspec
from msgspec.structs import replace

from rules.abilities.reading import Unreadable, read_condition, read_item, read_technique
from rules.core.ability import ConditionEntry, Item
from rules.core.catalog import Technique
from rules.core.house import House, Rules, house_faults
from rules.exchanges.techniques import TECHNIQUES
from rules.replay.schema import Case, Failure

Entry = TypeVar("Entry", Technique, ConditionEntry, Item)


class Entries(NamedTuple):
    rules: Rules
    abilities: dict[str, Technique]
    items: dict[str, Item]


def entries_of(case: Case) -> Entries:
    rules = Rules(case.rules, case.control, _house(case.house))
    # Conditions may name one another, so they are read once for their slugs, and again to check those.
    rules = replace(rules, conditions=tuple(_read(read_condition, case.condition, None).values()))
    _read(read_condition, case.condition, rules)
    return Entries(
        rules, _read(read_technique, case.ability, rules, TECHNIQUES), _read(read_item, case.item, rules)
    )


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
