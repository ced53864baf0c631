"""Hundreds of tables at play on one server."""

import asyncio
import gc
from contextlib import AsyncExitStack
from random import Random
from typing import Final, NamedTuple

from bench import tables
from bench.client import Failed, Party, Room
from bench.report import Row, Timings, at_most
from tests.server import Server

TABLES: Final = 100
THRONG: Final = 250
PERIOD: Final = 10  # Seconds between one table's actions.
PERIODS: Final = 3
RUSH: Final = 800  # Actions that the tables share first without a pause, to fill the server's caches.
FLOORS_A_SECOND: Final = 2


class Run(NamedTuple):
    work: str
    play: Timings
    floor: Timings
    errors: int
    cpu_ms: float  # For each action.
    peak_mb: float

    def rows(self, p95_ms: float, peak_mb: float) -> list[Row]:
        return [
            at_most(self.work, "p95", self.play.p95, p95_ms, "ms", self.floor.p95).taking(self.cpu_ms),
            Row(self.work, "no errors", str(self.errors), "", not self.errors),
            at_most(self.work, "peak memory", self.peak_mb, peak_mb, "MB"),
        ]


def hundred(server: Server) -> list[Row]:
    run = _run(server, TABLES)
    return [
        at_most(run.work, "CPU for each action", run.cpu_ms, 20, "ms").taking(run.cpu_ms),
        *run.rows(250, 300),
    ]


def throng(server: Server) -> list[Row]:
    run = _run(server, THRONG)
    p95, *rest = run.rows(max(250, 3 * run.floor.p95), 500)
    return [p95._replace(target="p95 ≤ 250 ms or 3 × floor"), *rest]


def _run(server: Server, count: int) -> Run:
    with tables.seeding(server):
        parties = [tables.party(100 + number, mapped=number % 4 == 0) for number in range(count)]
    server.restart()  # So that its peak memory is this part's alone.
    gc.freeze()  # A pause of ours would be counted against the server.
    return asyncio.run(_play(server.port, parties))


async def _play(port: int, parties: list[Party]) -> Run:
    play, floor, errors = Timings(), Timings(), list[str]()
    loop, chance = asyncio.get_running_loop(), Random(1)

    async def act(room: Room, timings: Timings, moments: list[float]) -> None:
        try:
            for moment in moments:
                await asyncio.sleep(moment - loop.time())
                timings.times.append(await room.step(room.party.campaign))
        except (Failed, OSError, EOFError) as error:
            errors.append(repr(error))

    async with AsyncExitStack() as stack:
        rooms = [await stack.enter_async_context(Room(port, party)) for party in parties]
        bare = await stack.enter_async_context(Room(port, parties[0], floor=True))
        rush = [0.0] * (RUSH // len(rooms))
        for first in range(0, len(rooms), 2):
            await asyncio.gather(*(act(room, Timings(), rush) for room in rooms[first : first + 2]))
        before, start = await bare.guide.gauges(), loop.time()
        # Each acts at a random moment of each period, so some collide.
        await asyncio.gather(
            *(
                act(room, play, [start + PERIOD * (n + chance.random()) for n in range(PERIODS)])
                for room in rooms
            ),
            act(
                bare, floor, [start + n / FLOORS_A_SECOND for n in range(PERIOD * PERIODS * FLOORS_A_SECOND)]
            ),
        )
        after = await bare.guide.gauges()
        cpu, each = after.cpu_seconds - before.cpu_seconds, 1000 / max(1, len(play.times))
        busy, choosing = cpu / (loop.time() - start), after.choosing_seconds - before.choosing_seconds
        for number, room in enumerate(rooms):
            await room.check(from_disk=number % 10 == 0)
    print(f"  {len(play.times)} actions, median {play.median:.1f} ms; the server used {busy:.0%} of a core.")
    print(f"  Of each action's CPU time, {choosing * each:.1f} ms went on choosing it for the benchmark.")
    for error in errors[:5]:
        print(f"  {error}")
    work = f"{len(parties)} tables × 6 sockets, each acting every {PERIOD} s"
    return Run(work, play, floor, len(errors), cpu * each, after.peak_bytes / 1e6)
