"""Events, put into words for one sight."""

from collections.abc import Iterable

from msgspec import Struct

from encounters.read import Logged
from encounters.visibility.sight import Sight
from rules.core.events import Die, Event, Name, Outcome, Part, Secret


class Named(Struct, frozen=True):
    text: str


SeenPart = str | Named | Die | Outcome


class Line(Struct, frozen=True):
    rule: str
    kind: str
    parts: tuple[SeenPart, ...]


def seen_parts(sight: Sight, parts: Iterable[Part]) -> tuple[SeenPart, ...]:
    seen: list[SeenPart] = []
    for part in parts:
        if isinstance(part, Name):
            seen.append(Named(sight.name(part.fighter)))
        elif isinstance(part, Secret):
            seen.append(part.text if all(map(sight.knows, part.owners)) else part.otherwise)
        else:
            seen.append(part)
    return tuple(part for part in seen if part != "")


def seen_lines(sight: Sight, events: Iterable[Event]) -> tuple[Line, ...]:
    """A line that is only about the hidden is left out, and so is a nameless one that follows it."""
    lines = []
    visible = True
    for event in events:
        if named := [part.fighter for part in event.parts if isinstance(part, Name)]:
            visible = any(map(sight.sees, named))
        if (visible or (event.kind and not named)) and (not event.owner or sight.knows(event.owner)):
            lines.append(Line(event.rule, event.kind, seen_parts(sight, event.parts)))
    return tuple(lines)


def seen_log(sight: Sight, log: list[Logged]) -> list[Logged]:
    """Players are not shown the preparation: it names foes whom the Guide thought better of."""
    begun = (index for index, entry in enumerate(log) if entry.label == "Begin" and not entry.undone)
    return log if sight.guide else log[max(begun, default=0) :]


def _plain(part: SeenPart) -> str:
    if isinstance(part, Die):
        notes = "".join(f", {note}" for note in (part.score, "dropped" if part.discarded else "") if note)
        return f"(d{part.sides}: {part.face}{notes})"
    return part if isinstance(part, str) else part.text if isinstance(part, Named) else part.word


def plain(parts: Iterable[SeenPart]) -> str:
    """Bare text, not escaped for anything."""
    return "".join(map(_plain, parts))
