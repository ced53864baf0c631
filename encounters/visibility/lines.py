"""Events, put into words for one sight."""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import Final

from msgspec import Struct

from encounters.read import JournalEntry
from encounters.visibility.sight import Sight
from rules.core.events import Die, Event, Name, Outcome, Part, Secret
from sheets.text import isolate

_SHOWN_AS: Final = {"begin": "round", "discovery": ""}  # A screen draws these kinds like others.


class Named(Struct, frozen=True):
    text: str
    fighter: str = ""  # Empty if the viewer cannot see them.


SeenPart = str | Named | Die | Outcome


class Line(Struct, frozen=True):
    rule: str
    kind: str
    parts: tuple[SeenPart, ...]


class SeenEntry(Struct, frozen=True, eq=False):
    """One step of the log. It is compared by identity, so that its markup is found again quickly."""

    id: int
    undone: bool
    lines: tuple[Line, ...]

    __hash__ = object.__hash__


def seen_parts(sight: Sight, parts: Iterable[Part]) -> tuple[SeenPart, ...]:
    seen: list[SeenPart] = []
    for part in parts:
        if isinstance(part, Name):
            seen.append(Named(sight.name(part.fighter), part.fighter if sight.sees(part.fighter) else ""))
        elif isinstance(part, Secret):
            allowed = sight.recognises if part.outward else sight.knows
            seen.append(part.text if all(map(allowed, part.owners)) else part.otherwise)
        else:
            seen.append(part)
    return tuple(part for part in seen if part != "")


def seen_lines(sight: Sight, events: Iterable[Event], *, undone: bool = False) -> tuple[Line, ...]:
    """A line that is only about the hidden is left out, and so is a nameless one that follows it."""
    past = sight.in_log.of_undone if undone else sight.in_log
    lines = []
    visible = True
    for event in (event for event in events if event.parts):
        sight = past.without(event.unseen)
        kind = _SHOWN_AS.get(event.kind, event.kind)
        if named := [part.fighter for part in event.parts if isinstance(part, Name)]:
            visible = any(map(sight.sees, named))
        if (visible or (kind and not named)) and (not event.owner or sight.knows(event.owner)):
            lines.append(Line(event.rule, kind, seen_parts(sight, event.parts)))
    return tuple(lines)


def seen_log(sight: Sight, log: list[JournalEntry]) -> list[JournalEntry]:
    """Players are not shown the preparation: it names foes whom the Guide thought better of."""
    if sight.guide:
        return log
    begun = (
        index
        for index, entry in enumerate(log)
        if not entry.undone and any(event.kind == "begin" for event in entry.events)
    )
    return log[max(begun, default=0) :]


@lru_cache(maxsize=1024)
def _entry(sight: Sight, key: int, undone: bool, events: tuple[Event, ...]) -> SeenEntry:
    return SeenEntry(key, undone, seen_lines(sight, events, undone=undone))


def seen_entry(sight: Sight, entry: JournalEntry) -> SeenEntry:
    return _entry(sight.in_log, entry.id, entry.undone, tuple(entry.events))


def newest_first(sight: Sight, log: list[JournalEntry]) -> Iterator[SeenEntry]:
    """The entries of which this sight is shown something."""
    entries = (seen_entry(sight, entry) for entry in reversed(seen_log(sight, log)))
    return (entry for entry in entries if entry.lines)


def _plain(part: SeenPart) -> str:
    if isinstance(part, Die):
        notes = "".join(f", {note}" for note in (part.score, "dropped" if part.discarded else "") if note)
        return f"(d{part.sides}: {part.face}{notes})"
    return part if isinstance(part, str) else part.text if isinstance(part, Named) else part.word


def plain(parts: Iterable[SeenPart]) -> str:
    """Bare text, not escaped for anything. Right-to-left names are fenced in."""
    return "".join(isolate(_plain(part)) for part in parts)
