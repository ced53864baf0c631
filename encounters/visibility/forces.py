"""What the Guide can do about groups, sides, surrender and flight, and whether the foes play on."""

from msgspec import Struct

from encounters import play_on
from encounters.forces import alike
from encounters.visibility.guide import unfiltered
from encounters.visibility.view import TableView
from rules.commands.forces import bars_flight, bars_giving_up, bars_regrouping, bars_surrender
from rules.core.groups import members


class Pacing(Struct, frozen=True, kw_only=True):
    on: bool  # Foes' turns play themselves, so Stop is the button to show.
    answering: bool  # At least their answers do.
    due: bool  # The autopilot is about to act, so the Guide need not.
    unasked: bool
    barred: str  # Why it cannot start.


class Deed(Struct, frozen=True):
    """A button on a fighter's row. `verb` ends the address that it posts the fighter to."""

    verb: str
    label: str
    icon: str


_SURRENDER, _FLEE = Deed("surrender", "Surrender", "flag"), Deed("flee", "Flee", "footprints")


def pacing(view: TableView) -> Pacing:
    loaded = unfiltered(view)
    table, barred = loaded.table, play_on.bars_playing(loaded)
    return Pacing(
        on=table.plays_on and not barred,
        answering=table.answers_itself and not barred,
        due=play_on.is_due(loaded),
        unasked=table.unasked,
        barred=barred,
    )


def ways_out(view: TableView, key: str) -> tuple[Deed, ...]:
    """What whoever plays this fighter could do now to leave the fight."""
    table = view._loaded.table
    if not view.viewer.controls(key) or view.seen.status != "running" or bars_giving_up(table, key):
        return ()
    fighter = table.fighters[key]
    offered = ((bars_surrender(table, fighter), _SURRENDER), (bars_flight(table, fighter), _FLEE))
    return tuple(deed for barred, deed in offered if not barred)


def fled_from(view: TableView, key: str) -> tuple[int, str] | None:
    """The id and name of the fight that goes on without this hero."""
    fights = view._snapshot.fights if view.seen.status == "camp" else ()
    left = (fight for fight in fights for gone in fight.table.departed if gone.fighter == key and gone.fled)
    return next(((fight.encounter.pk, fight.encounter.name) for fight in left), None)


def deeds(view: TableView, key: str) -> tuple[Deed, ...]:
    """Those that would not be refused now."""
    loaded = unfiltered(view)
    table, fighter = loaded.table, loaded.table.fighters[key]
    if table.phase == "ended":
        return ()
    settled, bestiary = not bars_regrouping(table), fighter.from_bestiary and table.phase != "outside"
    grouped, turns = len(members(table, fighter)) > 1, settled and (bestiary or table.fighting)
    offered = (
        (not bars_surrender(table, fighter), _SURRENDER),
        (fighter.surrendered, Deed("lift", "Lift surrender", "flag-off")),
        (not bars_flight(table, fighter), _FLEE),
        (turns and fighter.side == "foes", Deed("ally", "Join the heroes", "handshake")),
        (turns and fighter.side == "heroes", Deed("foe", "Join the foes", "swords")),
        (settled and not grouped and len(alike(loaded, key)) > 1, Deed("group", "Group", "group")),
        (settled and grouped, Deed("ungroup", "Ungroup", "ungroup")),
        (bestiary and not fighter.passing.kept, Deed("keep", "Play it myself", "hand")),
        (bestiary and fighter.passing.kept, Deed("hand-over", "Leave to autopilot", "bot")),
        (bestiary and not fighter.boss, Deed("boss", "Mark as boss", "crown")),
        (bestiary and fighter.boss, Deed("minion", "Not a boss", "user")),
    )
    return tuple(deed for open_now, deed in offered if open_now)
