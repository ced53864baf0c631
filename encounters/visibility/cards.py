"""The log as cards: the lines of one action together, however many steps of the journal it took."""

from collections.abc import Iterable, Iterator
from itertools import chain
from typing import Final, NamedTuple

from msgspec import Struct

from encounters.read import JournalEntry, full_log
from encounters.store.journal import RECENT
from encounters.visibility.lines import Line, Named, SeenEntry, seen_entry, seen_log
from encounters.visibility.view import TableView
from rules.core.events import Die, Outcome
from rules.reference import log_roles

PAGE: Final = 20
_PAGE_STEPS: Final = 200  # How far back one page looks between fights.
_ANSWERS: Final = ("Answer", "Autopilot’s answer", "Roll")  # The labels of steps that carry an action on.
Key = tuple[int, int]


def names(line: Line) -> set[Named]:
    return {part for part in line.parts if isinstance(part, Named)}


def has_dice(line: Line) -> bool:
    return any(isinstance(part, Die) for part in line.parts)


def outcome(line: Line) -> Outcome | None:
    return next((part for part in line.parts if isinstance(part, Outcome)), None)


class Card(Struct, frozen=True, cache_hash=True):
    key: Key  # The step in which it begins, and the line of that step.
    undone: bool
    lines: tuple[Line, ...]

    @property
    def divider(self) -> bool:
        """Whether it only marks a new turn or round."""
        return self.lines[0].kind in ("turn", "round")

    @property
    def verdict(self) -> Line | None:
        """The line whose outcome is the action's own."""
        ends = [
            one for one in self.lines if outcome(one) and not (one.rule in log_roles.GROUPS and names(one))
        ]
        head = self.lines[0]
        own = [line for line in ends if line.rule == head.rule]
        # When the deed was unseen, the card begins with those who resist it, and no one roll decides it.
        if (
            outcome(head)
            and has_dice(head)
            and any(has_dice(one) and names(one).isdisjoint(names(head)) for one in own)
        ):
            return None
        others = (line for line in ends if line.rule in log_roles.VERDICTS)
        return own[-1] if own else next(others, None)


Gathered = dict[tuple[tuple[int, bool], ...], list[Card]]  # By each step's id, and whether it is undone.


class Cards(NamedTuple):
    cards: list[Card]  # Oldest first.
    earlier: bool  # Whether there may be more before them.


def _is_deed(line: Line) -> bool:
    rolled_at_someone = len(names(line)) > 1 and line.rule not in log_roles.COMPARISONS
    return line.rule in log_roles.DEEDS or (
        has_dice(line) and (rolled_at_someone or line.rule in log_roles.OWN_ROLLS)
    )


def _follows(lines: list[Line], line: Line, *, later: bool) -> bool:
    """Whether a line belongs with these. It is `later` if it begins another step."""
    head = lines[0]
    if {head.kind, line.kind} & {"turn", "round"} or head.rule in log_roles.COMPLETE or _is_deed(line):
        return False
    if not later or head.rule in log_roles.CALLS or not (named := names(line)):
        return True
    return not named.isdisjoint(chain.from_iterable(map(names, lines)))


def gather(steps: Iterable[tuple[SeenEntry, bool]]) -> Iterator[Card]:
    """Each step comes with whether it answers a question, as only an answer carries an action on."""
    lines: list[Line] = []
    key, undone, over = (0, 0), False, True
    for step, answers in steps:
        over = over or not answers or step.undone != undone
        for index, line in enumerate(step.lines):
            if over or not _follows(lines, line, later=not index):
                if lines:
                    yield Card(key, undone, tuple(lines))
                key, undone, over, lines = (step.id, index), step.undone, False, []
            lines.append(line)
    if lines:
        yield Card(key, undone, tuple(lines))


def _runs(log: list[JournalEntry]) -> list[list[JournalEntry]]:
    """Each step with the answers that follow it. No card reaches from one run into the next."""
    runs: list[list[JournalEntry]] = []
    for step in log:
        if runs and step.label in _ANSWERS:
            runs[-1].append(step)
        else:
            runs.append([step])
    return runs


def _cards(view: TableView, log: list[JournalEntry], *, cut: bool, kept: Gathered) -> Cards:
    """If the log was `cut`, its first card may lack its beginning. `kept` is left holding these runs."""
    sight = view.sight
    shown, gathered = seen_log(sight, log), {}
    for run in _runs(shown):
        key = tuple((step.id, step.undone) for step in run)
        steps = ((seen_entry(sight, step), step.label in _ANSWERS) for step in run)
        gathered[key] = kept.get(key) or list(gather(steps))
    kept.clear()
    kept.update(gathered)
    cards = list(chain.from_iterable(gathered.values()))
    cut = cut and len(shown) == len(log)
    return Cards(cards[1:] if cut and len(cards) > 1 else cards, cut)


def cards_of(view: TableView, log: list[JournalEntry]) -> list[Card]:
    return _cards(view, log, cut=False, kept={}).cards


def recent_cards(view: TableView) -> Cards:
    log = view._loaded.log
    name = "cards", view.viewer.guide
    kept: Gathered = view._snapshot.lasting.get(view.encounter, name, view.sight.in_log, dict)
    return view.once("cards", lambda: _cards(view, log, cut=len(log) >= RECENT, kept=kept))


def cards_before(view: TableView, before: Key) -> Cards:
    """A fight's log is read whole, because where its preparation ends decides what players are shown."""
    encounter = view._loaded.encounter
    if encounter.is_camp:
        found = encounter.entries.defer("changes").filter(pk__lte=before[0]).order_by("-pk")[:_PAGE_STEPS]
        log = [JournalEntry.of(entry) for entry in found][::-1]
    else:
        log = list(full_log(encounter))
    cards, cut = _cards(view, log, cut=encounter.is_camp and len(log) == _PAGE_STEPS, kept={})
    cards = [card for card in cards if card.key < before]
    return Cards(cards[-PAGE:], cut or len(cards) > PAGE)
