"""From an uploaded file to plain values, within limits, or a reason why not."""

import json
import math
import re
from typing import Any, Final, TypeVar

import msgspec
from django.core.exceptions import NON_FIELD_ERRORS, ValidationError
from django.db.models import Model

from encounters.store import formats
from rules.decoding import NotText, decode

MAX_MEGABYTES: Final = 30
MAX_DEPTH: Final = 32
MAX_VALUES: Final = 3_000_000
MAX_NUMBER: Final = 2**31 - 1
NEWER: Final = "A newer Standfast made this file, in a format that this one cannot read. Upgrade it first."
_UNSTORABLE: Final = re.compile("[\0\ud800-\udfff]")
_TOO_DEEP: Final = f"It is nested more than {MAX_DEPTH} levels deep."
_OTHER: Final = {
    "character": "This is a character’s file. Import it from a campaign’s Party page.",
    "campaign": "This is a whole campaign’s file. Import it from My campaigns.",
}

T = TypeVar("T")


class Unreadable(Exception):
    """Why a file cannot be imported, in words for whoever sent it."""


def read_document(content: bytes, kind: str, shape: type[T], scale: int = 1) -> T:
    data = _parse(content, scale)
    found = data.get("standfast") if isinstance(data, dict) else None
    if found != kind:
        raise Unreadable(_OTHER.get(str(found), f"This is not a {kind} exported from Standfast."))
    version = data.get("version")
    if type(version) not in (int, float) or version < 1:
        raise Unreadable("Its “version” must be a whole number, from 1.")
    if version > formats.current():
        raise Unreadable(NEWER)
    data = _checked(data, 0)
    try:
        data = formats.upgraded_file(data, int(version))
    except (LookupError, TypeError, ValueError, AttributeError):
        raise Unreadable(f"It is not laid out as a file of version {version} is.") from None
    document: T = convert(data, shape, "The file")
    return document


def read_journal(content: bytes, name: str, shape: type[T]) -> T:
    """A run of entries under "journal", with the "version" of their events."""
    data = _checked(_parse(content), 0)
    try:
        for step in formats.since(data["version"]):
            for entry in data["journal"]:
                entry["events"] = list(map(step.event, entry["events"]))
    except (LookupError, TypeError, ValueError, AttributeError):
        raise Unreadable(f"{name} is not laid out as a journal is.") from None
    journal: T = convert(data, shape, name)
    return journal


def excess(content: bytes, scale: int = 1) -> str:
    """How a file is too large, if it is."""
    if len(content) > scale * MAX_MEGABYTES * 2**20:
        return f"The file is over {scale * MAX_MEGABYTES} MB."
    # Counted before parsing: a small file of tiny values takes a great deal of memory.
    if sum(map(content.count, b",[{")) > scale * MAX_VALUES:
        return f"The file holds more than {scale * MAX_VALUES:,} values."
    return ""


def _parse(content: bytes, scale: int = 1) -> Any:
    if too_large := excess(content, scale):
        raise Unreadable(too_large)
    try:
        return json.loads(decode(content).text, object_pairs_hook=_unrepeated)
    except json.JSONDecodeError as error:
        raise Unreadable(
            f"This is not JSON: {error.msg}, at line {error.lineno}, column {error.colno}."
        ) from None
    except NotText:
        raise Unreadable("This is not a text file. Pick the .json file that Standfast exported.") from None
    except RecursionError:
        raise Unreadable(_TOO_DEEP) from None
    except ValueError:
        raise Unreadable("It holds a number with thousands of digits.") from None


def _unrepeated(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    values = dict(pairs)
    if len(values) < len(pairs):
        seen: set[str] = set()
        for key, _ in pairs:
            if key in seen:
                raise Unreadable(f"The key {key[:40]!a} is given twice in one object.")
            seen.add(key)
    return values


def _checked(value: Any, depth: int) -> Any:
    """Refuse what a database cannot hold. Some programs save 2 as 2.0, so that is 2 again."""
    if isinstance(value, str):
        if _UNSTORABLE.search(value):
            raise Unreadable(f"The text {value[:40]!a} holds a NUL or half of a character.")
    elif isinstance(value, int | float):
        if not abs(value) <= MAX_NUMBER or math.isnan(value):
            raise Unreadable(f"The number {str(value)[:24]} is out of range.")
        return int(value) if isinstance(value, float) and value.is_integer() else value
    elif value is not None:
        if depth >= MAX_DEPTH:
            raise Unreadable(_TOO_DEEP)
        if isinstance(value, list):
            return [_checked(item, depth + 1) for item in value]
        return {_checked(key, depth): _checked(item, depth + 1) for key, item in value.items()}
    return value


def convert(data: object, shape: Any, what: str) -> Any:
    try:
        return msgspec.convert(data, shape, str_keys=True)
    except msgspec.ValidationError as error:
        raise Unreadable(f"{what} is not as expected: {str(error)[:300]}.") from None


def validate(row: Model, what: str) -> None:
    """Hold a row to the limits that its forms keep. Its links are ours, so are not looked up."""
    links = [field.name for field in row._meta.concrete_fields if field.is_relation]
    try:
        row.clean_fields(exclude=links)
        row.clean()
    except ValidationError as error:
        field, reasons = next(iter(error.message_dict.items()))
        where = "" if field == NON_FIELD_ERRORS else f", {field}"
        raise Unreadable(f"{what}{where}: {reasons[0][:200]}") from None
