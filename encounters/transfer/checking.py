"""Whether records from a file are ones that play could have stored. Each check raises `Unreadable`."""

import re
from collections.abc import Iterator
from functools import cache
from typing import Annotated, Any, Final

import msgspec
from django.core.exceptions import ValidationError
from msgspec import Meta

from encounters.store import formats
from encounters.store.formats import Records
from encounters.store.records import table_from, table_records
from encounters.store.stash import KINDS as STASH_KINDS
from encounters.transfer.documents import StrictStruct
from encounters.transfer.reading import NEWER, Unreadable, convert, validate
from rules.commands.advancement import change_fault
from rules.commands.sheet import MAX_EXPERIENCE, MAX_TECHNIQUES
from rules.core import catalog
from rules.core.fighter import Carry, Condition, Fighter, Passing
from rules.core.limits import (
    MAX_AMMO,
    MAX_ARMAMENTS,
    MAX_CONDITIONS,
    MAX_COUNTER,
    MAX_ITEMS,
    MAX_QUANTITY,
    MAX_RANK,
    MAX_SKILL,
    MAX_STASH,
)
from rules.core.prices import MAX_CHANGES, Change
from rules.core.scene import FARTHEST
from rules.core.table import Rules, Table
from rules.engine import standing_orders
from sheets.models import Armament, Character
from sheets.models.gear import GEAR_BY_PATH
from sheets.models.records import fighter_records

MAX_STEPS: Final = 1000
_COUNTERS: Final = ("ticket", "serial", "began", "round")
_BLANK: Final = Fighter(id="", name="")
_SHEET: Final = fighter_records(_BLANK)
_TABLE: Final = table_records(Table(phase="prepared"))

Slug = Annotated[str, Meta(pattern=r"\A[a-z0-9-]{1,90}\Z")]
Count = Annotated[int, Meta(ge=0, le=MAX_AMMO)]


class _Carried(StrictStruct, kw_only=True):
    key: Slug
    armament: Slug
    carry: Carry
    load_left: Count
    ammo: Count


class _Known(StrictStruct, kw_only=True):
    rank: Annotated[int, Meta(ge=1, le=MAX_RANK)]
    spent: Count


class _Owned(StrictStruct, kw_only=True):
    quantity: Annotated[int, Meta(ge=1, le=MAX_QUANTITY)]
    worn: bool


class _Gauge(StrictStruct, kw_only=True):
    spent: Annotated[int, Meta(ge=0, le=MAX_COUNTER)]
    maximum: Annotated[int, Meta(ge=0, le=MAX_COUNTER)] | None


_SHAPES: Final[dict[str, Any]] = {
    "carried": Annotated[list[Slug], Meta(max_length=MAX_ARMAMENTS)],
    "known": Annotated[list[Slug], Meta(max_length=MAX_TECHNIQUES)],
    "carried/": _Carried | None,
    "known/": _Known | None,
    "owned": Annotated[list[Slug], Meta(max_length=MAX_ITEMS)],
    "owned/": _Owned | None,
    "skills": Annotated[dict[Slug, Annotated[int, Meta(ge=0, le=MAX_SKILL)]], Meta(max_length=1000)],
    "counters": Annotated[dict[Slug, _Gauge], Meta(max_length=1000)],
    "conditions": Annotated[list[Condition], Meta(max_length=MAX_CONDITIONS * 2)],
    "orders": Annotated[dict[str, str], Meta(max_length=1000)],
    "experience": Annotated[int, Meta(ge=0, le=MAX_EXPERIENCE)],
    "experience_spent": Annotated[int, Meta(ge=0, le=MAX_EXPERIENCE)],
    "request": Annotated[list[Change], Meta(max_length=MAX_CHANGES)],
    "spent_guard": Annotated[int, Meta(ge=-999, le=999)],
}


def upgraded(records: Records, version: object, what: str, *, whole_sheet: bool = False) -> Records:
    if type(version) is not int or version < 1:
        raise Unreadable(f"{what} needs a “version”: a whole number, from 1.")
    if version > formats.current():
        raise Unreadable(NEWER)
    return formats.upgraded(records, version, whole_sheet=whole_sheet)


def whole_sheet(stored: Records, what: str) -> Records:
    """A sheet's records, up to date and without their version."""
    records = {path: value for path, value in stored.items() if path != "version"}
    records = upgraded(records, stored.get("version"), what, whole_sheet=True)
    check_sheet(records, what)
    for path in _SHEET.keys() - records.keys():
        raise Unreadable(f"{what} lacks “{path}”.")
    check_gear({}, records, what)
    return records


