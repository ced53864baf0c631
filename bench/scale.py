"""Ten times the fighters, and a long journal, each beside an ordinary table."""

import asyncio
import re
import time
from contextlib import AsyncExitStack
from typing import Final

from bench import tables
from bench.client import Failed, Move, Party, Room
from bench.report import Row, Timings, at_most
from tests.server import Server

ACTIONS: Final = 60  # Or fewer, if a fight is decided first.
ENTRIES: Final = 50_000
REPEATS: Final = 7
NOISE: Final = 1.1  # Two equal tables differ by up to this much, so "no slower" allows it.
SEED: Final = 20
CHORES: Final = ("read from disk", "harm", "undo")


class Trial:
    def __init__(self, room: Room) -> None:
        self.room = room
        self.times = {name: Timings() for name in ("action", *CHORES)}
        self.queries: dict[str, int] = {}

    async def chores(self) -> None:
        """The same three things at every table, so that their queries can be compared."""
        room, (campaign, encounter, seats) = self.room, self.room.party
        await room.guide.send("/probe/forget/")
        await self._count("read from disk", None)
        form = {"amount": 1, "whom": seats[1].hero}
        await self._count("harm", Move("", "harm", f"/c/{campaign}/table/{encounter}/rule/harm/", form))
        if not (undo := re.search(r'"([^"]+/rewind/undo/\d+/)"', room.screens[""].regions["rewind"])):
            raise Failed("The dashboard has no Undo.")
        await self._count("undo", Move("", "undo", undo[1], {}))

    async def _count(self, name: str, move: Move | None) -> None:
        room = self.room
        before, start = await room.guide.gauges(), time.perf_counter()
        if move:
            self.times[name].times.append(await room.play(move))
        else:
            await room.guide.send(room.party.seats[0].page(room.party.campaign))
            self.times[name].times.append(1000 * (time.perf_counter() - start))
        queries = (await room.guide.gauges()).queries - before.queries
        # The fewest, because some room's heartbeat may fall inside one of the counts.
        self.queries[name] = min(queries, self.queries.get(name, queries))


def measure(server: Server) -> list[Row]:
    with tables.seeding(server):
        model, usual, long = tables.party(SEED + 1), tables.party(SEED), tables.party(SEED)
        large = tables.party(SEED + 2, heroes=50, enemies=70)
    asyncio.run(_play(server.port, model))
    with tables.seeding(server):
        tables.lengthen_journal(long, model, ENTRIES)
        tables.lengthen_journal(usual, model, 100)
    return asyncio.run(_compare(server.port, usual, large, long))


async def _play(port: int, party: Party) -> None:
    async with Room(port, party) as room:
        for _ in range(20):
            await room.step()


async def _compare(port: int, *parties: Party) -> list[Row]:
    async with AsyncExitStack() as stack:
        trials = [Trial(await stack.enter_async_context(Room(port, party))) for party in parties]
        bare, floor = await stack.enter_async_context(Room(port, parties[0], floor=True)), Timings()
        for _ in range(REPEATS):
            for trial in trials:
                await trial.chores()
        for number in range(ACTIONS):
            # The twins share some rendering, so they take turns to go first.
            for trial in trials[:: 1 if number % 2 else -1]:
                if move := await trial.room.next_move():
                    trial.times["action"].times.append(await trial.room.play(move))
            floor.times.append(await bare.step())
        for trial in trials:
            await trial.room.check(from_disk=True)
    usual, large, long = trials
    return [
        *_rows("120 fighters, against 12", large, usual, 10, floor),
        *_rows(f"A journal of {ENTRIES:,} entries, against 100", long, usual, NOISE, floor),
    ]


def _rows(work: str, trial: Trial, usual: Trial, limit: float, floor: Timings) -> list[Row]:
    ours, theirs = ("/".join(str(each.queries[name]) for name in CHORES) for each in (trial, usual))
    rows = [Row(work, "same queries to read/harm/undo", f"{ours} against {theirs}", "", ours == theirs)]
    for name in ("action", "read from disk", "undo"):
        slow, quick = trial.times[name].median, usual.times[name].median
        row = at_most(work, name, slow / quick, limit, "×")
        beside = "" if name == "read from disk" else f"{floor.median:.1f} ms"
        rows.append(row._replace(measured=f"{row.measured} ({slow:.0f} ms)", floor=beside))
    return rows
