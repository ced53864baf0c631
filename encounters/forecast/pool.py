"""Share a forecast's fights between processes of low priority."""

import multiprocessing
import os
import signal
import time
from collections.abc import Generator
from typing import Final

from rules.core.table import Table
from rules.forecast import Tally, fights

FIGHTS: Final = 1000
SEED: Final = 1
MAX_WORKERS: Final = 4
_TICK: Final = 0.2
_NICENESS: Final = 10

_work: tuple[Table, int]


def _prepare(table: Table, seed: int) -> None:
    global _work
    _work = table, seed
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is the parent's to handle.
    if hasattr(os, "nice"):
        os.nice(_NICENESS)


def _play(number: int) -> Tally:
    return fights(*_work, [number])


def _cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def tallies(table: Table, wanted: int, seed: int, seconds: float) -> Generator[Tally, None, None]:
    """The tally so far, a few times a second, until it is whole or time is up. Closing it stops them."""
    deadline = time.monotonic() + seconds
    workers = min(_cores(), MAX_WORKERS, wanted)
    with multiprocessing.get_context("spawn").Pool(workers, _prepare, (table, seed)) as pool:
        results, tally = pool.imap(_play, range(wanted)), Tally()
        while tally.fights < wanted and time.monotonic() < deadline:
            tick = time.monotonic() + _TICK
            try:
                while tally.fights < wanted and (left := tick - time.monotonic()) > 0:
                    tally += results.next(left)
            except multiprocessing.TimeoutError:
                pass
            yield tally
