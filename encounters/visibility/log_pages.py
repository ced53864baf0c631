"""The log between fights, a page at a time: unlike a fight's, it grows for as long as the campaign lasts."""

from typing import Final, NamedTuple

from encounters.store.journal import JournalEntry
from encounters.visibility.lines import Line, seen_lines, seen_log
from encounters.visibility.view import TableView

STEPS: Final = 50


class LogPage(NamedTuple):
    lines: list[tuple[Line, bool]]  # Oldest first, each with whether it was undone.
    earlier: int | None  # What to pass as `before` for the page before, if there is one.


def log_page(view: TableView, before: int | None) -> LogPage:
    encounter, sight = view._loaded.encounter, view.sight
    if not encounter.is_camp:
        return LogPage(list(view.whole_log()), None)
    entries = encounter.entries.defer("changes").order_by("-pk")
    found = list((entries.filter(pk__lt=before) if before else entries)[: STEPS + 1])
    log = seen_log(sight, [JournalEntry.of(entry) for entry in reversed(found[:STEPS])])
    lines = [(line, logged.undone) for logged in log for line in seen_lines(sight, logged.events)]
    return LogPage(lines, found[STEPS - 1].pk if len(found) > STEPS else None)
