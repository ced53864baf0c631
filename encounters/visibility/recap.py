"""An ended fight in brief, as one sight may know it."""

from msgspec import Struct

from encounters.models import Entry
from encounters.store.deeds import Deeds, Wound, deeds_in
from encounters.store.journal import JournalEntry
from encounters.visibility.backstage import ended_fights
from encounters.visibility.lines import Line, seen_lines
from encounters.visibility.sight import Sight
from encounters.visibility.view import TableView
from sheets.models import Armament


class Tally(Struct, frozen=True, kw_only=True):
    """What one fighter did. A total is None if it would give away someone's numbers."""

    id: str
    name: str
    side: str
    turns: int
    blows: int  # How often they wounded an opponent.
    dealt: int | None
    taken: int | None
    felled: tuple[str, ...]


class SeenFall(Struct, frozen=True, kw_only=True):
    name: str
    side: str
    by: str  # Empty if it was no one opponent, or one unseen.
    round: int
    state: str
    outcome: str  # Their state as the fight ended.


class SeenBreak(Struct, frozen=True, kw_only=True):
    name: str
    armament: str  # Empty if a disguise covers it.
    round: int


class Recap(Struct, frozen=True, kw_only=True):
    encounter: int
    name: str
    rounds: int
    whole: bool  # Without its records, only the turns are known.
    end: int  # The id of the journal entry that ended it.
    tallies: tuple[Tally, ...]  # The heroes first.
    falls: tuple[SeenFall, ...]
    fled: tuple[tuple[str, int], ...]  # Each name, with the round.
    breaks: tuple[SeenBreak, ...]
    handed_out: tuple[Line, ...]


def recap_of(view: TableView) -> Recap | None:
    """None, until the fight has ended."""
    return view.once("recap", lambda: _recap(view)) if view.seen.status == "ended" else None


def last_fight(view: TableView) -> tuple[int, str] | None:
    """The id and name of the campaign's last fight to end."""
    return view.once("last fight", ended_fights(view.campaign).values_list("pk", "name").first)


def _recap(view: TableView) -> Recap:
    loaded, sight = view._loaded, view.sight.in_log
    sides = {key: side for key, (_, side, _, _) in loaded.names.items()}
    deeds = deeds_in(view.encounter, sides)
    hidden = (key for key, fighter in loaded.table.fighters.items() if fighter.passing.unseen)
    sight = sight.without(deeds.fogged.union(hidden) - deeds.met)
    fled = (each.fighter for each in loaded.table.departed if each.fled and not each.unseen)
    took_part = {*loaded.table.fighters, *fled, *deeds.turns, *(wound.fighter for wound in deeds.wounds)}
    cast = [key for key in sorted(sides, key=int) if key in took_part and sight.sees(key)]
    yielded = {
        key
        for key, each in loaded.table.fighters.items()
        if each.surrendered and deeds.states.get(key) == "subdued"
    }
    armaments = Armament.objects.filter(slug__in=[each.armament for each in deeds.breaks])
    names = dict(armaments.values_list("slug", "name"))
    since = Entry.objects.filter(encounter=view.encounter, status=Entry.Status.DONE, pk__gt=deeds.end)
    later = [JournalEntry.of(entry) for entry in since.defer("changes")] if deeds.end else []
    return Recap(
        encounter=view.encounter,
        name=view.seen.name,
        rounds=loaded.table.round,
        whole=deeds.whole,
        end=deeds.end,
        tallies=tuple(
            _tally(sight, deeds, key, sides[key]) for key in sorted(cast, key=lambda k: sides[k] != "heroes")
        ),
        fled=tuple(
            (sight.name(each.fighter), each.round)
            for each in loaded.table.departed
            if each.fled and each.fighter in cast and (sight.guide or not each.unseen)
        ),
        falls=tuple(
            SeenFall(
                name=sight.name(fall.fighter),
                side=sides[fall.fighter],
                by=sight.name(fall.by) if fall.by in cast else "",
                round=fall.round,
                state=fall.state,
                outcome="surrendered"
                if fall.fighter in yielded
                else _outcome(fall.state, deeds.states[fall.fighter]),
            )
            for fall in deeds.falls
            if fall.fighter in cast
        ),
        breaks=tuple(
            SeenBreak(
                name=sight.name(each.fighter),
                armament=names.get(each.armament, "") if sight.recognises(each.fighter) else "",
                round=each.round,
            )
            for each in deeds.breaks
            if each.fighter in cast
        ),
        handed_out=tuple(line for entry in later for line in seen_lines(sight, entry.events)),
    )


def _outcome(fell: str, last: str) -> str:
    """The subdued get up when the fight ends, which is no part of it."""
    return fell if (fell, last) == ("subdued", "active") else last


def _tally(sight: Sight, deeds: Deeds, key: str, side: str) -> Tally:
    def total(wounds: list[Wound]) -> int | None:
        return sum(w.amount for w in wounds) if all(sight.knows(w.fighter) for w in wounds) else None

    dealt = [wound for wound in deeds.wounds if wound.by == key and sight.sees(wound.fighter)]
    felled = (fall.fighter for fall in deeds.falls if fall.by == key and sight.sees(fall.fighter))
    return Tally(
        id=key,
        name=sight.name(key),
        side=side,
        turns=(deeds.turns if sight.guide else deeds.turns - deeds.unseen_turns)[key],
        blows=len(dealt),
        dealt=total(dealt),
        taken=total([wound for wound in deeds.wounds if wound.fighter == key]) if sight.knows(key) else None,
        felled=tuple(map(sight.name, dict.fromkeys(felled))),
    )
