"""Catalog entries from plain dicts, as in cases, packs and the editor, and back again."""

import re
from collections.abc import Mapping
from functools import cache
from typing import Any, Final, TypeVar

import msgspec
from msgspec import inspect
from msgspec.structs import FieldInfo, fields, replace

from rules.abilities.faults import condition_faults, item_faults, technique_faults, unknown_names
from rules.abilities.stored import ability_of
from rules.core.ability import MAX_COST, MAX_EFFECTS, Ability, ConditionEntry, Item, Part
from rules.core.catalog import Technique
from rules.core.effects import EFFECTS, Effect, Next, Sway
from rules.core.house import Rules
from rules.core.limits import MAX_COIN, MAX_NAME, MAX_TEXT

P = TypeVar("P", bound=Part)
Faults = dict[str, str]

ABILITY_KEYS: Final = Ability.__struct_fields__
CONDITION_KEYS: Final = ("when", "effects", "passive")
ITEM_KEYS: Final = ("action", "targets", "resist", "effects", "passive")

_type_info: Final = cache(inspect.type_info)  # The shipped packs are read at every start.


class Unreadable(ValueError):
    """An entry with faults. Each is under the path of its key, such as "effects.0.harm"."""

    def __init__(self, faults: Faults) -> None:
        super().__init__(" ".join(f"{path}: {cause}" for path, cause in faults.items()))
        self.faults = faults


class _Heading(Part, frozen=True, kw_only=True):
    name: str
    slug: str = ""
    text: str = ""
    guide_only: bool = False


class _ConditionHeading(_Heading, frozen=True, kw_only=True):
    lasting: bool = False


class _ItemHeading(_Heading, frozen=True, kw_only=True):
    price: int = 0
    kept: bool = False


def slug_of(name: str) -> str:
    return "-".join(re.findall(r"[^\W_]+", re.sub("['’]", "", name.lower())))


def read_technique(data: object, rules: Rules | None = None) -> Technique:
    """An ability. With `rules`, the conditions, skills and counters that it names must be among theirs."""
    heading, ability, faults = _entry(_Heading, ABILITY_KEYS, data)
    if ability.when == "roll" and not ability.roll:
        rolls = (effect.next.roll for effect in ability.effects if isinstance(effect, Next))
        ability = replace(ability, roll=next(filter(None, rolls), ""))
    _check(faults or technique_faults(ability), ability, rules)
    return Technique(**heading, ability=ability)


def read_condition(data: object, rules: Rules | None = None) -> ConditionEntry:
    heading, ability, faults = _entry(_ConditionHeading, CONDITION_KEYS, data)
    _check(faults or condition_faults(heading["slug"], ability), ability, rules)
    return ConditionEntry(**heading, ability=ability)


def read_item(data: object, rules: Rules | None = None) -> Item:
    heading, ability, faults = _entry(_ItemHeading, ITEM_KEYS, data)
    if not 0 <= heading.get("price", 0) <= MAX_COIN:
        faults["price"] = f"Give a whole number from 0 to {MAX_COIN}."
    _check(faults or item_faults(heading["slug"], ability), ability, rules)
    return Item(**heading, ability=ability)


def written(entry: Technique | ConditionEntry | Item) -> dict[str, Any]:
    """The dict that reads as this entry. Defaults are left out."""
    ability = ability_of(entry) if isinstance(entry, Technique) else entry.ability
    names = ("name", "slug", "text", "guide_only", "lasting", "price", "kept")
    data: dict[str, Any] = msgspec.json.decode(msgspec.json.encode(ability))
    if "cost" in data:
        data["cost"] = dict(data["cost"])
    for effect in data.get("effects", ()):
        del effect["effect"]
    return {name: value for name in names if (value := getattr(entry, name, None))} | data


def _check(faults: Faults, ability: Ability, rules: Rules | None) -> None:
    if faults := faults or (unknown_names(ability, rules) if rules else {}):
        raise Unreadable(faults)


def _entry(
    kind: type[_Heading], keys: tuple[str, ...], data: object
) -> tuple[dict[str, Any], Ability, Faults]:
    if not isinstance(data, Mapping):
        raise Unreadable({"name": "An entry is a table of keys, with a name."})
    faults: Faults = {}
    head = _part(kind, {key: value for key, value in data.items() if key not in keys}, "", faults)
    ability = _part(Ability, {key: value for key, value in data.items() if key in keys}, "", faults)
    heading = msgspec.structs.asdict(head) if head else {}
    if head:
        name = heading["name"] = " ".join(head.name.split())
        heading["slug"] = head.slug or slug_of(name)
        if not 0 < len(name) <= MAX_NAME or not heading["slug"]:
            faults["name"] = f"A name needs from 1 to {MAX_NAME} characters, with a letter or a digit."
        if len(head.text) > MAX_TEXT:
            faults["text"] = f"Use at most {MAX_TEXT} characters."
    return heading, ability or Ability(), faults


