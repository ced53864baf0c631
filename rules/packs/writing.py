"""A pack as a file. The same pack always gives the same text, and defaults are left out."""

from collections.abc import Mapping
from typing import Any
from unicodedata import normalize

import tomlkit

from rules.abilities.reading import slug_of
from rules.packs.pack import KINDS, Pack


def write_tables(pack: Pack, tables: Mapping[str, list[dict[str, Any]]]) -> str:
    """A pack's heading and settings, and then these tables by kind."""
    top = {key: getattr(pack, key) for key in ("name", "version", "credit", "about", "rules", "control")}
    parts = [_lines({key: value for key, value in top.items() if value not in ("", None)})]
    for name, values in (("house", pack.house), ("prices", pack.prices)):
        parts += [f"[{name}]\n{_lines(dict(sorted(values.items())))}"] if values else []
    for kind in KINDS:
        for table in map(dict, tables.get(kind, ())):
            if table["slug"] == slug_of(normalize("NFC", table["name"])):
                del table["slug"]
            parts.append(f"[[{kind}]]\n{_lines(table)}")
    return "\n".join(parts)


def _lines(table: dict[str, Any]) -> str:
    return tomlkit.dumps({key: _inline(value, top=True) for key, value in table.items()})


def _inline(value: Any, *, top: bool = False) -> Any:
    """An entry reads best as one block, so its tables are inline, and a list of them has one a line."""
    if isinstance(value, dict):
        table = tomlkit.inline_table()
        table.update({key: _inline(each) for key, each in value.items()})
        return table
    if isinstance(value, list):
        array = tomlkit.array()
        array.extend(map(_inline, value))
        return array.multiline(top and len(value) > 1 and isinstance(value[0], dict))
    return normalize("NFC", value) if isinstance(value, str) else value  # As it will be read.
