"""The table that the benchmark prints."""

import math
import statistics
from dataclasses import dataclass, field
from typing import NamedTuple


class Row(NamedTuple):
    work: str
    target: str
    measured: str
    floor: str
    met: bool


@dataclass
class Timings:
    """Milliseconds. With nothing measured each figure is NaN, which meets no target."""

    times: list[float] = field(default_factory=list)

    @property
    def median(self) -> float:
        return statistics.median(self.times) if self.times else math.nan

    @property
    def p95(self) -> float:
        return sorted(self.times)[math.ceil(0.95 * len(self.times)) - 1] if self.times else math.nan


def at_most(work: str, what: str, value: float, limit: float, unit: str, floor: float | None = None) -> Row:
    digits = 2 if value < 5 else 1
    beside = "" if floor is None else f"{floor:.1f} {unit}"
    target = f"{what} ≤ {limit:g} {unit}".strip()
    return Row(work, target, f"{value:.{digits}f} {unit}".strip(), beside, value <= limit)


def table(rows: list[Row]) -> str:
    """Markdown, to be pasted into docs/performance.md."""
    lines = [("Work", "Target", "Measured", "Floor", "Result")]
    for before, row in zip([None, *rows], rows, strict=False):
        work = "" if before and before.work == row.work else row.work
        lines.append((work, row.target, row.measured, row.floor, "met" if row.met else "missed"))
    widths = [max(map(len, column)) for column in zip(*lines, strict=True)]
    cells = [[cell.ljust(width) for cell, width in zip(line, widths, strict=True)] for line in lines]
    cells.insert(1, ["-" * width for width in widths])
    return "\n".join(f"| {' | '.join(line)} |" for line in cells)