@cache
def _fields(kind: type[Part]) -> dict[str, FieldInfo]:
    return {field.name: field for field in fields(kind)}


def _part(kind: type[P], data: object, path: str, faults: Faults) -> P | None:
    """It is read key by key, so that every fault is reported, and each beside its own key."""
    if not isinstance(data, Mapping):
        faults[path.rstrip(".")] = "Give a table of keys."
        return None
    known, before, values = _fields(kind), len(faults), {}
    for key, value in data.items():
        if key in known:
            values[key] = _value(key, known[key].type, value, path + key, faults)
        else:
            faults[f"{path}{str(key)[:40]}"] = "There is no such key here."
    faults |= {path + name: "This is needed." for name, f in known.items() if f.required and name not in data}
    return kind(**values) if len(faults) == before else None


def _value(key: str, shape: Any, value: object, path: str, faults: Faults) -> Any:
    if key == "effects":
        return _effects(value, faults)
    if key == "cost":
        return _cost(value, faults)
    info = _type_info(shape)
    choices = info.types if isinstance(info, inspect.UnionType) else (info,)
    if isinstance(choices[0], inspect.StructType) and issubclass(choices[0].cls, Part):
        return _part(choices[0].cls, value, f"{path}.", faults)
    if isinstance(value, str) and re.search("[\0\ud800-\udfff]", value):
        faults[path] = "That text has a character that cannot be stored."
        return None
    try:
        return msgspec.convert(
            int(value) if isinstance(value, float) and value.is_integer() else value, shape
        )
    except msgspec.ValidationError:
        faults[path] = f"Give {', or '.join(filter(None, map(wanted, choices)))}."
        return None


def wanted(info: inspect.Type) -> str:
    match info:
        case inspect.IntType(ge=int(low), le=int(high)):
            return f"a whole number from {low} to {high}"
        case inspect.IntType():
            return "a whole number"
        case inspect.LiteralType(values=values):
            return ("one of " if len(values) > 1 else "") + ", ".join(map(str, values))
        case inspect.StrType(min_length=low, max_length=high):
            return f"text of {f'{low} to' if low else 'at most'} {high} characters" if high else "text"
        case inspect.BoolType():
            return "true or false"
        case inspect.VarTupleType(max_length=high):
            return f"a list of at most {high} names"
    return ""


def _cost(data: object, faults: Faults) -> tuple[tuple[str, int], ...]:
    if not isinstance(data, Mapping) or len(data) > MAX_EFFECTS:
        faults["cost"] = f"Give an amount for each of at most {MAX_EFFECTS} pools, such as stamina = 1."
        return ()
    for pool, amount in data.items():
        if type(amount) is not int or not 0 <= amount <= MAX_COST:
            faults[f"cost.{str(pool)[:40]}"] = f"Give a whole number from 0 to {MAX_COST}."
    return tuple((str(pool)[:100], amount) for pool, amount in data.items() if amount)


def _effects(data: object, faults: Faults) -> tuple[Effect | None, ...]:
    if not isinstance(data, list | tuple) or len(data) > MAX_EFFECTS:
        faults["effects"] = f"Give a list of at most {MAX_EFFECTS} effects."
        return ()
    return tuple(_effect(each, f"effects.{index}", faults) for index, each in enumerate(data))


def _effect(data: object, path: str, faults: Faults) -> Effect | None:
    keys = [key for key in EFFECTS if key in data] if isinstance(data, Mapping) else []
    if len(keys) != 1 or not isinstance(data, Mapping):
        faults[path] = f"An effect has exactly one of these keys: {', '.join(EFFECTS)}."
        return None
    key, value = keys[0], data[keys[0]]
    if key == "next" and (value is True or isinstance(value, str)):  # Its parts are written beside it.
        sway = {name: data[name] for name in Sway.__struct_fields__ if name in data}
        rest = {name: each for name, each in data.items() if name not in sway}
        data = rest | {key: sway if value is True else {"roll": value} | sway}
    elif EFFECTS[key].halves or key == "push":
        data = {**data, key: int(value)} if re.fullmatch(r" *-?[0-9]{1,9} *", str(value)) else data
    return _part(EFFECTS[key], data, f"{path}.", faults)
