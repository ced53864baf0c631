"""A pack from a file, with every fault named by its entry, key and cause."""

from collections.abc import Callable, Iterator, Mapping
from functools import partial
from typing import Any, Final, Literal

from msgspec.structs import replace

from rules.abilities.faults import names, unknown_names
from rules.abilities.reading import Unreadable, read_condition, read_item, read_technique
from rules.core.armaments import RANGES, armament_faults
from rules.core.catalog import ATTRIBUTES, LENGTHS, TRAITS, Armament
from rules.core.house import House, Rules, house_faults
from rules.core.limits import MAX_NAME, MAX_TEXT
from rules.core.prices import Prices
from rules.exchanges.techniques import TECHNIQUES
from rules.packs.keys import Faults, bad_text, between, named, plain, read_keys, shapes_of, text
from rules.packs.pack import (
    KINDS,
    MAX_CASES,
    MAX_ENTRIES,
    MAX_FIELDS,
    MAX_VERSION,
    BadPack,
    Fault,
    Pack,
    SheetField,
)
from rules.packs.parsing import parse
from rules.packs.sheets import read_sheet

MAX_FAULTS: Final = 100

_TOP: Final = {
    "name": text(MAX_NAME),
    "version": text(MAX_VERSION) | int,
    "credit": text(MAX_TEXT),
    "about": text(MAX_TEXT),
    "rules": Literal["combined", "braces", "exchanges"],
    "control": bool,
    "house": dict[str, Any],
    "prices": dict[str, Any],
    **dict.fromkeys((*KINDS, "case"), Any),
}
_ARMAMENT: Final = (
    shapes_of(Armament)
    | {name: between(*bounds) for name, bounds in RANGES.items()}
    | {"length": Literal[(*LENGTHS, "none")], "vital": Literal[ATTRIBUTES]}
    | {"traits": tuple[Literal[TRAITS], ...]}  # type: ignore[valid-type]
)
_RESERVED: Final = frozenset(slug for slugs in names(Rules()).values() for slug in slugs)


def read_pack(content: bytes, base: Pack) -> Pack:
    """Its entries may name one another, and those of `base`."""
    return pack_from(parse(content), base)


def pack_from(data: Mapping[str, Any], base: Pack) -> Pack:
    pack, top = _heading(data)
    faults = [Fault("", key, cause) for key, cause in top.items()]
    for kind in KINDS:
        reader = _reader(kind, pack.over(base))
        faults += _read_entries(kind, _tables(data, kind, faults), reader, pack)
    rules = pack.over(base).as_rules()
    # Conditions may name one another, so the names are checked once all are read.
    for kind in ("condition", "ability", "item"):
        for entry in pack.entries(kind).values():
            found = unknown_names(entry.ability, rules).items()
            faults += [Fault(f"{kind} “{entry.name}”", *each) for each in found]
    pack.cases = _tables(data, "case", faults)
    if faults:
        more = [Fault("", "", f"There are {len(faults) - MAX_FAULTS} more faults.")]
        raise BadPack(*faults[:MAX_FAULTS], *(more if len(faults) > MAX_FAULTS else ()))
    return pack


def _heading(data: Mapping[str, Any]) -> tuple[Pack, Faults]:
    faults: Faults = {}
    values = {
        key: value for key, value in read_keys(data, _TOP, faults).items() if key not in (*KINDS, "case")
    }
    faults |= bad_text(values)
    if "version" in faults:
        faults["version"] = f'Give at most {MAX_VERSION} characters between quotes, such as "1.2".'
    values["name"] = " ".join(values.get("name", "").split())
    if not values["name"]:
        faults.setdefault("name", "A pack needs a name, above its first [heading].")
    values["version"] = str(values.get("version", "")).strip() or "1"
    values["house"] = _house(values.get("house", {}), faults)
    values["prices"] = _prices(values.get("prices", {}), faults)
    return Pack(**values), faults


