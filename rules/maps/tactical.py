"""Tactical scenes: Spaces of 2 m, with one active fighter in each (T4)."""

from collections.abc import Collection, Iterable

from rules.core.fighter import Fighter
from rules.core.ground import Danger
from rules.core.scene import DANGEROUS, SPACE, Cell, Place, spaces
from rules.core.table import Table
from rules.maps.grid import Grid, apart, cell_name, grid_of, heading, shifted
from rules.maps.mapped import Mapped, known_to
from rules.maps.placing import arrange


class Tactical(Mapped):
    unit, side, close, grace = "Space", SPACE, 1, 0

    def lay_out(self) -> Grid:
        return grid_of(self.scene.columns, self.scene.rows, self.scene.spaces)

    def centre(self, cell: Cell) -> Place:
        return float(cell[0] * SPACE), float(cell[1] * SPACE)

    def describe(self, place: Place) -> str:
        return cell_name(self.cell(place))

    def arrange(self, table: Table, newcomers: Collection[str] = ()) -> None:
        arrange(self, table, newcomers)

    def in_the_way(
        self, table: Table, mover: Fighter, *, really: bool = False
    ) -> tuple[set[Cell], set[Cell]]:
        shut, taken = set(), set()
        along = (mover.id, *table.holding(mover.id))
        for other in table.fighters.values():
            if other.active and other.id not in along and (really or known_to(mover, other)):
                taken.add(cell := self.locate(other.place))
                if other.side != mover.side:
                    shut.add(cell)
        return shut, taken

    def _taken(self, table: Table, but: Iterable[Fighter]) -> set[Cell]:
        moving = {fighter.id for fighter in but}
        return {self.cell(f.place) for f in table.fighters.values() if f.active and f.id not in moving}

    def _next_to(self, anchor: Cell, wanted: Cell, taken: Collection[Cell]) -> Cell:
        """The free Space beside the anchor that is nearest the one wanted; in a crush, the anchor's."""
        free = [cell for cell, _ in self.grid.steps(anchor) if cell not in taken]
        return min(free, key=lambda c: (c[0] - wanted[0]) ** 2 + (c[1] - wanted[1]) ** 2, default=anchor)

    def carried(self, table: Table, mover: Fighter, to: Place) -> list[tuple[Fighter, Place]]:
        held = [table.fighters[key] for key in table.holding(mover.id)]
        if not held:
            return []
        start, end = self.cell(mover.place), self.cell(to)
        taken, moves = self._taken(table, [mover, *held]), []
        for one in held:
            wanted = shifted(self.cell(one.place), (end[0] - start[0], end[1] - start[1]))
            taken.add(cell := self._next_to(end, wanted, taken))
            moves.append((one, self.centre(cell)))
        return moves

    def pushed(
        self, table: Table, group: list[Fighter], source: Place, direction: str, distance: float
    ) -> list[Place]:
        shift = self.slide(group, source, direction, spaces(distance), self._taken(table, group))
        return [self.centre(shifted(self.cell(fighter.place), shift)) for fighter in group]

    def beside(self, table: Table, anchor: Fighter, drawn: Fighter) -> Place:
        taken = self._taken(table, [drawn])
        return self.centre(self._next_to(self.cell(anchor.place), self.cell(drawn.place), taken))

    def danger(self, table: Table, shover: Fighter, target: Fighter) -> Danger | None:
        """Danger straight behind the target, or past a railing there. A railed edge of the map counts."""
        grid, start = self.grid, self.cell(target.place)
        if grid[start] == DANGEROUS:
            return None
        way = heading(self.cell(shover.place), start)
        edge, beyond = start, shifted(start, way)
        if grid.railing(beyond) and not grid.walled(start, beyond):
            edge, beyond = beyond, shifted(beyond, way)
        penalty = max(grid.railing(start), grid.railing(edge))
        if beyond not in grid:
            return Danger(target.place, penalty) if penalty else None
        if grid[beyond] != DANGEROUS or grid.walled(edge, beyond):
            return None
        taken = self._taken(table, [target])
        pit = (cell for cell in grid.around(beyond) if grid[cell] == DANGEROUS and cell not in taken)
        landing = next(pit, beyond)
        return Danger(self.centre(landing if apart(landing, beyond) <= 1 else beyond), penalty)
