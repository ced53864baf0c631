"""Tactical scenes: Spaces of 2 m, with one active fighter in each (T4), and their walls and fog (M)."""

from collections.abc import Collection, Iterable
from itertools import product
from typing import Final

from rules.core.fighter import Fighter
from rules.core.forms import Route
from rules.core.ground import Danger, Leg
from rules.core.refusal import Refusal
from rules.core.scene import BLOCKED, CLOSE, DANGEROUS, GRAIN, SPACE, Body, Cell, Door, Place, spaces
from rules.core.table import Table
from rules.maps import masks
from rules.maps.fog import Vision, steps_of, vision_of
from rules.maps.grid import COMPASS, Grid, apart, cell_name, grid_for, heading, shifted, square
from rules.maps.mapped import Mapped, known_to
from rules.maps.placing import arrange, nearest_fit, refit
from rules.maps.walls import walls_of

SPANS: Final = {"large": 2, "huge": 3}
_WAYS: Final = {way: name for name, way in COMPASS.items()}


class Tactical(Mapped):
    """A fighter's place is the top left of their Spaces."""

    unit, side, close, grace = "Space", SPACE, 1, 0

    def lay_out(self) -> Grid:
        return grid_for(self.scene)

    def centre(self, cell: Cell) -> Place:
        return float(cell[0] * SPACE), float(cell[1] * SPACE)

    def describe(self, place: Place) -> str:
        return cell_name(self.cell(place))

    def span(self, fighter: Fighter) -> int:
        scene = self.scene
        return min(SPANS.get(fighter.build.size, 1), scene.columns, scene.rows) if scene.sizes else 1

    def body(self, fighter: Fighter, at: Place | None = None) -> Body:
        at = at or fighter.place
        if (span := self.span(fighter)) == 1:
            return (at,)
        return tuple(map(self.centre, square(self.locate(at), span)))

    def gap(self, one: Body, other: Body) -> float:
        if len(one) == len(other) == 1:
            return self.distance(one[0], other[0])
        (ax, ay), (bx, by), (cx, cy), (dx, dy) = map(self.locate, (one[0], one[-1], other[0], other[-1]))
        return SPACE * max(0, cx - bx, ax - dx, cy - by, ay - dy)

    def touches(self, one: Body, other: Body, metres: float = CLOSE) -> bool:
        if self.gap(one, other) > metres:
            return False
        return not self.grid.layers or any(
            self.distance(a, b) <= metres and not self.grid.parted(self.cell(a), self.cell(b))
            for a, b in product(one, other)
        )

    def arrange(self, table: Table, newcomers: Collection[str] = ()) -> None:
        arrange(self, table, newcomers)
        if self.scene.sizes:
            refit(self, table, newcomers, only_wide=True)

    def refit(self, table: Table) -> None:
        refit(self, table)
        arrange(self, table, ())

    def snap(self, table: Table, fighter: Fighter, place: Place) -> Place:
        cell = self.on_map(place)
        unfit = self.span(fighter) > 1 and self.footing(fighter)[cell] == BLOCKED
        return self.centre(nearest_fit(self, fighter, cell, ()) if unfit else cell)

    def vision(self, table: Table) -> Vision | None:
        """None without fog."""
        if not self.scene.fog:
            return None
        heroes = (fighter for fighter in table.fighters.values() if fighter.side == "heroes")
        return vision_of(table.scene, frozenset(self.cell(at) for hero in heroes for at in self.body(hero)))

    def shows(self, table: Table, body: Body) -> bool:
        vision = self.vision(table)
        return vision is None or any(masks.has(vision.in_sight, self.locate(place)) for place in body)

    def look(self, table: Table) -> bool:
        if not (vision := self.vision(table)):
            return super().look(table)
        found = False
        for fighter in table.fighters.values():
            seen = any(masks.has(vision.in_sight, self.cell(place)) for place in self.body(fighter))
            found |= seen and fighter.passing.unseen and fighter.secrecy != "hidden"
            fighter.passing.unseen = not seen
        # Nothing is remembered from where the Guide tries the heroes out.
        if table.fighting:
            found |= vision.remembered.explored != table.scene.explored
            table.scene = self.scene = vision.remembered
        return found

    def _as_known(self, table: Table, mover: Fighter) -> "Tactical":
        vision = self.vision(table) if mover.side == "heroes" else None
        return Tactical(vision.for_routes) if vision else self

    def reachable(self, table: Table, mover: Fighter, allowance: float) -> dict[Cell, float]:
        return Mapped.reachable(self._as_known(table, mover), table, mover, allowance)

    def route(self, table: Table, mover: Fighter, route: Route, allowance: float) -> list[Leg]:
        vision = self.vision(table) if mover.side == "heroes" else None
        goal = None if route.x is None or not vision else self.locate(self.aimed_at(mover, route.x, route.y))
        if vision and goal and not masks.has(vision.known, goal):
            raise Refusal("You have not seen that Space.")
        return Mapped.route(self._as_known(table, mover), table, mover, route, allowance)

    def doors_beside(self, table: Table, fighter: Fighter) -> list[tuple[Door, str]]:
        if not self.scene.doors:
            return []
        here, found = masks.mask_of(map(self.cell, self.body(fighter))), []
        x, y = ((metres + 1) * GRAIN / SPACE for metres in self.middle(fighter))
        for door, steps in zip(self.scene.doors, steps_of(self.scene), strict=True):
            if steps & here and (door.looks != "wall" or fighter.side == "foes"):
                x1, y1, x2, y2 = door.line
                found.append((door, f"to the {_WAYS[heading((x, y), ((x1 + x2) / 2, (y1 + y2) / 2))]}"))
        return sorted(found, key=lambda each: (each[0].open, sorted((each[0].line[:2], each[0].line[2:]))))

    def astride(self, fighter: Fighter, door: Door) -> bool:
        cells, leaf = list(map(self.cell, self.body(fighter))), walls_of((door.line,))
        return any(leaf.part(one, other) for one, other in product(cells, cells))

    def in_the_way(
        self, table: Table, mover: Fighter, *, really: bool = False
    ) -> tuple[set[Cell], set[Cell]]:
        shut: set[Cell] = set()
        taken: set[Cell] = set()
        along, back = (mover.id, *table.holding(mover.id)), self.span(mover) - 1
        for other in table.fighters.values():
            if other.active and other.id not in along and (really or known_to(mover, other)):
                x, y = self.locate(other.place)
                taken.update(cells := square((x - back, y - back), self.span(other) + back))
                if other.side != mover.side:
                    shut.update(cells)
        return shut, taken

    def _taken(self, table: Table, but: Iterable[Fighter]) -> set[Cell]:
        moving = {fighter.id for fighter in but}
        others = (f for f in table.fighters.values() if f.active and f.id not in moving)
        return {self.cell(place) for other in others for place in self.body(other)}

    def _next_to(self, anchor: Body, drawn: Fighter, wanted: Cell, taken: set[Cell]) -> Cell:
        """The free place beside the anchor that is nearest the one wanted; in a crush, the anchor's."""
        (x, y), span = self.cell(anchor[0]), self.span(drawn)
        if span == len(anchor) == 1:
            free = [cell for cell, _ in self.grid.steps((x, y)) if cell not in taken]
        else:
            taken = taken.union(map(self.cell, anchor))
            free = [
                cell
                for cell in square((x - span, y - span), self.cell(anchor[-1])[0] - x + span + 2)
                if self.footing(drawn).safe(cell)
                and taken.isdisjoint(square(cell, span))
                and self.touches(anchor, self.body(drawn, self.centre(cell)))
            ]
        return min(free, key=lambda c: (c[0] - wanted[0]) ** 2 + (c[1] - wanted[1]) ** 2, default=(x, y))

    def carried(self, table: Table, mover: Fighter, to: Place) -> list[tuple[Fighter, Place]]:
        held = [table.fighters[key] for key in table.holding(mover.id)]
        if not held:
            return []
        start, end = self.cell(mover.place), self.cell(to)
        taken, moves = self._taken(table, [mover, *held]), []
        for one in held:
            wanted = shifted(self.cell(one.place), (end[0] - start[0], end[1] - start[1]))
            cell = self._next_to(self.body(mover, to), one, wanted, taken)
            taken.update(square(cell, self.span(one)))
            moves.append((one, self.centre(cell)))
        return moves

    def pushed(
        self, table: Table, group: list[Fighter], source: Place, direction: str, distance: float
    ) -> list[Place]:
        shift = self.slide(group, source, direction, spaces(distance), self._taken(table, group))
        return [self.centre(shifted(self.cell(fighter.place), shift)) for fighter in group]

    def beside(self, table: Table, anchor: Fighter, drawn: Fighter) -> Place:
        taken = self._taken(table, [drawn])
        return self.centre(self._next_to(self.body(anchor), drawn, self.cell(drawn.place), taken))

    def danger(self, table: Table, shover: Fighter, target: Fighter) -> Danger | None:
        """Danger straight behind the target, or past a railing there. A railed edge of the map counts."""
        grid, start = self.footing(target), self.cell(target.place)
        if grid[start] == DANGEROUS:
            return None
        way = heading(self.middle(shover), self.middle(target))
        edge, beyond = start, shifted(start, way)
        if grid.railing(beyond) and not grid.walled(start, beyond):
            edge, beyond = beyond, shifted(beyond, way)
        penalty = max(grid.railing(start), grid.railing(edge))
        if beyond not in grid:
            return Danger(target.place, penalty) if penalty and not grid.parted(edge, beyond) else None
        if grid[beyond] != DANGEROUS or grid.walled(edge, beyond):
            return None
        taken, span = self._taken(table, [target]), self.span(target)
        pit = (c for c in grid.around(beyond) if grid[c] == DANGEROUS and taken.isdisjoint(square(c, span)))
        landing = next(pit, beyond)
        near = apart(landing, beyond) <= 1 and not grid.parted(beyond, landing)
        return Danger(self.centre(landing if near else beyond), penalty)
