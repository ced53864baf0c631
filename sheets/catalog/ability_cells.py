"""An ability in one cell, as JSON with the keys of a case: {"action": "small", "effects": [{"heal": 2}]}."""

import json
from collections.abc import Callable
from typing import Any, Final

import msgspec

from rules.abilities.reading import Unreadable, written
from rules.core.ability import Ability, Item
from sheets.catalog.cells import quoted

MAX_LENGTH: Final = 20_000
_CURLY: Final = str.maketrans("“”„\u00a0", '""" ')


def read_ability(reader: Callable[[object], Any], text: str) -> Any:
    """What goes in the `ability` column of the entries that `reader` reads."""
    if len(text) > MAX_LENGTH:
        raise ValueError(f"An ability is at most {MAX_LENGTH:,} characters.")
    data = _parsed(text if '"' in text else text.translate(_CURLY))  # A spreadsheet curls what is typed.
    if not isinstance(data, dict):
        raise ValueError(f'{quoted(text)} is not an ability, such as {{"effects": [{{"heal": 2}}]}}.')
    for key in data.keys() - Ability.__struct_fields__:
        raise ValueError(f"{quoted(key)} is not a key of an ability.")
    try:
        ability = reader({**data, "name": "Entry"}).ability
    except Unreadable as error:
        raise ValueError(str(error)[:500]) from None
    return msgspec.json.decode(msgspec.json.encode(ability))


def _parsed(text: str) -> object:
    try:
        return msgspec.json.decode(text)
    except (msgspec.DecodeError, RecursionError, UnicodeError):
        return None


def ability_text(stored: Any) -> str:
    if stored is None:
        return ""
    data = written(Item(slug="", name="", ability=msgspec.convert(stored, Ability)))
    return json.dumps(data, ensure_ascii=False)
