"""Finding everyone a place on a map. Nobody is moved by this in the rules' sense: it provokes nothing."""

from collections.abc import Collection, Iterator
from itertools import chain, islice
from math import ceil
from typing import Final

from msgspec.structs import replace

from rules.core.fighter import Fighter
from rules.core.scene import BLOCKED, FARTHEST, MAX_SPACES, SPACE, ZONE, Cell, Scene
from rules.core.table import Table
from rules.maps.grid import apart, square
from rules.maps.mapped import Mapped

FIRST_SIZE: Final = 20, 15
_NEARBY: Final = 50  # How many free places are looked at for one in the same room.


def arrange(ground: Mapped, table: Table, newcomers: Collection[str]) -> None:
    """A newcomer who brings no place joins their side. Those who are Engaged stay Close if there is room."""
    unsettled = {
        key: fighter
        for key, fighter in table.fighters.items()
        if key in newcomers or ground.locate(fighter.place) not in ground.grid
    }
    placed = {key: ground.cell(f.place) for key, f in table.fighters.items() if key not in unsettled}
    for fighter in _tied_together(table, unsettled):
        standing = ((table.fighters[key], cell) for key, cell in placed.items() if ground.close)
        taken = {part for one, cell in standing if one.active for part in square(cell, ground.span(one))}
        partners = [placed[key] for key in table.engaged(fighter.id) if key in placed]
        wanted = _wanted(ground, table, fighter, placed)
        cell = placed[fighter.id] = _room(ground, wanted, taken, partners)
        if cell != ground.locate(fighter.place):
            fighter.passing.x, fighter.passing.y = ground.standing_room(table, fighter, cell)
    for fighter in table.fighters.values():
        for key, lies in fighter.passing.dropped.items():
            if ground.locate(lies) not in ground.grid:
                fighter.passing.dropped[key] = ground.centre(ground.cell(lies))


def _tied_together(table: Table, unsettled: dict[str, Fighter]) -> Iterator[Fighter]:
    """Each knot of Engaged fighters in turn, so that nobody else takes the room between them."""
    left = dict(unsettled)
    for first in sorted(unsettled, key=lambda key: -len(table.engaged(key))):
        knot = [first]
        for key in knot:
            if key in left:
                yield left.pop(key)
                knot += table.partners(key) + table.engaged(key)


def _wanted(ground: Mapped, table: Table, fighter: Fighter, placed: dict[str, Cell]) -> Cell:
    if any(fighter.place) or table.engaged(fighter.id):
        return ground.cell(fighter.place)
    for key, cell in placed.items():
        ally = table.fighters[key]
        if ally.side == fighter.side and ally.active and ally.secrecy != "hidden":
            return cell
    grid = ground.grid
    margin = grid.columns // 5
    return margin if fighter.side == "heroes" else grid.columns - 1 - margin, grid.rows // 2


def _room(ground: Mapped, wanted: Cell, taken: set[Cell], partners: list[Cell]) -> Cell:
    def free() -> Iterator[Cell]:
        return (cell for cell in ground.grid.around(wanted) if cell not in taken and ground.grid.safe(cell))

    def close_to(cells: list[Cell]) -> Iterator[Cell]:
        near = (cell for cell in free() if all(apart(cell, other) <= ground.close for other in cells))
        return (cell for cell in near if not any(ground.grid.parted(cell, other) for other in cells))

    same_room = (cell for cell in islice(free(), _NEARBY) if not ground.grid.parted(cell, wanted))
    beside = chain(close_to(partners), close_to(partners[:1])) if partners else ()
    return next(chain(beside, same_room, free()), wanted)


def nearest_fit(ground: Mapped, fighter: Fighter, wanted: Cell, taken: Collection[Cell]) -> Cell:
    """It is on this side of a wall if it can be, and of those equally near it keeps the Space wanted."""
    grid, span = ground.footing(fighter), ground.span(fighter)
    around = (cell for cell in ground.grid.around(wanted) if grid.safe(cell))
    free = (cell for cell in around if not any(part in taken for part in square(cell, span)))

    def remoteness(cell: Cell) -> tuple[bool, int, bool]:
        return ground.grid.parted(cell, wanted), apart(cell, wanted), wanted not in square(cell, span)

    corner = max(0, min(wanted[0], grid.columns - 1)), max(0, min(wanted[1], grid.rows - 1))
    return min(islice(free, _NEARBY), key=remoteness, default=corner)


def refit(ground: Mapped, table: Table, newcomers: Collection[str] = (), *, only_wide: bool = False) -> None:
    """Those who fit stay, the smallest first. Two of one Space may share it, as the Guide put them (M1)."""
    taken: set[Cell] = set()
    misfits = []
    for fighter in sorted(table.fighters.values(), key=lambda one: (one.id in newcomers, ground.span(one))):
        cell, span = ground.locate(fighter.place), ground.span(fighter)
        crowded = span > 1 and fighter.active and not taken.isdisjoint(square(cell, span))
        if (span > 1 or not only_wide) and (crowded or ground.footing(fighter)[cell] == BLOCKED):
            misfits.append(fighter)
        elif fighter.active:
            taken.update(square(cell, span))
    for fighter in misfits:
        cell = nearest_fit(ground, fighter, ground.cell(fighter.place), taken)
        fighter.passing.x, fighter.passing.y = ground.centre(cell)
        taken.update(square(cell, ground.span(fighter)) if fighter.active else ())


def from_the_line(table: Table) -> Scene:
    """Lay Story Mode's line on the map, which grows to fit. Everyone shifts alike, so distances are kept."""
    scene, fighters = table.scene, table.fighters.values()
    columns, rows = (scene.columns, scene.rows) if scene.columns else FIRST_SIZE
    scene = replace(scene, sizes=scene.sizes or not scene.columns)  # A new map has real sizes (M1).
    if not table.fighting and not any(any(fighter.place) for fighter in fighters):
        return replace(scene, columns=columns, rows=rows)
    xs = [fighter.passing.x for fighter in fighters] or [0]
    low, high = min(xs), max(xs)
    dx = ZONE * max(0, ceil(-low / ZONE))
    if not scene.columns:
        dx = ZONE * max(ceil(-low / ZONE), round((columns * SPACE - low - high) / 2 / ZONE))
    dy = 0 if any(fighter.passing.y for fighter in fighters) else SPACE * (rows // 2)
    for passing in (fighter.passing for fighter in fighters):
        passing.x, passing.y = passing.x + dx, passing.y + dy
        passing.dropped = {key: (x + dx, y + dy) for key, (x, y) in passing.dropped.items()}
    stretches = (replace(s, start=s.start + dx, end=s.end + dx) for s in scene.stretches)
    return replace(
        scene,
        columns=min(MAX_SPACES, max(columns, int(high + dx + 1) // SPACE + 1)),
        rows=rows,
        stretches=tuple(s for s in stretches if s.start >= -FARTHEST and s.end <= FARTHEST),
    )
