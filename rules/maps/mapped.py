"""What Tactical and Cinematic scenes share: routes, shots and pushes over a grid of cells."""

from collections.abc import Collection
from functools import cached_property
from itertools import islice
from typing import ClassVar, Final

from rules.core.fighter import Fighter
from rules.core.forms import Option, Route
from rules.core.ground import Ground, Leg
from rules.core.refusal import Refusal
from rules.core.scene import BLOCKED, DANGEROUS, Cell, Place
from rules.core.table import Table
from rules.maps.grid import COMPASS, Box, Grid, apart, heading, outside, shifted, square
from rules.maps.search import cheapest, flood

_SETTLE: Final = 8  # Within so many cells, a place behind a wall does not count as near.


def known_to(mover: Fighter, other: Fighter) -> bool:
    """A route is planned as if the hidden were not there, or it would give them away."""
    return not other.hidden or mover.side == "foes"


class Mapped(Ground):
    unit: ClassVar[str]
    side: ClassVar[int]  # Of a cell, in metres.
    close: ClassVar[int]  # How many cells apart is still Close.
    # The share of a route's last step that need not be paid for. It is how T4's conversions round.
    grace: ClassVar[float]

    directions = (
        Option("direction away", "Away from you", value="away"),
        *(Option(f"direction {name}", name.capitalize(), value=name) for name in COMPASS),
    )

    @cached_property
    def grid(self) -> Grid:
        return self.lay_out()

    def lay_out(self) -> Grid:
        raise NotImplementedError

    def centre(self, cell: Cell) -> Place:
        raise NotImplementedError

    def span(self, fighter: Fighter) -> int:
        """How many cells across they are."""
        return 1

    def footing(self, fighter: Fighter) -> Grid:
        return self.grid.for_span(self.span(fighter))

    def overlapping(self, mover: Fighter, other: Fighter) -> Box:
        """Where the mover would share a cell with the other."""
        (x, y), back, on = self.cell(other.place), self.span(mover) - 1, self.span(other) - 1
        return (x - back, y - back), (x + on, y + on)

    def standing_room(self, table: Table, fighter: Fighter, cell: Cell) -> Place:
        """The place in this cell that the fighter would take."""
        return self.centre(cell)

    def in_the_way(
        self, table: Table, mover: Fighter, *, really: bool = False
    ) -> tuple[set[Cell], set[Cell]]:
        """The cells that the mover cannot pass, and those where they cannot stop."""
        return set(), set()

    def stay(self, table: Table, mover: Fighter, cost: float) -> list[Leg]:
        """A move that ends in the cell where it began."""
        return []

    def locate(self, place: Place) -> Cell:
        """The cell under a place, which may be off the map."""
        return int((place[0] + 1) // self.side), int((place[1] + 1) // self.side)

    def cell(self, place: Place) -> Cell:
        """The cell of the map nearest to a place."""
        (x, y), grid = self.locate(place), self.grid
        return min(max(x, 0), grid.columns - 1), min(max(y, 0), grid.rows - 1)

    def on_map(self, place: Place) -> Cell:
        if (cell := self.locate(place)) not in self.grid:
            raise Refusal("That is off the map.")
        return cell

    def distance(self, one: Place, other: Place) -> float:
        return self.side * apart(self.locate(one), self.locate(other))

    def between(self, one: Fighter, other: Fighter) -> float:
        return self.gap(self.body(one), self.body(other))

    def close_to(self, one: Fighter, other: Fighter) -> bool:
        return self.touches(self.body(one), self.body(other))

    def in_reach(self, one: Fighter, other: Fighter, metres: float) -> bool:
        return self.reaches(self.body(one), self.body(other), metres)

    def blocks_shot(self, one: Place, other: Place) -> bool:
        return not self.grid.in_sight(self.cell(one), self.cell(other))

    def measured(self, metres: float) -> float:
        return self.side * int(metres / self.side + self.grace)

    def aimed_at(self, fighter: Fighter, x: float, y: float | None) -> Place:
        return self.centre(self.on_map((x, fighter.passing.y if y is None else y)))

    def in_cone(self, start: Place, toward: Place, place: Place) -> bool:
        """A quarter circle between the centres of cells, edges included."""
        (x, y), aim, cell = self.cell(start), self.cell(toward), self.cell(place)
        ax, ay = heading(start, toward) if aim == (x, y) else (aim[0] - x, aim[1] - y)
        dx, dy = cell[0] - x, cell[1] - y
        return ax * dx + ay * dy >= abs(ax * dy - ay * dx)

    def snap(self, table: Table, fighter: Fighter, place: Place) -> Place:
        return self.standing_room(table, fighter, self.on_map(place))

    def needs(self, cost: float, last: Cell) -> float:
        """The movement that one must have for a route of this cost."""
        return cost - self.grace * self.side * self.grid.cost(last)

    def reachable(self, table: Table, mover: Fighter, allowance: float) -> dict[Cell, float]:
        """Each cell where a move could end, as far as the mover knows, and its cost in metres."""
        start = self.cell(mover.place)
        shut, taken = self.in_the_way(table, mover)
        costs = flood(self.footing(mover), start, frozenset(shut), allowance / self.side + 2 * self.grace)
        return {
            cell: steps * self.side
            for cell, steps in costs.items()
            if steps and cell not in taken and self.needs(steps * self.side, cell) <= allowance
        }

    def route(self, table: Table, mover: Fighter, route: Route, allowance: float) -> list[Leg]:
        if route.difficult is not None:
            raise Refusal("On a map, the ground says what is difficult.")
        if route.toward:
            return self._toward(table, mover, table.fighters[route.toward], allowance)
        if route.x is not None:
            place = route.x, mover.passing.y if route.y is None else route.y
        elif route.by is not None:
            place = mover.passing.x + route.by, mover.passing.y
        else:
            return []
        return self._to(table, mover, self.on_map(place), allowance)

    def _to(self, table: Table, mover: Fighter, goal: Cell, allowance: float) -> list[Leg]:
        start, grid = self.cell(mover.place), self.footing(mover)
        if goal == start:
            return self.stay(table, mover, min(allowance, 2))
        shut, taken = self.in_the_way(table, mover)
        if grid[goal] == BLOCKED:
            raise Refusal(
                f"That {self.unit} is blocked." if self.span(mover) == 1 else "You do not fit there."
            )
        if grid[goal] == DANGEROUS != grid[start]:
            raise Refusal(f"That {self.unit} is dangerous. Only the Guide can put you there.")
        if goal in taken:
            raise Refusal("Someone is standing there.")
        path = cheapest(
            grid, start, (goal, goal), within=0, shut=shut, stops=goal.__eq__, wary=self._wary(table, mover)
        )
        if not path:
            raise Refusal("The way is blocked.")
        needed = self.needs(self.side * sum(map(grid.cost, path)), goal)
        if needed > allowance:
            raise Refusal(f"That takes {needed:g} m of movement, and you have {allowance:g} m.")
        return self._legs(table, mover, path)

    def way_to(self, table: Table, mover: Fighter, target: Fighter) -> list[Cell]:
        """The steps to a place beside the target, or as near as one gets."""
        start, grid = self.cell(mover.place), self.footing(mover)
        shut, taken = self.in_the_way(table, mover)
        goal, body, within = self.overlapping(mover, target), self.body(target), _SETTLE

        def stops(cell: Cell) -> bool:
            if cell != start and cell in taken:
                return False
            gap, there = outside(cell, goal), self.body(mover, self.centre(cell))
            if gap <= self.close:
                return self.reaches(there, body, self.side * self.close)
            return gap > within or self.touches(there, body, self.side * gap)

        # When others ring the target, settle for the next ring and save searching the whole map.
        free = (outside(c, goal) for c in grid.around(self.cell(target.place)) if grid.safe(c) and stops(c))
        gaps = islice(free, 1 if goal[0] == goal[1] else 40)
        within, wary = max(self.close, min(gaps, default=0)), self._wary(table, mover)
        return cheapest(grid, start, goal, within=within, shut=shut, stops=stops, wary=wary)

    def _toward(self, table: Table, mover: Fighter, target: Fighter, allowance: float) -> list[Leg]:
        grid, taken = self.footing(mover), self.in_the_way(table, mover)[1]
        path = self.way_to(table, mover, target)
        cost = length = 0
        for index, cell in enumerate(path, 1):
            cost += self.side * grid.cost(cell)
            if self.needs(cost, cell) > allowance:
                break
            if cell not in taken:
                length = index
        return (
            self._legs(table, mover, path[:length])
            if length or not path
            else self.stay(table, mover, allowance)
        )

    def _wary(self, table: Table, mover: Fighter) -> list[Box]:
        foes = [table.fighters[key] for key in table.engaged(mover.id)] if self.close else []
        return [
            self.overlapping(mover, foe) for foe in foes if foe.side != mover.side and known_to(mover, foe)
        ]

    def _legs(self, table: Table, mover: Fighter, path: list[Cell]) -> list[Leg]:
        grid = self.footing(mover)
        return [Leg(self.standing_room(table, mover, cell), self.side * grid.cost(cell)) for cell in path]

    def walkable(self, table: Table, mover: Fighter, legs: tuple[Leg, ...]) -> tuple[Leg, ...]:
        shut, taken = self.in_the_way(table, mover, really=True)
        here, length = self.cell(mover.place), 0
        for index, leg in enumerate(legs, 1):
            cell = self.locate(leg.to)
            if cell != here and (cell in shut or cell not in dict(self.footing(mover).steps(here))):
                break
            here = cell
            if cell not in taken:
                length = index
        return legs[:length]

    def pulled(self, table: Table, anchor: Fighter, drawn: Fighter, distance: float) -> Place:
        """It is aimed afresh at each cell, since one of the eight directions could lead past the anchor."""
        moved, grid = drawn.copy(), self.footing(drawn)
        for _ in range(int(self.measured(distance) // self.side)):
            if self.gap(self.body(anchor), self.body(moved)) <= self.side * self.close:
                break
            start = self.cell(moved.place)
            moved.passing.x, moved.passing.y = super().pulled(table, anchor, moved, self.side)
            end = self.cell(moved.place)
            if end == start or grid[end] == DANGEROUS != grid[start]:
                break
        return moved.place

    def slide(
        self, group: list[Fighter], source: Place, direction: str, steps: int, taken: Collection[Cell]
    ) -> Cell:
        """How far a push shifts a group. Someone alone may fall into danger, though not over a railing."""
        grids, spans = list(map(self.footing, group)), list(map(self.span, group))
        way = COMPASS.get(direction) or heading(source, self.middle(group[0]))
        cells, shift = [self.cell(fighter.place) for fighter in group], (0, 0)
        for _ in range(steps):
            ends = [shifted(cell, way) for cell in cells]
            moves = list(zip(grids, cells, ends, strict=True))
            entered = (cell for end, span in zip(ends, spans, strict=True) for cell in square(end, span))
            if any(grid.walled(start, end) for grid, start, end in moves) or any(c in taken for c in entered):
                break
            falls = any(grid[end] == DANGEROUS != grid[start] for grid, start, end in moves)
            if falls and (len(group) > 1 or grids[0].railing(cells[0])):
                break
            cells, shift = ends, shifted(shift, way)
            if falls:
                break
        return shift
