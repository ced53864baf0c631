"""Who is at a table and how they are set out, for the Guide's pages around play."""

from typing import NamedTuple

from encounters.models import Encounter
from encounters.visibility.backstage import SeenStep, seen_step
from encounters.visibility.guide import unfiltered
from encounters.visibility.lines import Line, seen_lines
from encounters.visibility.view import TableView
from sheets.models import Character


class Placed(NamedTuple):
    character: Character
    id: str
    name: str
    side: str
    secrecy: str
    alias: str
    x: float


class Roster(NamedTuple):
    encounter: Encounter
    mode: str
    round: int
    order: list[str]
    fighters: dict[str, Placed]  # In the order in which they joined.
    asked: str  # Whose step waits for an answer.
    undo: SeenStep | None
    redo: SeenStep | None
    grouping: bool


def roster_of(view: TableView) -> Roster:
    loaded = unfiltered(view)
    table = loaded.table
    return Roster(
        loaded.encounter,
        table.scene.mode,
        table.round,
        list(table.order),
        {
            key: Placed(
                loaded.characters[key], key, view.sight.name(key), f.side, f.secrecy, f.alias, f.passing.x
            )
            for key, f in table.fighters.items()
        },
        table.stack[-1].fighter if table.stack else "",
        seen_step(loaded.undo),
        seen_step(loaded.redo),
        table.grouping,
    )


def recent_steps(view: TableView) -> list[tuple[tuple[Line, ...], bool]]:
    """The lines of each, newest first, and whether it was undone."""
    sight = view.sight
    return [(seen_lines(sight, step.events), step.undone) for step in reversed(unfiltered(view).log)]
