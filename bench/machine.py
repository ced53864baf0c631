"""Whether the machine was ours while a part ran. Only Linux tells."""

import os
import time
from pathlib import Path
from typing import Final, NamedTuple

MAX_STEAL: Final = 0.05  # Of the time that the cores had work.
MAX_OTHERS: Final = 0.4  # Cores that are busy while the benchmark rests.
REST_SECONDS: Final = 0.5

_STAT: Final = Path("/proc/stat")


class Clock(NamedTuple):
    """Seconds, summed over the cores."""

    busy: float
    stolen: float  # A core had work, and the host ran another machine.

    @classmethod
    def read(cls) -> "Clock":
        if not _STAT.exists():
            return cls(0, 0)
        ticks = [int(count) / os.sysconf("SC_CLK_TCK") for count in _STAT.read_text().split()[1:9]]
        user, nice, system, _, _, irq, soft_irq, stolen = ticks
        return cls(user + nice + system + irq + soft_irq, stolen)

    def elapsed(self) -> "Clock":
        now = self.read()
        return Clock(now.busy - self.busy, now.stolen - self.stolen)

    @property
    def steal(self) -> float | None:
        return self.stolen / (self.busy + self.stolen) if self.busy else None


def others() -> float:
    """The cores that other programs are using."""
    start = Clock.read()
    time.sleep(REST_SECONDS)
    return start.elapsed().busy / REST_SECONDS


def disturbance(used: Clock, crowding: float) -> str:
    """Why the times cannot be trusted, if they cannot."""
    if (steal := used.steal or 0) > MAX_STEAL:
        return f"the host took {steal:.0%} of the CPU"
    return f"other programs were using {crowding:.1f} cores" if crowding > MAX_OTHERS else ""
