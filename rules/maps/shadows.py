"""Every Space in line from one (M3). It agrees with `Grid.in_sight`, without trying each line.

The offsets from a Space are sorted by direction and kept as the bits of one number. What lies behind a
wall is then a run of bits, which one subtraction finds.
"""

from bisect import bisect_left, bisect_right
from functools import cache, lru_cache
from itertools import accumulate, product
from operator import or_

from rules.core.scene import BLOCKED, GRAIN, MAX_SPACES, Cell, Segment
from rules.maps import masks
from rules.maps.grid import COMPASS, Grid, shifted
from rules.maps.walls import BLOCK, HALF, centre_of


def _turn(dx: int, dy: int) -> float:
    """It grows with the angle, from 0 to 4. With one division, equal directions give equal numbers."""
    lean = dx / (abs(dx) + abs(dy))
    return 1 - lean if dy >= 0 else 3 + lean


class _Fan:
    def __init__(self) -> None:
        span = range(1 - MAX_SPACES, MAX_SPACES)
        self.offsets = sorted((way for way in product(span, span) if any(way)), key=lambda way: _turn(*way))
        self.turns = [_turn(*way) for way in self.offsets]
        self.shifts = [dy * MAX_SPACES + dx for dx, dy in self.offsets]
        self.all = (1 << len(self.offsets)) - 1
        rings, columns, rows = ([0] * 2 * MAX_SPACES for _ in range(3))
        for index, (dx, dy) in enumerate(self.offsets):
            rings[max(abs(dx), abs(dy))] |= 1 << index
            columns[dx + MAX_SPACES] |= 1 << index
            rows[dy + MAX_SPACES] |= 1 << index
        self._beyond: list[int] = list(accumulate(rings[::-1], or_))[::-1]
        self._columns: list[int] = list(accumulate(columns, or_))
        self._rows: list[int] = list(accumulate(rows, or_))

    def on_map(self, cell: Cell, grid: Grid) -> int:
        x, y = MAX_SPACES - 1 - cell[0], MAX_SPACES - 1 - cell[1]
        return (self._columns[x + grid.columns] ^ self._columns[x]) & (
            self._rows[y + grid.rows] ^ self._rows[y]
        )

    def beyond(self, distance: int) -> int:
        """Those at least this far off, in a segment's units."""
        return self._beyond[min(MAX_SPACES, max(0, -(-distance // GRAIN)))]

    def between(self, first: float, last: float, *, edges: bool = True) -> int:
        starts, ends = (bisect_left, bisect_right) if edges else (bisect_right, bisect_left)
        start, end = starts(self.turns, first), ends(self.turns, last)
        # A narrow run is built small and then moved, which is one long number in place of three.
        run = ((1 << end - start) - 1) << start if start <= end else (1 << end) - (1 << start)
        return run if first <= last else run + self.all

    def toward(self, left: int, top: int, side: int) -> int:
        """Those in the direction of a square, and no nearer than it."""
        right, bottom = left + side, top + side
        if (distance := max(left, -right, top, -bottom)) <= 0:
            return self.all
        if left > 0 and top < 0 <= bottom:
            return self.between(_turn(left, top), _turn(left, bottom)) & self.beyond(distance)
        turns = _turn(left, top), _turn(left, bottom), _turn(right, top), _turn(right, bottom)
        return self.between(min(turns), max(turns)) & self.beyond(distance)

    def hidden_by(self, segment: Segment, x: int, y: int, lit: int) -> int:
        ax, ay, bx, by = segment[0] - x, segment[1] - y, segment[2] - x, segment[3] - y
        cross = ax * by - ay * bx
        if cross < 0:
            ax, ay, bx, by = bx, by, ax, ay
        elif not cross and ax * bx + ay * by <= 0:
            return lit
        if not (within := lit & self.between(_turn(ax, ay), _turn(bx, by))):
            return 0
        ends = max(abs(ax), abs(ay)), max(abs(bx), abs(by))
        hidden = within & self.beyond(max(ends) if cross else min(ends))
        if hidden == within or not cross:
            return hidden
        unsure = (within ^ hidden) & self.beyond(max(min(ax, bx), -max(ax, bx), min(ay, by), -max(ay, by)))
        while unsure:
            index = unsure.bit_length() - 1
            unsure ^= (bit := 1 << index)
            dx, dy = self.offsets[index]
            if (bx - ax) * (dy * GRAIN - ay) <= (by - ay) * (dx * GRAIN - ax):
                hidden |= bit
        return hidden

    def behind(self, dx: int, dy: int) -> int:
        """Those whose line is sure to pass through the Space at this offset."""
        x, y = 2 * dx, 2 * dy
        wide, tall = abs(dx) >= abs(dy), abs(dy) >= abs(dx)
        across, down = -tall * (1 if dy > 0 else -1), wide * (1 if dx > 0 else -1)
        if wide and tall:
            ends = [(x, y - (1 if dy > 0 else -1)), (x - (1 if dx > 0 else -1), y)][:: 1 if dx == dy else -1]
        else:
            ends = [(x - across, y - down), (x + across, y + down)]
        further = self.beyond(GRAIN * (max(abs(dx), abs(dy)) + 1))
        return self.between(_turn(*ends[0]), _turn(*ends[1]), edges=False) & further


_fan = cache(_Fan)


@lru_cache(maxsize=16)
def _rocks(grid: Grid) -> dict[Cell, list[Cell]]:
    """By block, the blocked Spaces that a line can come to first."""
    painted = {(x, y) for y, row in enumerate(grid.letters) for x, one in enumerate(row) if one == BLOCKED}
    rocks, blocks = painted | grid.cut, dict[Cell, list[Cell]]()
    for cell in rocks:
        if any((near := shifted(cell, way)) not in rocks and near in grid for way in COMPASS.values()):
            blocks.setdefault((cell[0] // BLOCK, cell[1] // BLOCK), []).append(cell)
    return blocks


def seen_from(grid: Grid, cell: Cell) -> int:
    """As a mask."""
    if cell not in grid.views:
        grid.views[cell] = _cast(grid, cell)
    return grid.views[cell]


def _cast(grid: Grid, cell: Cell) -> int:
    fan, (x, y), rocks = _fan(), centre_of(cell), _rocks(grid)
    lit = fan.on_map(cell, grid)
    unsure = lit if grid[cell] == BLOCKED else 0
    column, row, side = cell[0] // BLOCK, cell[1] // BLOCK, BLOCK * GRAIN
    done: set[Segment] = set()
    blocks = set(rocks).union(*(layer.in_block for layer in grid.layers))
    for ring, block in sorted((max(abs(b[0] - column), abs(b[1] - row)), b) for b in blocks):
        if not lit & fan.beyond((ring - 1) * side):
            break
        if not lit & fan.toward(block[0] * side - x, block[1] * side - y, side):
            continue
        for layer in grid.layers:
            done |= (segments := layer.in_block.get(block, set()) - done)
            for segment in segments:
                if hidden := fan.hidden_by(segment, x, y, lit):
                    lit ^= hidden
        for rock in rocks.get(block, ()):
            dx, dy = rock[0] - cell[0], rock[1] - cell[1]
            if (dx or dy) and (shaded := lit & fan.toward(dx * GRAIN - HALF, dy * GRAIN - HALF, GRAIN)):
                unsure |= shaded
                lit ^= shaded & fan.behind(dx, dy)
    for index in masks.bits(lit & unsure):
        if not grid.clear(cell, shifted(cell, fan.offsets[index])):
            lit ^= 1 << index
    own = cell[1] * MAX_SPACES + cell[0]
    digits = bytearray(b"0" * MAX_SPACES**2)
    for shift in (0, *map(fan.shifts.__getitem__, masks.bits(lit))):
        digits[own + shift] = ord("1")
    return int(digits[::-1], 2)
