"""Line segments, indexed by the Spaces that they pass (M2)."""

from collections.abc import Iterator
from functools import cached_property, lru_cache
from typing import Final

from rules.core.scene import GRAIN, MAX_SPACES, Cell, Segment

Line = tuple[float, float, float, float]
HALF: Final = GRAIN // 2
BLOCK: Final = 6  # Spaces a side. Sight passes over a whole block that lies in shadow.


def centre_of(cell: Cell) -> tuple[int, int]:
    return cell[0] * GRAIN + HALF, cell[1] * GRAIN + HALF


def meet(one: Line, other: Line) -> bool:
    """Whether two segments cross or touch."""
    ax, ay, bx, by = one
    cx, cy, dx, dy = other
    c, d = (bx - ax) * (cy - ay) - (by - ay) * (cx - ax), (bx - ax) * (dy - ay) - (by - ay) * (dx - ax)
    if c * d > 0:
        return False
    a, b = (dx - cx) * (ay - cy) - (dy - cy) * (ax - cx), (dx - cx) * (by - cy) - (dy - cy) * (bx - cx)
    if a * b > 0:
        return False
    if a or b or c or d:
        return True
    return max(min(ax, bx), min(cx, dx)) <= min(max(ax, bx), max(cx, dx)) and (
        max(min(ay, by), min(cy, dy)) <= min(max(ay, by), max(cy, dy))
    )


def _lanes(low: float, high: float) -> range:
    return range(max(0, int((low - 1) // GRAIN)), min(MAX_SPACES, int((high + 1) // GRAIN) + 1))


def cells_along(line: Line) -> Iterator[Cell]:
    """Every Space that a segment passes or grazes."""
    (x1, y1), (x2, y2) = sorted((line[:2], line[2:]))
    for x in _lanes(x1, x2):
        ends = y1, y2
        if x1 != x2:
            left, right = (min(x2, max(x1, edge * GRAIN)) for edge in (x, x + 1))
            ends = y1 + (y2 - y1) * (left - x1) / (x2 - x1), y1 + (y2 - y1) * (right - x1) / (x2 - x1)
        yield from ((x, y) for y in _lanes(min(ends), max(ends)))


class Walls:
    def __init__(self, segments: tuple[Segment, ...]) -> None:
        self.segments = segments
        self.in_cell: dict[Cell, list[Segment]] = {}
        for segment in segments:
            for cell in cells_along(segment):
                self.in_cell.setdefault(cell, []).append(segment)
        self._stopped: dict[tuple[Cell, Cell], bool] = {}

    @cached_property
    def cut(self) -> frozenset[Cell]:
        """The Spaces with a segment through their centre."""
        return frozenset(
            cell for cell, near in self.in_cell.items() if any(meet(s, centre_of(cell) * 2) for s in near)
        )

    @cached_property
    def in_block(self) -> dict[Cell, set[Segment]]:
        blocks: dict[Cell, set[Segment]] = {}
        for (x, y), near in self.in_cell.items():
            blocks.setdefault((x // BLOCK, y // BLOCK), set()).update(near)
        return blocks

    def crossed(self, line: Line) -> bool:
        return any(meet(line, each) for cell in cells_along(line) for each in self.in_cell.get(cell, ()))

    def part(self, one: Cell, other: Cell) -> bool:
        """Whether one lies on the line between two centres."""
        if abs(one[0] - other[0]) > 1 or abs(one[1] - other[1]) > 1:
            return self.crossed((*centre_of(one), *centre_of(other)))
        if (known := self._stopped.get((one, other))) is None:
            line, near = (*centre_of(one), *centre_of(other)), self.in_cell.get
            known = any(meet(line, each) for each in (*near(one, ()), *near(other, ())))
            self._stopped[one, other] = self._stopped[other, one] = known
        return known


@lru_cache(maxsize=64)
def walls_of(segments: tuple[Segment, ...]) -> Walls:
    return Walls(segments)
