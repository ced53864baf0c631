"""Where everyone stands after a change of mode (T4). No hold ends by it."""

from collections.abc import Callable

from rules.core.game import Game
from rules.core.scene import Cell, Mode
from rules.core.table import Table
from rules.maps.mapped import Mapped


def note_places(table: Table) -> None:
    """Whoever has moved since the last switch forgets where the other modes had them."""
    mode = table.scene.mode
    for fighter in table.fighters.values():
        if fighter.passing.stood.get(mode) != fighter.place:
            fighter.passing.stood = {mode: fighter.place}


def find_places(game: Game, was: Mode) -> None:
    """The scene is already in its new mode."""
    table, mode = game.table, game.table.scene.mode
    returning = {key for key, fighter in table.fighters.items() if mode in fighter.passing.stood}
    # The line may have been shifted to fit the map, so it is left for old places by everyone or nobody.
    if mode == "story" or (was == "story" and len(returning) < len(table.fighters)):
        returning = set()
    for key in returning:
        passing = game[key].passing
        passing.x, passing.y = passing.stood[mode]
    game.ground.arrange(table, _unsettled(game, returning))
    _draw_together(game, table.engaged if mode == "story" else table.partners)
    for fighter in table.fighters.values():
        fighter.passing.stood = {**fighter.passing.stood, mode: fighter.place}


def _unsettled(game: Game, returning: set[str]) -> set[str]:
    table, ground = game.table, game.ground
    if not isinstance(ground, Mapped):
        return set()
    parted = {key for a, b in table.engagements if not game.close(game[a], game[b]) for key in (a, b)}
    found: set[str] = set()
    first: dict[Cell, str] = {}
    for fighter in table.fighters.values():
        cell = ground.cell(fighter.place)
        unfit = not ground.grid.safe(cell) or not (table.fighting or any(fighter.place))
        if unfit and fighter.id not in returning:
            found.add(fighter.id)
        elif ground.close and fighter.active and first.setdefault(cell, fighter.id) != fighter.id:
            found |= {fighter.id, first[cell]}
    return parted | (found - returning)


def _draw_together(game: Game, tied: Callable[[str], list[str]]) -> None:
    """Bring each knot of tied fighters Close. Where there is no room for that, they share one place."""
    met: set[str] = set()
    for first in game.table.fighters:
        if first in met:
            continue
        knot = [first]
        for key in knot:
            for other in (game[each] for each in tied(key) if each not in knot):
                knot.append(other.id)
                if not game.close(game[key], other):
                    other.passing.x, other.passing.y = game.ground.beside(game.table, game[key], other)
        met.update(knot)
        if not all(game.close(game[key], game[other]) for key in knot for other in tied(key)):
            for key in knot:
                game[key].passing.x, game[key].passing.y = game[first].place
