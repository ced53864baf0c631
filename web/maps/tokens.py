"""Fighters, and what ties them, as shapes for an SVG. It is given only what one sight may see."""

from collections.abc import Iterator
from math import atan2, ceil, degrees, sqrt
from typing import Final, NamedTuple

from encounters.visibility import SeenFighter, SeenTable
from rules.core.scene import Cell
from rules.maps.mapped import Mapped
from sheets.text import graphemes
from web.maps.terrain import Label, Plan

_WOUNDS: Final = ("hurt", "badly")
_ZONE_HEADING: Final = 28
_ZONE_PITCH: Final = 48


class Face(NamedTuple):
    """All that a token shows, so that it is drawn again only when it would look different."""

    id: str
    title: str
    hero: bool
    letters: str
    looks: str
    cell: str
    transform: str
    span: int
    portrait: str


class Token(NamedTuple):
    fighter: SeenFighter
    cell: Cell
    x: int
    y: int
    scale: float
    span: int = 1  # Spaces across, of which `cell` is the top left one.

    def covers(self, cell: Cell) -> bool:
        return all(0 <= cell[axis] - self.cell[axis] < self.span for axis in (0, 1))

    def face(self, letters: str, portrait: str) -> Face:
        fighter = self.fighter
        return Face(
            fighter.id,
            f"{fighter.name}, {fighter.condition.lower()}",
            fighter.side == "heroes",
            letters,
            self.looks + " long" * (len(graphemes(letters)) > 2),
            f"{self.cell[0]},{self.cell[1]}",
            f"translate({self.x} {self.y}) scale({self.scale})",
            self.span,
            portrait,
        )

    @property
    def looks(self) -> str:
        fighter = self.fighter
        looks = {
            "accent" if fighter.side == "heroes" else "bad": True,
            "acting": fighter.acting,
            "fallen": fighter.state != "active",
            "unseen": fighter.hidden,
            "prone": fighter.prone,
            fighter.health: fighter.state == "active" and fighter.health in _WOUNDS,
        }
        return " ".join(name for name, worn in looks.items() if worn)


class Tie(NamedTuple):
    """An engagement, or a hold that points from the holder to the held."""

    one: Token
    other: Token
    hold: bool

    @property
    def midway(self) -> str:
        one, other = self.one, self.other
        angle = round(degrees(atan2(other.y - one.y, other.x - one.x))) if self.hold else 0
        # Where their edges meet, which is nearer the centre of the smaller.
        pairs = (one.x, other.x), (one.y, other.y)
        x, y = ((near * other.span + far * one.span) // (one.span + other.span) for near, far in pairs)
        return f"translate({x} {y}) rotate({angle})"


def _knotted(seen: SeenTable) -> Iterator[SeenFighter]:
    """Those who are Engaged come one after another, so that they are drawn side by side."""
    left = dict(seen.fighters)
    for first in sorted(left, key=lambda key: (not left[key].engaged, len(left[key].engaged), key)):
        knot = [first]
        while knot:
            if fighter := left.pop(knot.pop(), None):
                yield fighter
                knot += fighter.engaged


def _spread(plan: Plan, cell: Cell, fighters: list[SeenFighter], large: list[Token]) -> Iterator[Token]:
    """Several in one cell stand in rows that wind to and fro, and shrink if they must."""
    zone = plan.unit == "Zone"
    x, y = plan.middle(cell)
    standing = [fighter for fighter in fighters if fighter.state == "active"]
    straddled = any(token.covers(cell) and token.fighter.state == "active" for token in large)
    if not zone and (len(standing) == 1 or (straddled and not standing)):
        # The fallen take up no room, so whoever stands over them keeps their size.
        yield from (Token(fighter, cell, x, y, 1.0) for fighter in standing)
        for index, fallen in enumerate(fighter for fighter in fighters if fighter.state != "active"):
            yield Token(fallen, cell, x + 13 - 13 * (index % 3), y - 13, 0.4)
        return
    heading = _ZONE_HEADING if zone else 0
    across = ceil(sqrt(len(fighters)))
    down = ceil(len(fighters) / across)
    pitch = min(_ZONE_PITCH, plan.side / across, (plan.side - heading) / down)
    for index, fighter in enumerate(fighters):
        row, column = divmod(index, across)
        dx = (column - (across - 1) / 2) * (-pitch if row % 2 else pitch)
        dy = (row - (down - 1) / 2) * pitch + heading / 2
        yield Token(fighter, cell, round(x + dx), round(y + dy), round(min(1.1, pitch / 40), 2))


def tokens(plan: Plan, ground: Mapped, seen: SeenTable) -> dict[str, Token]:
    crowds: dict[Cell, list[SeenFighter]] = {}
    placed: list[Token] = []
    for fighter in _knotted(seen):
        cell, span = ground.cell(fighter.place), fighter.span
        if span == 1:
            crowds.setdefault(cell, []).append(fighter)
        else:
            x, y = (n * plan.side + span * plan.side // 2 for n in cell)
            placed.append(Token(fighter, cell, x, y, span, span))
    # The large are drawn first, so that nobody is lost under one.
    placed.sort(key=lambda token: token.fighter.state == "active")
    placed += [token for cell, crowd in crowds.items() for token in _spread(plan, cell, crowd, placed)]
    return {token.fighter.id: token for token in placed}


def ties(placed: dict[str, Token]) -> Iterator[Tie]:
    for key, token in placed.items():
        for other in map(placed.__getitem__, token.fighter.engaged):
            if other.fighter.id in token.fighter.holding:
                yield Tie(token, other, hold=True)
            elif key < other.fighter.id and key not in other.fighter.holding:
                yield Tie(token, other, hold=False)


def dropped_in(ground: Mapped, seen: SeenTable) -> dict[Cell, list[str]]:
    lying: dict[Cell, list[str]] = {}
    for name, place in seen.dropped:
        lying.setdefault(ground.cell(place), []).append(name)
    return lying


def dropped(plan: Plan, ground: Mapped, seen: SeenTable) -> Iterator[Label]:
    """In a corner of the cell, where a fighter standing there does not cover it."""
    inset = 8 if plan.unit == "Space" else 16
    for (x, y), names in dropped_in(ground, seen).items():
        yield Label(x * plan.side + inset, (y + 1) * plan.side - inset, ", ".join(names))
