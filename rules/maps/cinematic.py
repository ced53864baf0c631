"""Cinematic scenes: named Zones of 10 m, in which everyone is Close (T4, T5).

A fighter still has a place inside the Zone, so that a Tactical map finds them there.
"""

from collections.abc import Collection
from typing import Final

from rules.core.fighter import Fighter
from rules.core.ground import Danger, Leg
from rules.core.scene import DANGEROUS, SPACE, ZONE, Cell, Place, zones
from rules.core.table import Table
from rules.maps.grid import COMPASS, Grid, cell_name, grid_of, shifted
from rules.maps.mapped import Mapped, known_to
from rules.maps.placing import arrange

# The offsets of a Zone's Spaces from its middle one, nearest first.
_SPOTS: Final = [(SPACE * (x - 2), SPACE * (y - 2)) for x, y in Grid(5, 5, ()).around((2, 2))]


class Cinematic(Mapped):
    unit, side, close, grace = "Zone", ZONE, 0, 0.5

    def lay_out(self) -> Grid:
        return grid_of(*self.scene.zone_size, self.scene.zones)

    def centre(self, cell: Cell) -> Place:
        return float(cell[0] * ZONE + 2 * SPACE), float(cell[1] * ZONE + 2 * SPACE)

    def describe(self, place: Place) -> str:
        cell = self.cell(place)
        return next((zone.name for zone in self.scene.names if zone.cell == cell), f"Zone {cell_name(cell)}")

    def tell_move(self, start: Place, end: Place) -> str:
        inside = self.cell(start) == self.cell(end)
        return f"{'repositions inside' if inside else 'moves to'} {self.describe(end)}"

    def arrange(self, table: Table, newcomers: Collection[str] = ()) -> None:
        arrange(self, table, newcomers)

    def standing_room(self, table: Table, fighter: Fighter, cell: Cell) -> Place:
        taken = {other.place for other in table.fighters.values() if known_to(fighter, other)}
        x, y = self.centre(cell)
        spots = [(x + dx, y + dy) for dx, dy in _SPOTS]
        return next((spot for spot in spots if spot not in taken), spots[spots[0] == fighter.place])

    def reachable(self, table: Table, mover: Fighter, allowance: float) -> dict[Cell, float]:
        inside = {self.cell(mover.place): min(allowance, 2)} if allowance > 0 else {}
        return inside | super().reachable(table, mover, allowance)

    def stay(self, table: Table, mover: Fighter, cost: float) -> list[Leg]:
        return [Leg(self.standing_room(table, mover, self.cell(mover.place)), cost)] if cost > 0 else []

    def carried(self, table: Table, mover: Fighter, to: Place) -> list[tuple[Fighter, Place]]:
        return [(table.fighters[key], to) for key in table.holding(mover.id)]

    def pushed(
        self, table: Table, group: list[Fighter], source: Place, direction: str, distance: float
    ) -> list[Place]:
        dx, dy = self.slide(group, source, direction, zones(distance), ())
        return [(fighter.passing.x + dx * ZONE, fighter.passing.y + dy * ZONE) for fighter in group]

    def beside(self, table: Table, anchor: Fighter, drawn: Fighter) -> Place:
        return self.standing_room(table, drawn, self.cell(anchor.place))

    def danger(self, table: Table, shover: Fighter, target: Fighter) -> Danger | None:
        """It is a dangerous Zone that shares a side with this one, or a hazard or railed drop inside it."""
        grid, here = self.grid, self.cell(target.place)
        sides = [shifted(here, way) for way in COMPASS.values() if not all(way)]
        pits = [cell for cell in sides if grid[cell] == DANGEROUS != grid[here]]
        if pits:
            return Danger(self.standing_room(table, target, pits[0]), grid.railing(here))
        if grid.railing(here) or grid[here] == DANGEROUS:
            return Danger(target.place, grid.railing(here))
        return None
