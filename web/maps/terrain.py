"""The ground, as shapes for an SVG. Every layer of a map shares one `Plan`, so that they line up."""

import textwrap
from collections.abc import Iterable, Iterator
from itertools import groupby
from typing import Final, NamedTuple

from rules.core.scene import BLOCKED, DANGEROUS, DIFFICULT, RAILINGS, Cell
from rules.maps.grid import Grid, column_name, shifted
from rules.maps.mapped import Mapped

SIDES: Final = {"Space": 40, "Zone": 160}
MARGIN: Final = 26  # Room for the letters and numbers.
KINDS: Final = {DIFFICULT: "difficult", BLOCKED: "blocked", DANGEROUS: "dangerous"}


class Plan(NamedTuple):
    unit: str
    columns: int
    rows: int
    side: int  # Of a cell, in the drawing's own units.

    @property
    def width(self) -> int:
        return self.columns * self.side

    @property
    def height(self) -> int:
        return self.rows * self.side

    @property
    def box(self) -> str:
        return f"{-MARGIN} {-MARGIN} {self.width + MARGIN + 4} {self.height + MARGIN + 4}"

    def middle(self, cell: Cell) -> tuple[int, int]:
        return cell[0] * self.side + self.side // 2, cell[1] * self.side + self.side // 2

    def outline(self, cells: Iterable[Cell]) -> str:
        """A path that covers these cells. Runs along a row are merged, which keeps a large map small."""
        side, shapes = self.side, []
        ordered = enumerate(sorted(cells, key=lambda cell: cell[::-1]))
        for _, group in groupby(ordered, lambda item: (item[1][1], item[1][0] - item[0])):
            run = [cell for _, cell in group]
            length = len(run) * side
            shapes.append(f"M{run[0][0] * side} {run[0][1] * side}h{length}v{side}h-{length}z")
        return "".join(shapes)


class Label(NamedTuple):
    x: int
    y: int
    text: str


def plan_of(ground: Mapped) -> Plan:
    return Plan(ground.unit, ground.grid.columns, ground.grid.rows, SIDES[ground.unit])


def terrain_name(grid: Grid, cell: Cell) -> str:
    return f"railing −{grid.railing(cell)}" if grid.railing(cell) else KINDS.get(grid[cell], "")


def _painted(grid: Grid, letters: str) -> list[Cell]:
    rows = ((y, row) for y, row in enumerate(grid.letters) if any(letter in row for letter in letters))
    return [(x, y) for y, row in rows for x, letter in enumerate(row) if letter in letters]


def patches(plan: Plan, grid: Grid) -> Iterator[tuple[str, str, str]]:
    """The kind, the name and the outline of each sort of ground that the map has."""
    for letter in (*KINDS, *RAILINGS):
        if cells := _painted(grid, letter):
            yield KINDS.get(letter, "railing"), terrain_name(grid, cells[0]), plan.outline(cells)


def rails(plan: Plan, grid: Grid) -> str:
    """A railing is drawn along the sides that face a drop; one that guards nothing, all round."""
    ways, reach, lines = [(0, -1), (1, 0), (0, 1), (-1, 0)], plan.side // 2, []
    for cell in _painted(grid, RAILINGS):
        drops = [way for way in ways if grid[shifted(cell, way)] == DANGEROUS]
        edges = [way for way in ways if shifted(cell, way) not in grid]
        x, y = plan.middle(cell)
        for dx, dy in drops or edges or [way for way in ways if not grid.railing(shifted(cell, way))]:
            if dx:
                lines.append(f"M{x + dx * (reach - 2)} {y - reach}v{plan.side}")
            else:
                lines.append(f"M{x - reach} {y + dy * (reach - 2)}h{plan.side}")
    return "".join(lines)


def rulers(plan: Plan) -> Iterator[Label]:
    yield from (Label(plan.middle((x, 0))[0], -6, column_name(x)) for x in range(plan.columns))
    yield from (Label(-13, plan.middle((0, y))[1] + 5, str(y + 1)) for y in range(plan.rows))


def zone_names(plan: Plan, ground: Mapped) -> Iterator[Label]:
    for zone in ground.scene.names if ground.unit == "Zone" else ():
        for number, text in enumerate(textwrap.wrap(zone.name, 18)):
            yield Label(plan.middle(zone.cell)[0], zone.cell[1] * plan.side + 22 + 15 * number, text)
