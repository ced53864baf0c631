"""A painted grid, of Spaces or of Zones. It knows nothing of fighters or metres."""

from collections.abc import Iterator
from functools import cached_property, lru_cache
from itertools import combinations
from typing import Final

from rules.core.scene import BLOCKED, DANGEROUS, DIFFICULT, OPEN, RAILINGS, Cell, Scene, Segment
from rules.maps.masks import mask_of
from rules.maps.walls import Walls, walls_of

Box = tuple[Cell, Cell]  # Its first and last cells.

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


def outside(cell: Cell, box: Box) -> int:
    """How many steps it is to the nearest cell of a box."""
    (left, top), (right, bottom) = box
    return max(0, left - cell[0], cell[0] - right, top - cell[1], cell[1] - bottom)


def square(corner: Cell, span: int) -> list[Cell]:
    """From the top left to the bottom right."""
    if span == 1:
        return [corner]
    return [(corner[0] + dx, corner[1] + dy) for dy in range(span) for dx in range(span)]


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
    """Walls and doors are separate `lines`, so that opening a door keeps what is known of the walls."""

    def __init__(
        self, columns: int, rows: int, painted: tuple[str, ...], *lines: tuple[Segment, ...]
    ) -> None:
        self.columns, self.rows = columns, rows
        self.letters = [row.ljust(columns, OPEN) for row in (*painted, *[""] * (rows - len(painted)))]
        self._lines = lines
        self.views: dict[Cell, int] = {}  # Kept by `rules.maps.shadows`.
        self._steps: dict[Cell, list[tuple[Cell, int]]] = {}
        self._wide: dict[int, Grid] = {}

    @cached_property
    def layers(self) -> list[Walls]:
        """Not before they are needed: a grid that is only drawn does without."""
        return [walls_of(segments) for segments in self._lines if segments]

    @cached_property
    def cut(self) -> frozenset[Cell]:
        return frozenset[Cell]().union(*(layer.cut for layer in self.layers))

    @cached_property
    def rock(self) -> int:
        """The mask of the cells that are painted as blocked."""
        rows = ((y, row) for y, row in enumerate(self.letters) if BLOCKED in row)
        return mask_of((x, y) for y, row in rows for x, letter in enumerate(row) if letter == BLOCKED)

    def for_span(self, span: int) -> "Grid":
        if span > 1 and span not in self._wide:
            self._wide[span] = Wide(self, span)
        return self._wide.get(span, self)

    def parted(self, one: Cell, other: Cell) -> bool:
        """Whether the line between two centres crosses or touches a wall or a closed door (M2)."""
        return any(layer.part(one, other) for layer in self.layers)

    def __contains__(self, cell: Cell) -> bool:
        return 0 <= cell[0] < self.columns and 0 <= cell[1] < self.rows

    def __getitem__(self, cell: Cell) -> str:
        """Its letter. All that is off the map is blocked, and so is a cell with a wall through its centre."""
        x, y = cell
        on_map = 0 <= x < self.columns and 0 <= y < self.rows
        return self.letters[y][x] if on_map and cell not in self.cut else BLOCKED

    def safe(self, cell: Cell) -> bool:
        return self[cell] not in (BLOCKED, DANGEROUS)

    def railing(self, cell: Cell) -> int:
        return int(self[cell]) if self[cell] in RAILINGS else 0

    def cost(self, cell: Cell) -> int:
        return 2 if self[cell] == DIFFICULT else 1

    def walled(self, start: Cell, end: Cell) -> bool:
        """Whether a step ends in blocked ground, squeezes between two corners of it, or meets a wall."""
        return self[end] == BLOCKED or self._squeezed(start, end, BLOCKED) or self.parted(start, end)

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
                if self[end := shifted(cell, way)] not in shut
                and not self._squeezed(cell, end, shut)
                and not (self.layers and self.parted(cell, end))
            ]
        return known

    def in_sight(self, one: Cell, other: Cell) -> bool:
        return one == other or (self.clear(one, other) and not self.parted(one, other))

    def clear(self, one: Cell, other: Cell) -> bool:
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


class Wide(Grid):
    """The ground as a body of several cells finds it, by the cell of its top left corner (M1)."""

    def __init__(self, base: Grid, span: int) -> None:
        super().__init__(base.columns - span + 1, base.rows - span + 1, ())
        self._lines, self._base, self._span = base._lines, base, span
        self._worst: dict[Cell, str] = {}

    def __getitem__(self, cell: Cell) -> str:
        if cell not in self._worst:
            parts = square(cell, self._span)
            under = {self._base[part] for part in parts}
            if self.layers and any(
                self._base.parted(*two) for two in combinations(parts, 2) if apart(*two) == 1
            ):
                under.add(BLOCKED)
            self._worst[cell] = next((one for one in (BLOCKED, DANGEROUS, DIFFICULT) if one in under), OPEN)
        return self._worst[cell]

    def railing(self, cell: Cell) -> int:
        return max(map(self._base.railing, square(cell, self._span)))

    def _moves(self, start: Cell, end: Cell) -> Iterator[tuple[Cell, Cell]]:
        return zip(square(start, self._span), square(end, self._span), strict=True)

    def parted(self, one: Cell, other: Cell) -> bool:
        return any(self._base.parted(*move) for move in self._moves(one, other))

    def _squeezed(self, start: Cell, end: Cell, letters: str) -> bool:
        return any(self._base._squeezed(*move, letters) for move in self._moves(start, end))


@lru_cache
def _ring(radius: int) -> list[Cell]:
    span = range(-radius, radius + 1)
    ways = {way for n in span for edge in (-radius, radius) for way in ((n, edge), (edge, n))}
    return sorted(ways, key=lambda way: (abs(way[0]) + abs(way[1]), abs(way[0]), -way[0], -way[1]))


@lru_cache(maxsize=32)
def grid_of(columns: int, rows: int, painted: tuple[str, ...], *lines: tuple[Segment, ...]) -> Grid:
    """Shared, so that the steps worked out for one route serve the next."""
    return Grid(columns, rows, painted, *lines)


@lru_cache(maxsize=32)
def grid_for(scene: Scene) -> Grid:
    """Its Spaces."""
    closed = tuple(door.line for door in scene.doors if not door.open)
    return grid_of(scene.columns, scene.rows, scene.spaces, scene.walls, closed)


def trimmed(rows: list[str]) -> tuple[str, ...]:
    """Rows as a scene stores them."""
    rows = [row.rstrip(OPEN) for row in rows]
    while rows and not rows[-1]:
        rows.pop()
    return tuple(rows)
