"""Reading a table key by key, so that every fault is reported beside its own key."""

import difflib
import re
from collections.abc import Collection, Iterator, Mapping
from functools import cache
from typing import Annotated, Any, Final

import msgspec
from msgspec import Meta, Struct, inspect

from rules.abilities.reading import slug_of, wanted
from rules.core.limits import MAX_NAME

Faults = dict[str, str]

_UNPRINTABLE: Final = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f\ufffe\uffff]")
_PROSE: Final = (
    "text",
    "notes",
    "inventory",
    "look",
    "background",
    "ideals",
    "bonds",
    "texts",
    "about",
    "credit",
)
_SLUG: Final = re.compile(r"[^\W_]+(-[^\W_]+)*")
MAX_SLUG: Final = 80


def between(low: int, high: int) -> Any:
    return Annotated[int, Meta(ge=low, le=high)]


def text(most: int) -> Any:
    return Annotated[str, Meta(max_length=most)]


@cache
def shapes_of(struct: type[Struct]) -> dict[str, Any]:
    return {field.name: field.type for field in msgspec.structs.fields(struct)}


def plain(value: object) -> Any:
    """As JSON would hold it: lists in place of tuples, and dicts in place of structs."""
    return msgspec.json.decode(msgspec.json.encode(value))


def unknown(noun: str, word: str, known: Collection[str]) -> str:
    near = difflib.get_close_matches(word[:MAX_SLUG], list(known)[:500], 1, 0.75)
    return f"There is no {noun} “{word[:40]}”." + (f" Did you mean “{near[0]}”?" if near else "")


def read_keys(data: Mapping[str, Any], shapes: Mapping[str, Any], faults: Faults) -> dict[str, Any]:
    """The values that have their key's shape."""
    values = {}
    for key, value in data.items():
        if key not in shapes:
            faults[key[:40]] = unknown("key", key, shapes) if len(faults) < 20 else "There is no such key."
            continue
        try:
            values[key] = msgspec.convert(value, shapes[key])
        except msgspec.ValidationError:
            faults[key] = f"Give {_wanted(inspect.type_info(shapes[key]))}."
    return values


def _wanted(info: inspect.Type) -> str:
    match info:
        case inspect.UnionType(types=types):
            return ", or ".join(filter(None, map(_wanted, types)))
        case inspect.DictType(value_type=value):
            return f"a table in which each value is {_wanted(value)}" if _wanted(value) else "a table"
        case inspect.ListType() | inspect.VarTupleType():
            most = f" of at most {info.max_length}" if info.max_length else ""
            return f"a list{most} in which each is {_wanted(info.item_type)}"
        case inspect.TupleType(item_types=items):
            return f"a list of {len(items)} in which each is {_wanted(items[0])}"
        case inspect.StructType(fields=fields):
            return "a table with " + " and ".join(f"{f.name} ({_wanted(f.type)})" for f in fields)
    return wanted(info)


def bad_text(value: object, path: str = "") -> Iterator[tuple[str, str]]:
    """Text that could not be stored, or that has a line break where one line is wanted."""
    if isinstance(value, dict | list):
        for key, each in value.items() if isinstance(value, dict) else enumerate(value):
            if _UNPRINTABLE.search(str(key)):
                yield path, "A key has an invisible character."
            else:
                yield from bad_text(each, f"{path}.{str(key)[:40]}".lstrip("."))
    elif isinstance(value, str):
        if found := _UNPRINTABLE.search(value):
            yield path, f"Remove the invisible character U+{ord(found[0]):04X}."
        elif re.search("[\t\r\n]", value) and not path.startswith((*_PROSE, "pitch", "effects")):
            yield path, "Keep this to one line, without tabs."


def named(data: Mapping[str, Any], faults: Faults) -> tuple[str, str]:
    """An entry's name and slug. Without a slug of its own it has one made from the name."""
    name, slug = data.get("name"), data.get("slug")
    name = " ".join(name.split()) if isinstance(name, str) else ""
    if not 0 < len(name) <= MAX_NAME:
        faults["name"] = f"Give a name of 1 to {MAX_NAME} characters."
    elif slug is None and not slug_of(name):
        faults["slug"] = "The name has no letter or digit, so give a slug too."
    if slug is None:
        return name, slug_of(name)[:MAX_SLUG].strip("-")
    if not (
        isinstance(slug, str) and len(slug) <= MAX_SLUG and _SLUG.fullmatch(slug) and slug == slug.lower()
    ):
        faults["slug"] = f"Use at most {MAX_SLUG} small letters, digits and single hyphens."
        return name, ""
    return name, slug
