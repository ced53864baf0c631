"""Each kind of entry as the plain table that a file holds."""

from typing import Any, Final

from msgspec.structs import asdict

from rules.abilities.reading import written
from rules.core.catalog import Armament
from rules.packs.keys import plain
from rules.packs.pack import Entry, Sheet, SheetField
from rules.packs.sheets import written_sheet

_USUAL: Final = Armament(slug="", name="")


def table_of(kind: str, entry: Entry) -> dict[str, Any]:
    """The table that reads as this entry."""
    if isinstance(entry, Sheet):
        return written_sheet(kind, entry)
    if isinstance(entry, SheetField):
        usual = SheetField(name="")
        return {key: value for key, value in asdict(entry).items() if value != getattr(usual, key)}
    if isinstance(entry, Armament):
        values = {key: plain(value) for key, value in asdict(entry).items() if value != getattr(_USUAL, key)}
        values |= {"traits": sorted(set(entry.traits))} if entry.traits else {}
        return {"name": entry.name} | values | ({} if entry.length else {"length": "none"})
    return {key: value for key, value in written(entry).items() if (key, value) != ("targets", {})}
