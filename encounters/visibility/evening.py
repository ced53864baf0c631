"""An evening's play in brief, as every player may know it. It is read from records and events' data."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from typing import Any, Final, NamedTuple

from django.db.models import QuerySet

from encounters.models import Encounter, Entry
from encounters.store.advances import STANDING
from encounters.store.journal import JournalEntry, full_log
from encounters.visibility.campaign import CampaignView
from encounters.visibility.lines import seen_lines, seen_log
from encounters.visibility.recap import Recap, recap_of
from encounters.visibility.view import TableView
from rules.core.events import Event, Name, Outcome, title
from rules.core.fighter import BUILD_FIELDS
from sheets.models import Armament, Item, Technique
from sheets.models.gear import GEAR

BREAK: Final = timedelta(hours=6)  # So long without play ends an evening.
_CHECKS: Final = ("R1", "R2", "R3")
_PATHS: Final = {kind.catalog: kind.path for kind in GEAR}

Changed = Mapping[str, Any]  # Before and after, by path.


class Attempt(NamedTuple):
    hero: str
    what: str  # As the log has it, such as "Stealth (slip past the toll)".
    tone: str


@dataclass
class Evening:
    """Heroes are given by name."""

    began: datetime
    earlier: bool  # There was play before it.
    fights: list[Recap] = field(default_factory=list)
    unfinished: list[str] = field(default_factory=list)
    checks: list[Attempt] = field(default_factory=list)
    coin: int = 0
    loot: Counter[str] = field(default_factory=Counter)
    experience: dict[str, int] = field(default_factory=dict)
    raised: dict[str, list[tuple[str, int]]] = field(default_factory=lambda: defaultdict(list))
    learned: dict[str, list[str]] = field(default_factory=lambda: defaultdict(list))


def evening_of(now: CampaignView, evenings: int = 1) -> Evening | None:
    """The last so many evenings, as one. Whoever asks, it holds only what the table view may know."""
    public = now.seen_by(None)
    played = Entry.objects.filter(encounter__campaign=now.campaign, status__in=STANDING).exclude(
        encounter__status=Encounter.Status.PREPARED
    )
    if not (evening := _span(played, evenings)):
        return None
    entries = played.filter(at__gte=evening.began).order_by("pk")
    for key in dict.fromkeys(entries.values_list("encounter", flat=True)):
        view = public.table(key)
        recap = recap_of(view)
        if recap and (not recap.end or entries.filter(pk=recap.end).exists()):
            evening.fights.append(recap)
        elif view.seen.status in Encounter.FIGHTING:
            evening.unfinished.append(view.seen.name)
        _note_checks(evening, view, entries.filter(encounter=key), public.hero_names)
    _note_records(evening, entries, public)
    return evening


def _span(played: QuerySet[Entry], evenings: int) -> Evening | None:
    began = None
    for at in played.order_by("-at").values_list("at", flat=True).iterator(2000):
        if began and began - at > BREAK and not (evenings := evenings - 1):
            return Evening(began, earlier=True)
        began = at
    return Evening(began, earlier=False) if began else None


def _note_checks(
    evening: Evening, view: TableView, entries: QuerySet[Entry], heroes: Mapping[str, str]
) -> None:
    encounter, sight = view._loaded.encounter, view.sight
    # A fight's whole log is read to tell where its preparation ends.
    log = map(JournalEntry.of, entries.defer("changes")) if encounter.is_camp else full_log(encounter)
    rolled: dict[str, str] = {}  # An opposed check's outcome comes in a later line than its roll.
    for entry in seen_log(sight, list(log)):
        for event in entry.events if entry.at >= evening.began and not entry.undone else ():
            who = next((part.fighter for part in event.parts if isinstance(part, Name)), "")
            if event.rule in _CHECKS and who in heroes and seen_lines(sight, [event]):
                rolled[who] = _rolled(event) or rolled.get(who, "a check")
                if tone := next((part.tone for part in event.parts if isinstance(part, Outcome)), ""):
                    evening.checks.append(Attempt(heroes[who], rolled[who], tone))


def _rolled(event: Event) -> str:
    """Only the line's words say what a check was on, and what for."""
    found = (re.fullmatch(" rolls (.+): ", part) for part in event.parts if isinstance(part, str))
    return next((match[1] for match in found if match), "")


def _note_records(evening: Evening, entries: QuerySet[Entry], public: CampaignView) -> None:
    heroes, camp = public.hero_names, str(public.camp.encounter)
    gained: Counter[tuple[Any, str]] = Counter()
    net: dict[str, dict[str, tuple[Any, Any]]] = defaultdict(dict)
    for changes in entries.values_list("changes", flat=True).iterator(200):
        sheets = {key: each for key, each in changes.get("characters", {}).items() if key in heroes}
        old, new = (each or {} for each in changes.get("encounters", {}).get(camp, {}).get("stash", ({}, {})))
        step: Counter[tuple[Any, str]] = Counter()
        for changed in (*sheets.values(), {path: (old.get(path), new.get(path)) for path in old | new}):
            for goods, more in _goods(changed):
                step[goods] += more
        gained += +step  # What only changed hands comes to nothing, and what was spent was still found.
        for key, changed in sheets.items():
            for path, (before, after) in changed.items():
                net[key][path] = net[key].get(path, (before,))[0], after
    evening.coin = gained.pop((None, ""), 0)
    for (catalog, slug), amount in gained.items():
        if name := _public_name(catalog, slug):
            evening.loot[name] += amount
    for key, changed in net.items():
        _note_advances(evening, heroes[key], changed, public)


def _goods(changed: Changed) -> Iterator[tuple[tuple[Any, str], int]]:
    for path, (old, new) in changed.items():
        kind, _, key = path.partition("/")
        if path == "coin":
            yield (None, ""), (new or 0) - (old or 0)
        elif key and kind == _PATHS[Item]:
            yield (Item, key), (new["quantity"] if new else 0) - (old["quantity"] if old else 0)
        elif key and kind == _PATHS[Armament]:
            yield from (((Armament, each["armament"]), more) for each, more in ((old, -1), (new, 1)) if each)


def _note_advances(evening: Evening, hero: str, changed: Changed, public: CampaignView) -> None:
    for path, (old, new) in changed.items():
        kind, _, slug = path.partition("/")
        grew = type(old) is type(new) is int and new > old
        if path == "experience" and grew:
            evening.experience[hero] = new - old
        elif path in BUILD_FIELDS and grew:
            evening.raised[hero].append((title(path), new))
        elif path == "skills":
            better = ((key, score) for key, score in (new or {}).items() if score > (old or {}).get(key, 0))
            evening.raised[hero] += ((public.rules.name_of(key), score) for key, score in better)
        elif slug and kind == _PATHS[Technique] and new and new["rank"] > (old["rank"] if old else 0):
            if (name := _public_name(Technique, slug)) and old:
                evening.raised[hero].append((name, new["rank"]))
            elif name:
                evening.learned[hero].append(name)


def _public_name(catalog: Any, slug: str) -> str:
    entry = catalog.objects.filter(slug=slug).first()
    return "" if entry is None or getattr(entry, "guide_only", False) else str(entry.name)
