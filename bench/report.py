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
    timed: bool = False  # A busy machine would change it.
    cpu: str = ""
    steal: str = ""
    disturbed: bool = False

    @property
    def result(self) -> str:
        return "inconclusive" if self.disturbed else "met" if self.met else "missed"

    def taking(self, cpu_ms: float) -> "Row":
        """With the server's CPU time for one of what was timed."""
        return self._replace(cpu=f"{cpu_ms:.1f} ms")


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
    timed = unit not in ("KB", "MB")
    target = f"{what} ≤ {limit:g} {unit}".strip()
    return Row(work, target, f"{value:.{digits}f} {unit}".strip(), beside, value <= limit, timed)


def against_floor(work: str, play: Timings, floor: Timings, limit: float) -> Row:
    row = at_most(work, "median", play.median / floor.median, limit, "× floor")
    return row._replace(measured=f"{row.measured} ({play.median:.1f} ms)", floor=f"{floor.median:.1f} ms")


def table(rows: list[Row]) -> str:
    """Markdown, to be pasted into docs/performance.md."""
    lines = [("Work", "Target", "Measured", "Floor", "CPU", "Steal", "Result")]
    for before, row in zip([None, *rows], rows, strict=False):
        work = "" if before and before.work == row.work else row.work
        lines.append((work, row.target, row.measured, row.floor, row.cpu, row.steal, row.result))
    widths = [max(map(len, column)) for column in zip(*lines, strict=True)]
    cells = [[cell.ljust(width) for cell, width in zip(line, widths, strict=True)] for line in lines]
    cells.insert(1, ["-" * width for width in widths])
    return "\n".join(f"| {' | '.join(line)} |" for line in cells)