def _house(data: Mapping[str, Any], faults: Faults) -> dict[str, Any]:
    found: Faults = {}
    settings = read_keys(data, shapes_of(House), found)
    faults |= {f"house.{key}": cause for key, cause in (found or house_faults(House(**settings))).items()}
    return {key: plain(value) for key, value in settings.items()}


def _prices(data: Mapping[str, Any], faults: Faults) -> dict[str, int]:
    found: Faults = {}
    prices = read_keys(data, shapes_of(Prices), found)
    faults |= {f"prices.{key}": cause for key, cause in found.items()}
    return prices


def _tables(data: Mapping[str, Any], kind: str, faults: list[Fault]) -> list[dict[str, Any]]:
    tables = data.get(kind, [])
    most = {"field": MAX_FIELDS, "case": MAX_CASES}.get(kind, MAX_ENTRIES)
    if not isinstance(tables, list) or not all(isinstance(table, dict) for table in tables):
        faults.append(Fault("", kind, f"Start each with [[{kind}]], in two pairs of brackets."))
    elif len(tables) > most:
        faults.append(Fault("", kind, f"A pack has at most {most:,} of these."))
    else:
        return tables
    return []


def _reader(kind: str, scope: Pack) -> Callable[[Mapping[str, Any]], Any]:
    return partial(read_sheet, kind, scope=scope) if kind in ("build", "foe") else partial(entry_from, kind)


def entry_from(kind: str, table: Mapping[str, Any]) -> Any:
    """A field or a catalog entry, from a table that has its slug. It may raise `Unreadable`."""
    readers: dict[str, Callable[[Mapping[str, Any]], Any]] = {
        "field": _field,
        "armament": _armament,
        "condition": read_condition,
        "ability": read_technique,
        "item": read_item,
    }
    return readers[kind](table)


def _read_entries(
    kind: str, tables: list[dict[str, Any]], reader: Callable[[Mapping[str, Any]], Any], pack: Pack
) -> Iterator[Fault]:
    entries = pack.entries(kind)
    for number, table in enumerate(tables, 1):
        faults = dict(bad_text(table))
        name, slug = named(table, faults)
        label = f"{kind} “{name}”" if "name" not in faults else f"{kind} number {number}"
        if slug in entries:
            faults["slug"] = f"Another {kind} has the slug “{slug}”. Give this one its own."
        elif slug in {"ability": TECHNIQUES, "field": _RESERVED}.get(kind, ()):
            faults["slug"] = f"The rules already use “{slug}”. Give this one a slug of its own."
        heading = {"name": "Unnamed" if "name" in faults else name, "slug": slug or "unnamed"}
        try:
            entry = reader(table | heading)
        except Unreadable as error:
            faults = error.faults | faults
            # A bare entry stands in, so that those which name this one are not faulted too.
            same = (
                {"kind": table["kind"]} if kind == "field" and "kind" in table.keys() - faults.keys() else {}
            )
            entry = reader({"name": "Unnamed", "slug": "unnamed"} | same)
            entry = replace(entry, **heading) if kind not in ("build", "foe") else entry
        entries.setdefault(slug, entry)
        yield from (Fault(label, key, cause) for key, cause in faults.items())


def _field(data: Mapping[str, Any]) -> SheetField:
    faults: Faults = {}
    values = read_keys(data, shapes_of(SheetField), faults)
    if values.get("kind") != "counter":
        faults |= {key: "Only a counter has this." for key in ("maximum", "refill") if key in values}
    if faults:
        raise Unreadable(faults)
    return SheetField(**values)


def _armament(data: Mapping[str, Any]) -> Armament:
    faults: Faults = {}
    values = read_keys(data, _ARMAMENT, faults)
    if values.get("length") == "none":
        values["length"] = ""
    armament = Armament(**values | {"traits": tuple(sorted(set(values.get("traits", ()))))})
    if faults := faults or armament_faults(armament):
        raise Unreadable(faults)
    return armament
