"""The log between fights, a page at a time: unlike a fight's, it grows for as long as the campaign lasts."""

from typing import Final, NamedTuple

from encounters.store.journal import JournalEntry, full_log
from encounters.visibility.cards import Card, cards_of
from encounters.visibility.view import TableView

STEPS: Final = 50


class LogPage(NamedTuple):
    cards: list[Card]  # Oldest first.
    earlier: int | None  # What to pass as `before` for the page before, if there is one.


def log_page(view: TableView, before: int | None) -> LogPage:
    encounter = view._loaded.encounter
    if not encounter.is_camp:
        return LogPage(cards_of(view, list(full_log(encounter))), None)
    entries = encounter.entries.defer("changes").order_by("-pk")
    found = list((entries.filter(pk__lt=before) if before else entries)[: STEPS + 1])
    cards = cards_of(view, [JournalEntry.of(entry) for entry in reversed(found[:STEPS])])
    return LogPage(cards, found[STEPS - 1].pk if len(found) > STEPS else None)
