"""Checks as one seat may know them: what can be rolled and against whom, the odds, and a called check."""

from typing import NamedTuple

from encounters.visibility.lines import Line, Named, seen_lines
from encounters.visibility.odds import SeenOdds, seen_chances, seen_spread, shows_odds
from encounters.visibility.view import TableView
from rules.commands.checks import MakeCheck, checkable
from rules.core.checks import CheckRoll
from rules.core.events import Event, Name
from rules.core.fighter import Fighter
from rules.core.refusal import Refusal
from rules.odds.checks import foreseen
from sheets.models import Character
from sheets.text import natural, told_apart


class Called(NamedTuple):
    """A check that the Guide has called, with what has come of it so far."""

    step: int  # The entry of the journal in which it was called.
    heading: Line
    results: tuple[Line, ...]
    waiting: tuple[str, ...]
    group: Line | None


def scores(view: TableView) -> dict[str, str]:
    """What a check can be rolled on, with the name of each."""
    game = view._game
    return {slug: game.table.rules.name_of(slug) for slug in checkable(game)}


def party(view: TableView) -> tuple[str, ...]:
    """The heroes whom a call for everyone takes. Between fights it leaves out the benched."""
    rows, camp = view._snapshot.characters, view.seen.status == "camp"
    heroes = (key for key, each in view.seen.fighters.items() if each.side == "heroes")
    return tuple(key for key in heroes if not (camp and rows[key].benched))


def opponents(view: TableView, fighter: str = "") -> dict[str, str]:
    """Those at the table who could oppose a check, the foes first."""
    able = [each for each in view.seen.fighters.values() if each.state == "active" and each.id != fighter]
    return {each.id: each.name for each in sorted(able, key=lambda each: each.side == "heroes")}


def bestiary(view: TableView) -> dict[str, str]:
    """Whom a Guide can bring in to oppose a check between fights."""
    if not view.viewer.guide or view.seen.status != "camp":
        return {}
    rows = Character.objects.bestiary_for(view._snapshot.campaign).values_list("pk", "name", "campaign")
    names = told_apart((str(pk), name, "ours" if own else "") for pk, name, own in rows)
    return dict(sorted(names.items(), key=lambda item: natural(item[1])))


def outsider(view: TableView, key: str) -> Fighter | None:
    """The bestiary entry that an opponent's id stands for. None is someone at the table, or nobody."""
    if not key or key in view.seen.fighters:
        return None
    if key not in bestiary(view):
        raise Refusal("That fighter is not at this table.")
    return Character.objects.with_gear().get(pk=key).to_fighter()


def odds_of_check(view: TableView, command: MakeCheck) -> SeenOdds | None:
    table = view._playing(command.fighter).table
    if not shows_odds(view) or not (ahead := foreseen(table, command)):
        return None
    found, own = ahead
    known = all(map(view.sight.knows, found.owners))
    return seen_chances(found, view.sight, command.fighter) if known else seen_spread(own)


def _names(event: Event) -> list[str]:
    return [part.fighter for part in event.parts if isinstance(part, Name)]


def called_check(view: TableView) -> Called | None:
    """The last one, while a roll is owed for it or until something else happens."""
    log = [entry for entry in view._loaded.log if not entry.undone]
    events = [event for entry in log for event in entry.events if event.rule == "R3"]
    calls = [index for index, event in enumerate(events) if event.kind == "ruling"]
    if not calls:
        return None
    call, *since = events[calls[-1] :]
    asked = _names(call)
    owed = {s.fighter for s in view._loaded.table.stack if isinstance(s, CheckRoll) and s.check.called}
    waiting = tuple(view.sight.name(key) for key in asked if key in owed and view.sight.sees(key))
    if not waiting and not any(event.rule == "R3" for event in log[-1].events):
        return None
    # An earlier call may still be under way. A group's result follows the last of its own rolls.
    own, roller = [call], ""
    for event in since:
        roller = next(iter(_names(event)), roller)
        own += [event] if roller in asked else []
    if not (lines := seen_lines(view.sight, own)):
        return None
    heading, *rest = lines
    results = tuple(line for line in rest if any(isinstance(part, Named) for part in line.parts))
    step = next(entry.id for entry in reversed(log) if any(event is call for event in entry.events))
    return Called(step, heading, results, waiting, next((line for line in rest if line not in results), None))
