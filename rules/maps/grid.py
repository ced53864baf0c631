"""A painted grid, of Spaces or of Zones. It knows nothing of fighters or metres."""

from collections.abc import Iterator
from functools import lru_cache
from typing import Final

from rules.core.scene import BLOCKED, DANGEROUS, DIFFICULT, OPEN, RAILINGS, Cell

COMPASS: Final[dict[str, Cell]] = {
    "north": (0, -1),
    "east": (1, 0),
    "south": (0, 1),
    "west": (-1, 0),
    "north-east": (1, -1),
    "south-east": (1, 1),
    "south-west": (-1, 1),
    "north-west": (-1, -1),
}

# A route's weight is its cost times STRIDE, plus small sums that only choose between equal costs.
STRIDE: Final = 1 << 24
DIAGONAL: Final = 1


def apart(one: Cell, other: Cell) -> int:
    """A diagonal step counts as one."""
    return max(abs(one[0] - other[0]), abs(one[1] - other[1]))


def shifted(cell: Cell, by: Cell) -> Cell:
    return cell[0] + by[0], cell[1] + by[1]


def heading(start: tuple[float, float], end: tuple[float, float]) -> Cell:
    """The nearest of the eight directions; east from a shared point (T5)."""
    dx, dy = end[0] - start[0], end[1] - start[1]
    longest = max(abs(dx), abs(dy))
    return (round(dx / longest), round(dy / longest)) if longest else (1, 0)


def column_name(column: int) -> str:
    first, last = divmod(column, 26)
    return (chr(ord("A") + first - 1) if first else "") + chr(ord("A") + last)


def cell_name(cell: Cell) -> str:
    return f"{column_name(cell[0])}{cell[1] + 1}"


class Grid:
    def __init__(self, columns: int, rows: int, painted: tuple[str, ...]) -> None:
        self.columns, self.rows = columns, rows
        self.letters = [row.ljust(columns, OPEN) for row in (*painted, *[""] * (rows - len(painted)))]
        self._steps: dict[Cell, list[tuple[Cell, int]]] = {}

    def __contains__(self, cell: Cell) -> bool:
        return 0 <= cell[0] < self.columns and 0 <= cell[1] < self.rows

    def __getitem__(self, cell: Cell) -> str:
        """Its letter. All that is off the map is blocked."""
        return self.letters[cell[1]][cell[0]] if cell in self else BLOCKED

    def safe(self, cell: Cell) -> bool:
        return self[cell] not in (BLOCKED, DANGEROUS)

    def railing(self, cell: Cell) -> int:
        return int(self[cell]) if self[cell] in RAILINGS else 0

    def cost(self, cell: Cell) -> int:
        return 2 if self[cell] == DIFFICULT else 1

    def walled(self, start: Cell, end: Cell) -> bool:
        """Whether a step ends in blocked ground, or squeezes between two corners of it."""
        return self[end] == BLOCKED or self._squeezed(start, end, BLOCKED)

    def _squeezed(self, start: Cell, end: Cell, letters: str) -> bool:
        diagonal = start[0] != end[0] and start[1] != end[1]
        return diagonal and self[start[0], end[1]] in letters and self[end[0], start[1]] in letters

    def steps(self, cell: Cell) -> list[tuple[Cell, int]]:
        """Where one can walk from here, with weights. Only those already in danger walk through it."""
        if (known := self._steps.get(cell)) is None:
            shut = BLOCKED if self[cell] == DANGEROUS else BLOCKED + DANGEROUS
            known = self._steps[cell] = [
                (end, self.cost(end) * STRIDE + DIAGONAL * all(way))
                for way in COMPASS.values()
                if self[end := shifted(cell, way)] not in shut and not self._squeezed(cell, end, shut)
            ]
        return known

    def in_sight(self, one: Cell, other: Cell) -> bool:
        """Whether a line between two centres misses all blocked ground. It is the same from either end."""
        length = apart(one, other)
        dx, dy = other[0] - one[0], other[1] - one[1]
        # A line that runs exactly between two cells gets past if it does so on either side.
        for lean in (length, length - 1):
            before = one
            for step in range(1, length + 1):
                x = one[0] + (2 * dx * step + lean) // (2 * length)
                y = one[1] + (2 * dy * step + lean) // (2 * length)
                if (step < length and self[x, y] == BLOCKED) or self._squeezed(before, (x, y), BLOCKED):
                    break
                before = x, y
            else:
                return True
        return False

    def around(self, centre: Cell) -> Iterator[Cell]:
        """Every cell of the map, nearest first."""
        for radius in range(max(self.columns, self.rows)):
            for way in _ring(radius):
                if (cell := shifted(centre, way)) in self:
                    yield cell


@lru_cache
def _ring(radius: int) -> list[Cell]:
    span = range(-radius, radius + 1)
    ways = {way for n in span for edge in (-radius, radius) for way in ((n, edge), (edge, n))}
    return sorted(ways, key=lambda way: (abs(way[0]) + abs(way[1]), abs(way[0]), -way[0], -way[1]))


@lru_cache(maxsize=16)
def grid_of(columns: int, rows: int, painted: tuple[str, ...]) -> Grid:
    """Shared, so that the steps worked out for one route serve the next."""
    return Grid(columns, rows, painted)


def trimmed(rows: list[str]) -> tuple[str, ...]:
    """Rows as a scene stores them."""
    rows = [row.rstrip(OPEN) for row in rows]
    while rows and not rows[-1]:
        rows.pop()
    return tuple(rows)
