"""The walls and doors that can be made out from a Space. How they were drawn leaves no trace."""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import pairwise, product
from math import dist, gcd, hypot
from typing import Final

from rules.core.scene import GRAIN, MAX_SPACES, Cell, Segment
from rules.maps import masks
from rules.maps.walls import HALF, Walls, cells_along, centre_of, walls_of

_AROUND: Final = tuple(product((-1, 0, 1), repeat=2))
_SHORT: Final = 0.97  # A look stops just short of its mark, which would otherwise be in its own way.


def merged(segments: Iterable[Segment]) -> tuple[Segment, ...]:
    """Those in one line are joined, and all are sorted, so that a secret door is lost in its wall."""
    lines: dict[tuple[int, int, int], list[Segment]] = {}
    for segment in segments:
        x1, y1, x2, y2 = segment if segment[:2] < segment[2:] else (*segment[2:], *segment[:2])
        step = gcd(x2 - x1, y2 - y1)
        dx, dy = (x2 - x1) // step, (y2 - y1) // step
        lines.setdefault((dx, dy, dy * x1 - dx * y1), []).append((x1, y1, x2, y2))
    joined: list[Segment] = []
    for parts in lines.values():
        run, *rest = sorted(parts)
        for part in rest:
            if part[:2] <= run[2:]:
                run = (*run[:2], *max(run[2:], part[2:]))
            else:
                joined.append(run)
                run = part
        joined.append(run)
    return tuple(sorted(joined))


