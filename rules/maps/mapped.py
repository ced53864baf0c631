"""What Tactical and Cinematic scenes share: routes, shots and pushes over a grid of cells."""

from collections.abc import Collection
from functools import cached_property
from typing import ClassVar

from rules.core.fighter import Fighter
from rules.core.forms import Option, Route
from rules.core.ground import Ground, Leg
from rules.core.refusal import Refusal
from rules.core.scene import BLOCKED, DANGEROUS, Cell, Place
from rules.core.table import Table
from rules.maps.grid import COMPASS, Grid, apart, heading, shifted
from rules.maps.search import cheapest, flood


def known_to(mover: Fighter, other: Fighter) -> bool:
    """A route is planned as if the hidden were not there, or it would give them away."""
    return other.secrecy != "hidden" or mover.side == "foes"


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
        costs = flood(self.grid, start, shut, allowance / self.side + 2 * self.grace)
        return {
            cell: steps * self.side
            for cell, steps in costs.items()
            if steps and cell not in taken and self.needs(steps * self.side, cell) <= allowance
        }

    def route(self, table: Table, mover: Fighter, route: Route, allowance: float) -> list[Leg]:
        if route.difficult is not None:
            raise Refusal("On a map, the ground says what is difficult.")
        if route.toward:
            return self._toward(table, mover, self.cell(table.fighters[route.toward].place), allowance)
        if route.x is not None:
            place = route.x, mover.passing.y if route.y is None else route.y
        elif route.by is not None:
            place = mover.passing.x + route.by, mover.passing.y
        else:
            return []
        return self._to(table, mover, self.on_map(place), allowance)

    def _to(self, table: Table, mover: Fighter, goal: Cell, allowance: float) -> list[Leg]:
        start, grid = self.cell(mover.place), self.grid
        if goal == start:
            return self.stay(table, mover, min(allowance, 2))
        shut, taken = self.in_the_way(table, mover)
        if grid[goal] == BLOCKED:
            raise Refusal(f"That {self.unit} is blocked.")
        if grid[goal] == DANGEROUS != grid[start]:
            raise Refusal(f"That {self.unit} is dangerous. Only the Guide can put you there.")
        if goal in taken:
            raise Refusal("Someone is standing there.")
        path = cheapest(
            grid, start, goal, within=0, shut=shut, stops=goal.__eq__, wary=self._wary(table, mover)
        )
        if not path:
            raise Refusal("The way is blocked.")
        needed = self.needs(self.side * sum(map(grid.cost, path)), goal)
        if needed > allowance:
            raise Refusal(f"That takes {needed:g} m of movement, and you have {allowance:g} m.")
        return self._legs(table, mover, path)

    def _toward(self, table: Table, mover: Fighter, goal: Cell, allowance: float) -> list[Leg]:
        start, grid = self.cell(mover.place), self.grid
        shut, taken = self.in_the_way(table, mover)

        def stops(cell: Cell) -> bool:
            facing = apart(cell, goal) > self.close or grid.in_sight(cell, goal)
            return facing and (cell == start or cell not in taken)

        # When others ring the target, settle for the next ring and save searching the whole map.
        nearest = next((cell for cell in grid.around(goal) if grid.safe(cell) and stops(cell)), goal)
        within, wary = max(self.close, apart(nearest, goal)), self._wary(table, mover)
        path = cheapest(grid, start, goal, within=within, shut=shut, stops=stops, wary=wary)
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

    def _wary(self, table: Table, mover: Fighter) -> Collection[Cell]:
        foes = [table.fighters[key] for key in table.engaged(mover.id)] if self.close else []
        return [self.cell(foe.place) for foe in foes if foe.side != mover.side and known_to(mover, foe)]

    def _legs(self, table: Table, mover: Fighter, path: list[Cell]) -> list[Leg]:
        return [
            Leg(self.standing_room(table, mover, cell), self.side * self.grid.cost(cell)) for cell in path
        ]

    def walkable(self, table: Table, mover: Fighter, legs: tuple[Leg, ...]) -> tuple[Leg, ...]:
        shut, taken = self.in_the_way(table, mover, really=True)
        here, length = self.cell(mover.place), 0
        for index, leg in enumerate(legs, 1):
            cell = self.locate(leg.to)
            if cell != here and (cell in shut or cell not in dict(self.grid.steps(here))):
                break
            here = cell
            if cell not in taken:
                length = index
        return legs[:length]

    def slide(
        self, group: list[Fighter], source: Place, direction: str, steps: int, taken: Collection[Cell]
    ) -> Cell:
        """How far a push shifts a group. Someone alone may fall into danger, though not over a railing."""
        grid = self.grid
        way = COMPASS.get(direction) or heading(source, group[0].place)
        cells, shift = [self.cell(fighter.place) for fighter in group], (0, 0)
        for _ in range(steps):
            moves = [(cell, shifted(cell, way)) for cell in cells]
            if any(grid.walled(start, end) or end in taken for start, end in moves):
                break
            falls = any(grid[end] == DANGEROUS != grid[start] for start, end in moves)
            if falls and (len(group) > 1 or grid.railing(cells[0])):
                break
            cells, shift = [end for _, end in moves], shifted(shift, way)
            if falls:
                break
        return shift