def check_sheet(records: Records, what: str) -> None:
    """Any of a sheet's records, as for one side of a change."""
    for path, value in records.items():
        kind, slash, name = path.partition("/")
        where = f"{what}, “{path[:60]}”,"
        if kind + slash in _SHAPES:
            convert(value, _SHAPES[kind + slash], where)
        elif path in _SHEET:
            _check_column(path, value, where)
        else:
            raise Unreadable(f"{where} is no part of a sheet.")
        if kind == "carried" and slash and value and value["key"] != name:
            raise Unreadable(f"{where} has another “key” inside.")
    for fault in filter(None, map(change_fault, msgspec.convert(records.get("request", []), list[Change]))):
        raise Unreadable(f"{what} has a request that makes no sense. {fault}")
    for key, choice in records.get("orders", {}).items():
        if choice not in _choices().get(key, (choice,)):
            raise Unreadable(f"{what} has a standing order for “{key}” that is not one of its choices.")


def _check_column(name: str, value: object, where: str) -> None:
    usual = _SHEET[name]
    convert(value, int | None if usual is None else type(usual), where)
    try:
        Character._meta.get_field(name).clean(value, None)  # type: ignore[union-attr]
    except ValidationError as error:
        raise Unreadable(f"{where} is wrong: {error.messages[0][:200]}") from None


@cache
def _choices() -> dict[str, list[str]]:
    orders = standing_orders(Table(fighters={"": _BLANK}), "")
    return {order.key: [word for word, _ in order.choices] for order in orders}


def check_gear(old: Records, new: Records, what: str) -> None:
    """After a change from `old` to `new`, the gear that is listed must be just the gear that is described."""
    for kind in GEAR_BY_PATH:
        before, after = set(old.get(kind, ())), set(new.get(kind, ()))
        given = {path[len(kind) + 1 :]: v for path, v in new.items() if path.startswith(f"{kind}/")}
        added = {key for key, value in given.items() if value and not old.get(f"{kind}/{key}")}
        removed = {key for key, value in given.items() if not value}
        if (added, removed) != (after - before, before - after) or len(after) < len(new.get(kind, ())):
            raise Unreadable(f"{what} has a “{kind}” list that does not match its “{kind}/” records.")


def check_table(records: Records, what: str) -> None:
    """Any of a table's records. Whether they make sense together is for `dry_run`."""
    for path, value in records.items():
        where = f"{what}, “{path[:60]}”,"
        if re.fullmatch("passing/-?[0-9]{1,19}", path):
            passing = convert(value, Passing | None, where)
            if passing and not 0 <= passing.restrained <= 3:
                raise Unreadable(f"{where} is Restrained at a level that does not exist.")
        elif path not in _TABLE:
            raise Unreadable(f"{where} is no part of a table.")
        elif path == "stash":
            _check_stash(value, where)
            continue
        elif path == "cast":
            convert(value, list[str], where)
        if any(abs(number) > 2 * FARTHEST for number in _amounts(value, path)):
            raise Unreadable(f"{where} holds a number that is out of range.")
    try:
        table = table_from(records, Rules(), ())
    except msgspec.ValidationError as error:
        raise Unreadable(f"{what} is not as expected: {str(error)[:300]}.") from None
    if len(table.stack) > MAX_STEPS:
        raise Unreadable(f"{what} has more than {MAX_STEPS} steps under way.")
    for armament in set(_armaments(table.stack)):
        validate(Armament.from_rules(armament), f"{what} has an attack with “{armament.name[:60]}”")


def _check_stash(stash: object, where: str) -> None:
    if (records := convert(stash, Records | None, where)) is None:
        return
    lists = [kind.path for kind in STASH_KINDS]
    if {path for path in records if path.partition("/")[0] not in lists or "/" not in path} != {
        "coin",
        *lists,
    }:
        raise Unreadable(f"{where} must have just its coin, items and armaments.")
    for path in lists:
        convert(records[path], Annotated[list[Slug], Meta(max_length=MAX_STASH)], where)
    check_sheet({path: value for path, value in records.items() if path not in lists}, where.rstrip(","))
    check_gear({}, records, where.rstrip(","))


def _armaments(value: object) -> Iterator[catalog.Armament]:
    """An attack under way holds its own copy, which the catalog's checks never meet."""
    if isinstance(value, catalog.Armament):
        yield value
    elif isinstance(value, msgspec.Struct):
        yield from _armaments(msgspec.structs.astuple(value))
    elif isinstance(value, list | tuple):
        for item in value:
            yield from _armaments(item)


def _amounts(value: object, key: str) -> Iterator[float]:
    """Every number that play might count dice or steps by."""
    if isinstance(value, dict):
        for name, item in value.items():
            yield from _amounts(item, name)
    elif isinstance(value, list):
        for item in value:
            yield from _amounts(item, key)
    elif isinstance(value, int | float) and key not in _COUNTERS:
        yield value
