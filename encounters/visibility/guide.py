"""What only a Guide is shown: the desk for rulings, and the autopilot's mind."""

from django.core.exceptions import PermissionDenied
from msgspec import Struct

from encounters.autopilot import next_up
from encounters.read import LoadedEncounter
from encounters.visibility.view import TableView
from rules.autopilot import pilot
from rules.autopilot.sense import temperament_of
from rules.commands.rulings import GRANTS, Adjustable, adjustables
from rules.core import marks
from rules.core.fighter import Fighter
from rules.core.groups import members
from rules.core.refusal import Refusal
from rules.engine import game_of
from rules.sheet import pools_used
from sheets.models import Condition
from sheets.text import natural, told_apart


class Desk(Struct, frozen=True, kw_only=True):
    """What the Guide can rule about one fighter (T11)."""

    fighter: Fighter
    names: dict[str, str]
    sides: dict[str, str]
    order: tuple[str, ...]
    group: tuple[str, ...]
    comrades: tuple[str, ...]  # Who could be in it.
    in_fight: bool
    on_a_line: bool
    harm_name: str
    mental_harm: bool
    has_edge: bool
    grants: dict[str, str]
    deeper_holds: tuple[str, ...]
    numbers: dict[str, Adjustable]
    conditions: dict[str, str]  # The catalog's that can be put on, by slug.


class Piloted(Struct, frozen=True):
    """The foe whom the table waits for."""

    own_turn: bool
    begun: bool


class Suggestion(Struct, frozen=True):
    name: str
    temperament: str
    steps: list[str]


def unfiltered(view: TableView) -> LoadedEncounter:
    """For this package, which checks here that the seat may know everything."""
    if not view.viewer.guide:
        raise PermissionDenied("Only a Guide of this campaign can see that.")
    return view._loaded


def _conditions(view: TableView) -> dict[str, str]:
    entries = Condition.objects.available_to(view._snapshot.campaign).values_list("slug", "name", "campaign")
    names = told_apart((slug, name, "ours" if own else "") for slug, name, own in entries)
    return dict(sorted(names.items(), key=lambda item: natural(item[1])))


def desk_for(view: TableView, key: str) -> Desk:
    table, seen = unfiltered(view).table, view.seen
    if key not in seen.fighters:
        raise Refusal("That fighter is not at this table.")
    fighter, rule_set = table.fighters[key].copy(), game_of(table).rule_set
    pools = pools_used(table.rules, fighter)
    return Desk(
        fighter=fighter,
        names={each.id: each.name for each in seen.fighters.values()},
        sides={each.id: each.side for each in seen.fighters.values()},
        order=tuple(table.order),
        group=tuple(each.id for each in members(table, fighter)),
        comrades=tuple(
            k for k in seen.fighters if (f := table.fighters[k]).from_bestiary and f.side == fighter.side
        ),
        in_fight=table.phase != "outside",
        on_a_line=table.scene.mode == "story",
        harm_name=rule_set.combat.harm_name,
        mental_harm=rule_set.combat.mental_harm,
        has_edge=rule_set.combat.has_edge,
        grants={grant: label for grant, label in GRANTS.items() if grant in rule_set.grants},
        deeper_holds=rule_set.deeper_holds,
        numbers={name: n for name, n in adjustables(fighter).items() if n.technique or n.pool in pools},
        conditions=_conditions(view),
    )


def piloted(view: TableView) -> Piloted | None:
    loaded = unfiltered(view)
    if not (key := next_up(loaded)):
        return None
    table = loaded.table
    marked = table.fighters[key].passing.marks
    return Piloted(key == table.turn, table.busy or marks.ACTIONS in marked or marks.WALKED in marked)


def suggestion(view: TableView) -> Suggestion:
    loaded = unfiltered(view)
    if not (key := next_up(loaded)):
        raise Refusal("The table is not waiting for a foe.")
    fighter = loaded.table.fighters[key]
    return Suggestion(fighter.name, temperament_of(fighter), pilot.suggest(loaded.table, key))
