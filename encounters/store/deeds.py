"""What happened in a fight, read from its journal: the records that changed, and whom its events name."""

from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import Final, NamedTuple

from encounters.models import Entry
from encounters.store.advances import STANDING
from encounters.store.records import Difference
from rules.codec import events_from
from rules.core.events import Event, Name

# What stands for Life, in one rule set or another.
_WOUNDS: Final = ("spent_life", "spent_ad_wounded")


class Wound(NamedTuple):
    fighter: str
    by: str  # Empty if no one opponent is behind it.
    amount: int


class Fall(NamedTuple):
    fighter: str
    by: str
    round: int
    state: str  # As they fell.


class Break(NamedTuple):
    fighter: str
    armament: str  # Its slug.
    round: int


@dataclass
class Deeds:
    """Unfiltered. Nothing that was undone counts."""

    whole: bool = False  # A trimmed export keeps the lines of a fight, but not its records.
    end: int = 0  # The entry that ended it.
    turns: Counter[str] = field(default_factory=Counter)
    wounds: list[Wound] = field(default_factory=list)
    falls: list[Fall] = field(default_factory=list)
    breaks: list[Break] = field(default_factory=list)
    states: dict[str, str] = field(default_factory=dict)  # The last that each changed to.
    fogged: set[str] = field(default_factory=set)  # Those who were named while fog hid them,
    met: set[str] = field(default_factory=set)  # and those who were named in sight.
    unseen_turns: Counter[str] = field(default_factory=Counter)


@dataclass
class _Passage:
    """One action with all that follows from it, which may take several entries."""

    actor: str  # Empty for a ruling.
    named: set[str] = field(default_factory=set)


class _Reader:
    def __init__(self, encounter_id: int, sides: Mapping[str, str]) -> None:
        self.encounter, self.sides = str(encounter_id), sides
        self.deeds = Deeds()
        self.round, self.turn = 1, ""
        self.open: _Passage | None = None
        self.busy = False

    def read(self, key: int, events: list[Event], changes: Mapping[str, Mapping[str, Difference]]) -> None:
        table = changes.get("encounters", {}).get(self.encounter, {})
        passages = list(self._passages(events))
        for fighter, changed in changes.get("characters", {}).items():
            self._note(fighter, changed, self._culprit(fighter, passages))
        self.round = max(1, table["round"][1]) if "round" in table else self.round
        if "stack" in table:  # A roll that stands aside is no part of any passage.
            self.busy = any(not step.get("strand", "").partition("/")[0] for step in table["stack"][1])
        self.open = passages[-1] if self.busy else None
        if "phase" in table and table["phase"][1] == "ended":
            self.deeds.whole, self.deeds.end = True, key

    def _passages(self, events: list[Event]) -> Iterator[_Passage]:
        ruling = bool(events) and events[0].kind == "ruling"
        passage = self.open or _Passage("" if ruling else self.turn)
        for event in events:
            named = [part.fighter for part in event.parts if isinstance(part, Name)]
            self.deeds.fogged.update(event.unseen)
            self.deeds.met.update(set(named).difference(event.unseen))
            if event.kind == "turn" and named:
                self.deeds.unseen_turns.update(event.unseen)
                yield passage
                self.turn, passage = named[0], _Passage(named[0])
                self.deeds.turns[self.turn] += 1
            else:
                passage.named.update(named)
        yield passage

    def _culprit(self, victim: str, passages: list[_Passage]) -> str:
        """The opponent whose action it was, or who answered the victim's own."""
        opponents = {key for key, side in self.sides.items() if side != self.sides.get(victim)}
        found: set[str] = set()
        for passage in passages:
            if victim in passage.named:
                found |= {passage.actor} & opponents or passage.named & opponents
        return found.pop() if len(found) == 1 else ""

    def _note(self, fighter: str, changed: Difference, by: str) -> None:
        deeds = self.deeds
        if (lost := sum(changed[path][1] - changed[path][0] for path in _WOUNDS if path in changed)) > 0:
            deeds.wounds.append(Wound(fighter, by, lost))
        if "state" in changed:
            before, deeds.states[fighter] = changed["state"]
            if before == "active":
                # A surrender is nobody's blow, whoever's turn it comes in.
                by = "" if "surrendered" in changed else by
                deeds.falls.append(Fall(fighter, by, self.round, deeds.states[fighter]))
        for path, (old, new) in changed.items():
            if path.startswith("carried/") and old and new and old["carry"] != new["carry"] == "broken":
                deeds.breaks.append(Break(fighter, new["armament"], self.round))


def deeds_in(encounter_id: int, sides: Mapping[str, str]) -> Deeds:
    """From the fight's beginning to its end."""
    reader, begun = _Reader(encounter_id, sides), False
    entries = Entry.objects.filter(encounter=encounter_id, status__in=STANDING)
    for key, stored, changes in entries.values_list("pk", "events", "changes").iterator(500):
        events = events_from(stored)
        begun = begun or any(event.kind == "begin" for event in events)
        if begun and not reader.deeds.end:
            reader.read(key, events, changes)
    return reader.deeds
