"""Sets of Spaces, as the bits of one number. A scene stores one in hexadecimal."""

from collections.abc import Iterable, Iterator
from functools import lru_cache

from rules.core.scene import MAX_SPACES, Cell


def read(stored: str) -> int:
    return int(stored or "0", 16)


def written(mask: int) -> str:
    return f"{mask:x}" if mask else ""


def mask_of(cells: Iterable[Cell]) -> int:
    mask = 0
    for x, y in cells:
        mask |= 1 << (y * MAX_SPACES + x)
    return mask


def has(mask: int, cell: Cell) -> bool:
    x, y = cell
    return 0 <= x < MAX_SPACES and y >= 0 and bool(mask >> (y * MAX_SPACES + x) & 1)


def bits(mask: int) -> Iterator[int]:
    digits = f"{mask:b}"[::-1]
    index = digits.find("1")
    while index >= 0:
        yield index
        index = digits.find("1", index + 1)


def cells_in(mask: int) -> list[Cell]:
    return [(index % MAX_SPACES, index // MAX_SPACES) for index in bits(mask)]


def row_of(mask: int, y: int, columns: int) -> str:
    """One digit for each Space of a row, from the left."""
    return f"{mask >> y * MAX_SPACES & (1 << columns) - 1:0{columns}b}"[::-1]


@lru_cache(maxsize=64)
def whole(columns: int, rows: int) -> int:
    return sum((1 << columns) - 1 << y * MAX_SPACES for y in range(rows))
