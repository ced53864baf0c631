"""Reading an encounter's journal. No query here grows with its length."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from datetime import datetime
from typing import Final, Self

from encounters.models import Encounter, Entry
from rules.codec import events_from
from rules.core.events import Event

RECENT: Final = 40


@dataclass(frozen=True, slots=True)
class JournalEntry:
    """A journal entry as it is read: its events, without its changes."""

    id: int
    label: str  # It names no fighter.
    events: list[Event]
    undone: bool
    member_id: int | None
    at: datetime
    rolled: bool = False

    @classmethod
    def of(cls, entry: Entry, events: list[Event] | None = None) -> Self:
        undone = entry.status in (Entry.Status.UNDONE, Entry.Status.DROPPED)
        events = events_from(entry.events) if events is None else events
        return cls(entry.pk, entry.label, events, undone, entry.member_id, entry.at, entry.rolled)


@dataclass(frozen=True, slots=True)
class Journal:
    """An encounter's recent entries, and those that Undo and Redo would act on."""

    log: list[JournalEntry]
    undo: JournalEntry | None
    redo: JournalEntry | None

    @classmethod
    def read(cls, encounter_id: int) -> Self:
        entries = Entry.objects.filter(encounter_id=encounter_id).defer("changes")
        undo = entries.filter(status=Entry.Status.DONE).last()
        redo = entries.filter(status=Entry.Status.UNDONE).first()
        log = [JournalEntry.of(entry) for entry in entries.order_by("-pk")[:RECENT]]
        return cls(
            log[::-1], JournalEntry.of(undo) if undo else None, JournalEntry.of(redo) if redo else None
        )

    def followed_by(self, entry: Entry, events: list[Event]) -> Self:
        logged = JournalEntry.of(entry, events)
        log = [*self.log, logged][-RECENT:]
        if entry.status == Entry.Status.FIXED:
            return replace(self, log=log)
        return type(self)(log, logged, None)


def full_log(encounter: Encounter) -> Iterator[JournalEntry]:
    return map(JournalEntry.of, encounter.entries.defer("changes").iterator(500))
