"""A hundred tables at play on one server."""

import asyncio
import gc
from contextlib import AsyncExitStack
from random import Random
from typing import Final

from bench import tables
from bench.client import Failed, Party, Room
from bench.report import Row, Timings, at_most
from tests.server import Server

TABLES: Final = 100
PERIOD: Final = 10  # Seconds between one table's actions.
PERIODS: Final = 3
RUSH: Final = 8  # Actions that each table plays first without a pause, to fill the server's caches.
FLOORS_A_SECOND: Final = 2


def measure(server: Server) -> list[Row]:
    with tables.seeding(server):
        parties = [tables.party(100 + number, mapped=number % 4 == 0) for number in range(TABLES)]
    server.restart()  # So that its peak memory is this part's alone.
    gc.freeze()  # A pause of ours would be counted against the server.
    return asyncio.run(_play(server.port, parties))


async def _play(port: int, parties: list[Party]) -> list[Row]:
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
        for first in range(0, TABLES, 2):
            await asyncio.gather(*(act(room, Timings(), [0] * RUSH) for room in rooms[first : first + 2]))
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
        busy = ((await bare.guide.gauges()).cpu_seconds - before.cpu_seconds) / (loop.time() - start)
        for room in rooms:
            await room.check()
        peak = (await bare.guide.gauges()).peak_bytes
    print(f"  {len(play.times)} actions, median {play.median:.1f} ms; the server used {busy:.0%} of a core.")
    for error in errors[:5]:
        print(f"  {error}")
    work = f"{TABLES} tables × 6 sockets, each acting every {PERIOD} s"
    return [
        at_most(work, "p95", play.p95, 250, "ms", floor.p95),
        Row(work, "no errors", str(len(errors)), "", not errors),
        at_most(work, "peak memory", peak / 1e6, 300, "MB"),
    ]
