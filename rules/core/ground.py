"""Geometry. `Ground` is what the rules ask of a scene mode; this one is Story Mode's line (T4)."""

from collections.abc import Collection
from itertools import pairwise, product
from math import copysign
from typing import NamedTuple

from msgspec import Struct

from rules.core.fighter import Fighter
from rules.core.forms import Option, Route
from rules.core.refusal import Refusal
from rules.core.scene import CLOSE, FARTHEST, Body, Door, Place, Scene
from rules.core.table import Table


class Leg(Struct, frozen=True):
    """One step of a route: where it ends, and the metres of movement that it uses."""

    to: Place
    cost: float


class Danger(NamedTuple):
    place: Place
    penalty: int


class Ground:
    """Story Mode's line. It reads only x, and keeps y so that a map finds everyone where it left them."""

    directions: tuple[Option, ...] = (
        Option("direction away", "Away from you", value="away"),
        Option("direction higher", "Up the line", value="higher"),
        Option("direction lower", "Down the line", value="lower"),
    )

    def __init__(self, scene: Scene) -> None:
        self.scene = scene

    def distance(self, one: Place, other: Place) -> float:
        return round(abs(one[0] - other[0]), 2)

    def blocks_shot(self, one: Place, other: Place) -> bool:
        return False

    def body(self, fighter: Fighter, at: Place | None = None) -> Body:
        """Where they stand, or would stand `at` another place."""
        return (at or fighter.place,)

    def middle(self, fighter: Fighter) -> Place:
        body = self.body(fighter)
        return (body[0][0] + body[-1][0]) / 2, (body[0][1] + body[-1][1]) / 2

    def gap(self, one: Body, other: Body) -> float:
        """The distance between their nearest parts (M1)."""
        return self.distance(one[0], other[0])

    def touches(self, one: Body, other: Body, metres: float = CLOSE) -> bool:
        """Whether they are this near, with no wall or closed door between them (M2)."""
        return self.gap(one, other) <= metres

    def reaches(self, one: Body, other: Body, metres: float) -> bool:
        """Whether a shot this long gets from some part of one to some part of the other."""
        return any(
            self.distance(a, b) <= metres and not self.blocks_shot(a, b) for a, b in product(one, other)
        )

    def between(self, one: Fighter, other: Fighter) -> float:
        """The `gap` between two fighters where they stand."""
        gap = abs(one.passing.x - other.passing.x)
        return round(gap, 2) if gap % 1 else gap

    def close_to(self, one: Fighter, other: Fighter) -> bool:
        """Whether one fighter `touches` another."""
        return self.between(one, other) <= CLOSE

    def in_reach(self, one: Fighter, other: Fighter, metres: float) -> bool:
        """Whether one fighter `reaches` another."""
        return self.between(one, other) <= metres

    def shows(self, table: Table, body: Body) -> bool:
        """Whether fog leaves any of it in the heroes' sight (M3)."""
        return True

    def look(self, table: Table) -> bool:
        """Note what the heroes see from where they stand, and say whether any of it is new."""
        for fighter in table.fighters.values():
            fighter.passing.unseen = False
        return False

    def doors_beside(self, table: Table, fighter: Fighter) -> list[tuple[Door, str]]:
        """Those that the fighter knows of, each with the way that it lies."""
        return []

    def astride(self, fighter: Fighter, door: Door) -> bool:
        return False

    def measured(self, metres: float) -> float:
        """The greatest `distance` that counts as within so many metres (T4)."""
        return metres

    def aimed_at(self, fighter: Fighter, x: float, y: float | None) -> Place:
        """The place that a fighter means by these metres."""
        if y is not None or abs(x) > FARTHEST:
            raise Refusal("That is no place on the line.")
        return x, fighter.passing.y

    def in_cone(self, start: Place, toward: Place, place: Place) -> bool:
        """Whether a place lies in the direction of a cone (A2). From a shared point it goes up the line."""
        return place[0] <= start[0] if toward[0] < start[0] else place[0] >= start[0]

    def describe(self, place: Place) -> str:
        return f"{place[0]:g} m"

    def tell_move(self, start: Place, end: Place) -> str:
        return f"moves to {self.describe(end)}"

    def snap(self, table: Table, fighter: Fighter, place: Place) -> Place:
        """Where a fighter stands whom the Guide puts at this place."""
        return round(place[0], 2), round(place[1], 2)

    def arrange(self, table: Table, newcomers: Collection[str] = ()) -> None:
        """Find room for the newcomers, and for anyone who is off the map."""

    def refit(self, table: Table) -> None:
        """Whoever no longer fits where they stand steps to the nearest place where they do (M1)."""

    def route(self, table: Table, mover: Fighter, route: Route, allowance: float) -> list[Leg]:
        """The legs of a voluntary move. No leg steps out of Close from an Engaged foe part-way."""
        start, y = mover.place
        end = self._destination(table, mover, route, allowance)
        if abs(end) > FARTHEST:
            raise Refusal("That is beyond the edge of the scene.")
        if self._wall(start, end) != end:
            raise Refusal("The way is blocked.")
        rough = route.difficult or 0
        if not 0 <= rough <= abs(end - start):
            raise Refusal("The difficult metres must be part of the move.")
        stops = [
            table.fighters[foe].passing.x + copysign(CLOSE, end - start) for foe in table.engaged(mover.id)
        ]
        legs = [Leg((x, y), cost) for x, cost in self._costs(start, end, rough, stops)]
        if (cost := round(sum(leg.cost for leg in legs), 2)) > allowance:
            raise Refusal(f"That takes {cost:g} m of movement, and you have {allowance:g} m.")
        return legs

    def walkable(self, table: Table, mover: Fighter, legs: tuple[Leg, ...]) -> tuple[Leg, ...]:
        """As much of a planned route as can really be walked now."""
        for index, leg in enumerate(legs):
            if self._wall(mover.passing.x, leg.to[0]) != leg.to[0]:
                return legs[:index]
        return legs

    def carried(self, table: Table, mover: Fighter, to: Place) -> list[tuple[Fighter, Place]]:
        """Where a step leaves those whom the mover holds (B4)."""
        shift = to[0] - mover.passing.x
        held = [table.fighters[key] for key in table.holding(mover.id)]
        return [(one, (round(one.passing.x + shift, 2), one.passing.y)) for one in held]

    def pushed(
        self, table: Table, group: list[Fighter], source: Place, direction: str, distance: float
    ) -> list[Place]:
        """Where forced movement leaves a group that moves as one. "Away" is from `source` to its first."""
        away = -1 if group[0].passing.x < source[0] else 1
        shift = distance * {"higher": 1, "lower": -1}.get(direction, away)
        shift = min((self._wall(f.passing.x, f.passing.x + shift) - f.passing.x for f in group), key=abs)
        return [(round(f.passing.x + shift, 2), f.passing.y) for f in group]

    def pulled(self, table: Table, anchor: Fighter, drawn: Fighter, distance: float) -> Place:
        """Where a pull leaves `drawn`. It is a push from the far side, which ends at the anchor."""
        (ax, ay), (x, y) = self.middle(anchor), self.middle(drawn)
        distance = min(distance, self.gap(self.body(anchor), self.body(drawn)))
        return self.pushed(table, [drawn], (2 * x - ax, 2 * y - ay), "away", distance)[0]

    def beside(self, table: Table, anchor: Fighter, drawn: Fighter) -> Place:
        """The nearest place for `drawn` that is Close to `anchor`."""
        return anchor.passing.x + copysign(CLOSE, drawn.passing.x - anchor.passing.x), drawn.passing.y

    def danger(self, table: Table, shover: Fighter, target: Fighter) -> Danger | None:
        """The dangerous terrain that a Shove would put the target in, if the scene shows any."""
        return None

    def _destination(self, table: Table, mover: Fighter, route: Route, allowance: float) -> float:
        start = mover.passing.x
        if route.y is not None:
            raise Refusal(f"“{route.x:g},{route.y:g}” is not a number of metres.")
        if route.x is not None:
            return route.x
        if route.by is not None:
            return round(start + route.by, 2)
        if not route.toward:
            return start
        gap = table.fighters[route.toward].passing.x - start
        end = self._wall(start, start + copysign(max(0, abs(gap) - CLOSE), gap))
        rough = max(0, route.difficult or 0)
        for x, cost in self._costs(start, end, rough, []):
            if cost > allowance:
                return round(start + (x - start) * allowance / cost, 2)
            start, allowance = x, allowance - cost
        return round(end, 2)

    def _costs(self, start: float, end: float, rough: float, stops: list[float]) -> list[tuple[float, float]]:
        difficult = [(s.start, s.end) for s in self.scene.stretches if s.terrain == "difficult"]
        if rough:
            edge = start + copysign(rough, end - start)
            difficult.append((min(start, edge), max(start, edge)))
        cuts = [*stops, *(x for stretch in difficult for x in stretch)]
        inside = {round(x, 2) for x in cuts if min(start, end) < x < max(start, end)}
        points = sorted({start, end, *inside}, reverse=end < start)
        return [
            (b, round(abs(b - a), 2) * (2 if any(low < (a + b) / 2 < high for low, high in difficult) else 1))
            for a, b in pairwise(points)
        ]

    def _wall(self, start: float, end: float) -> float:
        """How far towards `end` one gets. Someone placed inside a blocked stretch may walk out."""
        for stretch in self.scene.stretches:
            if stretch.terrain == "blocked":
                if start <= stretch.start < end:
                    end = stretch.start
                elif end < stretch.end <= start:
                    end = stretch.end
        return end
