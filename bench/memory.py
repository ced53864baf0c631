"""Whether the server's memory levels off in long play."""

import asyncio
import re
from contextlib import AsyncExitStack
from typing import Final

from bench import tables
from bench.client import Failed, Move, Party, Room
from bench.report import Row, at_most
from tests.server import Server

ACTIONS: Final = 20_000
TABLES: Final = 20
IN_ONE_FIGHT: Final = 50
READINGS: Final = 20


def measure(server: Server) -> list[Row]:
    with tables.seeding(server):
        parties = [tables.party(1000 + number, mapped=number % 4 == 0) for number in range(TABLES)]
    server.restart()
    sizes = asyncio.run(_play(server.port, parties))
    work, quarter = f"{ACTIONS:,} actions at {TABLES} tables", READINGS // 4
    row = at_most(work, "growth in the last quarter", sizes[-1] - sizes[-1 - quarter], 5, "MB")
    return [row._replace(measured=f"{row.measured} (to {sizes[-1]:.0f} MB)")]


class _Table:
    """It plays a fight, undoes it step by step, and plays it again with other dice."""

    def __init__(self, room: Room) -> None:
        self.room, self.played, self.undoing = room, 0, False

    async def act(self) -> None:
        room = self.room
        going_on = not self.undoing and self.played < IN_ONE_FIGHT
        if going_on and (move := await room.next_move(room.party.campaign)):
            await room.play(move)
            self.played += 1
            return
        if not (undo := re.search(r'"([^"]+/rewind/undo/\d+/)"', room.screens[""].regions["rewind"])):
            raise Failed("The dashboard has no Undo.")
        await room.play(Move("", "undo", undo[1], {}))
        self.played = max(0, self.played - 1)
        self.undoing = self.played > 0


async def _play(port: int, parties: list[Party]) -> list[float]:
    """The server's resident size in MB, at even steps."""
    sizes = []

    async def in_turn(some: list[_Table], actions: int) -> None:
        for number in range(actions):
            await some[number % len(some)].act()

    async with AsyncExitStack() as stack:
        playing = [_Table(await stack.enter_async_context(Room(port, party))) for party in parties]
        for reading in range(1, READINGS + 1):
            # Two at a time, so that the server works while this process does.
            await asyncio.gather(*(in_turn(playing[half::2], ACTIONS // READINGS // 2) for half in (0, 1)))
            sizes.append((await playing[0].room.guide.gauges()).resident_bytes / 1e6)
            print(f"  {reading * ACTIONS // READINGS:,} actions: {sizes[-1]:.1f} MB", flush=True)
        for table in playing:
            await table.room.check(from_disk=True)
    return sizes
