"""Share a forecast's fights between processes of low priority."""

import gc
import multiprocessing
import os
import signal
import time
from collections.abc import Generator, Iterator
from contextlib import suppress
from functools import partial
from multiprocessing.sharedctypes import Synchronized
from queue import Empty, SimpleQueue
from typing import Final

from rules.core.table import Table
from rules.forecast import Tally, fights

FIGHTS: Final = 1000
SEED: Final = 1
MAX_WORKERS: Final = 4
_TICK: Final = 0.1
_NICENESS: Final = 10

_work: "tuple[Table, int, int, Synchronized[int]]"


def _prepare(table: Table, seed: int, wanted: int, begun: "Synchronized[int]") -> None:
    global _work
    _work = table, seed, wanted, begun
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is the parent's to handle.
    gc.set_threshold(100_000)  # A fight leaves no cycles to collect.
    if hasattr(os, "nice"):
        os.nice(_NICENESS)


def _claims(wanted: int, begun: "Synchronized[int]") -> Iterator[int]:
    """The numbers of fights that nobody has begun, for one tick."""
    end = time.monotonic() + _TICK
    while True:
        with begun.get_lock():
            number = begun.value
            begun.value += 1
        if number >= wanted:
            return
        yield number
        if time.monotonic() > end:
            return


def _play() -> Tally:
    """A tick's worth. A message for each fight is costly, and a fixed batch of long ones reports late."""
    table, seed, wanted, begun = _work
    return fights(table, seed, _claims(wanted, begun))


def _cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def tallies(table: Table, wanted: int, seed: int, seconds: float) -> Generator[Tally, None, None]:
    """The tally so far, several times a second, until it is whole or time is up. Closing it stops them."""
    deadline = time.monotonic() + seconds
    workers = min(_cores(), MAX_WORKERS, wanted)
    work = table, seed, wanted, multiprocessing.Value("q", 0)
    with multiprocessing.Pool(workers, _prepare, work) as pool:
        done: SimpleQueue[Tally | BaseException] = SimpleQueue()
        ask = partial(pool.apply_async, _play, callback=done.put, error_callback=done.put)
        for _ in range(2 * workers):  # Each has its next tick waiting.
            ask()
        tally = Tally()
        while tally.fights < wanted and time.monotonic() < deadline:
            with suppress(Empty):
                if isinstance(played := done.get(timeout=2 * _TICK), BaseException):
                    raise played
                tally += played
                if played.fights:
                    ask()
            yield tally