def _pieces(segment: Segment) -> Iterator[Segment]:
    """Cut at the edges of Spaces."""
    x1, y1, x2, y2 = segment
    dx, dy = x2 - x1, y2 - y1

    def edges(one: int, other: int) -> range:
        return range(min(one, other) // GRAIN * GRAIN + GRAIN, max(one, other), GRAIN)

    points = {(x1, y1), (x2, y2)}
    points.update((x, round((y1 * dx + (x - x1) * dy) / dx)) for x in edges(x1, x2))
    points.update((round((x1 * dy + (y - y1) * dx) / dy), y) for y in edges(y1, y2))
    for start, end in pairwise(sorted(points, key=lambda point: point[0] * dx + point[1] * dy)):
        yield (*start, *end)


def _faces(layers: Iterable[Walls], cell: Cell, x: float, y: float) -> bool:
    cx, cy = centre_of(cell)
    look = cx, cy, cx + (x - cx) * _SHORT, cy + (y - cy) * _SHORT
    return not any(layer.crossed(look) for layer in layers)


def _as_far_as_seen(layers: Iterable[Walls], cell: Cell, piece: Segment, others: list[Segment]) -> Segment:
    """An end that is out of sight is cut off where another wall meets the near side."""
    x1, y1, x2, y2 = piece
    dx, dy, start, stop = x2 - x1, y2 - y1, 0.0, 1.0

    def side(x: int, y: int) -> int:
        return dx * (y - y1) - dy * (x - x1)

    eye = side(*centre_of(cell))
    for ax, ay, bx, by in others:
        a, b = side(ax, ay), side(bx, by)
        if a * b <= 0 and max(a * eye, b * eye) > 0:
            at = ((ax - x1) * (by - ay) - (ay - y1) * (bx - ax)) / (b - a)
            if start < at < 0.5 and not _faces(layers, cell, x1, y1):
                start = at
            elif 0.5 < at < stop and not _faces(layers, cell, x2, y2):
                stop = at
    seen = round(x1 + dx * start), round(y1 + dy * start), round(x1 + dx * stop), round(y1 + dy * stop)
    return piece if seen[:2] == seen[2:] else seen


@lru_cache(maxsize=4096)
def _touched(wall: Segment) -> int:
    return masks.mask_of(cells_along(wall))


def _without_stubs(walls: tuple[Segment, ...], known: int) -> tuple[Segment, ...]:
    """A run that is shorter than half a Space, and touches none that is known, would float in the fog."""
    short = {wall for wall in walls if dist(wall[:2], wall[2:]) < HALF and not known & _touched(wall)}
    ends: dict[tuple[int, int], list[Segment]] = {}
    for wall in walls if short else ():
        ends.setdefault(wall[:2], []).append(wall)
        ends.setdefault(wall[2:], []).append(wall)
    stubs: set[Segment] = set()
    while short:
        run, length = [short.pop()], 0.0
        for wall in run:
            length += dist(wall[:2], wall[2:])
            if length >= HALF or known & _touched(wall):
                break
            run += {*ends[wall[:2]], *ends[wall[2:]]}.difference(run)
        else:
            stubs.update(run)
        short.difference_update(run)
    return tuple(wall for wall in walls if wall not in stubs) if stubs else walls


class Outline:
    """`lines` is all that could be in the way: the walls, and the doors whatever their state."""

    def __init__(self, walls: tuple[Segment, ...], lines: tuple[Walls, ...]) -> None:
        self._lines = lines
        self._pieces: dict[Cell, list[Segment]] = {}
        for piece in (piece for wall in walls for piece in _pieces(wall)):
            cell = (piece[0] + piece[2]) // (2 * GRAIN), (piece[1] + piece[3]) // (2 * GRAIN)
            self._pieces.setdefault(cell, []).append(piece)
        self._faced: dict[Cell, list[Segment]] = {}
        self._last: tuple[int, frozenset[Segment], tuple[Segment, ...]] = 0, frozenset(), ()

    def _from(self, cell: Cell) -> list[Segment]:
        if cell not in self._faced:
            (cx, cy), found = centre_of(cell), []
            around = [one for dx, dy in _AROUND for one in self._pieces.get((cell[0] + dx, cell[1] + dy), ())]
            for piece in around:
                x, y = (piece[0] + piece[2]) / 2, (piece[1] + piece[3]) / 2
                near, far = sorted((abs(x - cx), abs(y - cy)))
                # Not one that runs away from a corner, between Spaces that may both be unseen.
                if near < HALF and far <= GRAIN and _faces(self._lines, cell, x, y):
                    found.append(_as_far_as_seen(self._lines, cell, piece, around))
            self._faced[cell] = found
        return self._faced[cell]

    def from_all(self, mask: int) -> tuple[Segment, ...]:
        """What is known mostly grows, so the last answer is built on."""
        before, pieces, walls = self._last
        if before & ~mask:
            before, pieces, walls = 0, frozenset(), ()
        more = pieces.union(*map(self._from, masks.cells_in(mask ^ before)))
        walls = merged(more) if len(more) > len(pieces) else walls
        self._last = mask, more, walls
        return _without_stubs(walls, mask)


@lru_cache(maxsize=32)
def masonry(walls: tuple[Segment, ...], secret: tuple[Segment, ...]) -> tuple[Segment, ...]:
    return merged((*walls, *secret))


@lru_cache(maxsize=32)
def outline_of(
    walls: tuple[Segment, ...], secret: tuple[Segment, ...], doors: tuple[Segment, ...]
) -> Outline:
    return Outline(masonry(walls, secret), (walls_of(walls), walls_of(doors)))


@lru_cache(maxsize=32)
def doorsteps(walls: tuple[Segment, ...], doors: tuple[Segment, ...]) -> tuple[int, ...]:
    """For each door, the mask of the Spaces beside it: within one Space, with nothing else between."""
    layers = walls_of(walls), walls_of(doors)

    def beside(cell: Cell, door: Segment) -> bool:
        (cx, cy), (x1, y1, x2, y2) = centre_of(cell), door
        length = hypot(x2 - x1, y2 - y1)
        along = ((cx - x1) * (x2 - x1) + (cy - y1) * (y2 - y1)) / length**2
        jamb = min(0.5, GRAIN / 10 / length)
        along = min(1 - jamb, max(jamb, along))
        x, y = x1 + (x2 - x1) * along, y1 + (y2 - y1) * along
        gap = hypot(x - cx, y - cy)
        return gap < 1 or (gap <= GRAIN and _faces(layers, cell, x, y))

    def near(door: Segment) -> Iterator[Cell]:
        cells = {(x + dx, y + dy) for x, y in cells_along(door) for dx, dy in _AROUND}
        return (cell for cell in cells if min(cell) >= 0 and max(cell) < MAX_SPACES and beside(cell, door))

    return tuple(masks.mask_of(near(door)) for door in doors)
