"""An action reaching all six screens."""

import asyncio
from collections import Counter
from itertools import count
from typing import Final

from bench import tables
from bench.client import Party, Room
from bench.report import Row, Timings, against_floor
from tests.server import Server

ACTIONS: Final = 240
IN_ONE_FIGHT: Final = 80
WARM_UP: Final = 10  # The first use of a template compiles it.


def measure(server: Server) -> list[Row]:
    rows, seeds = [], count(1)
    for scene, mapped in (("Story Mode", False), ("Tactical map", True)):
        with tables.seeding(server):
            parties = [tables.party(next(seeds), mapped=mapped) for _ in range(1 + ACTIONS // IN_ONE_FIGHT)]
        play, floor, cpu = asyncio.run(_play(server.port, parties))
        work = f"An action reaches 6 screens, {scene}"
        rows.append(against_floor(work, play, floor, 5).taking(cpu))
        print(f"  The p95 was {play.p95:.1f} ms, and the floor's {floor.p95:.1f} ms.")
    return rows


async def _play(port: int, parties: list[Party]) -> tuple[Timings, Timings, float]:
    """The two take turns, so that whatever else the machine is doing slows both."""
    play, floor, kinds, pushed, cpu = Timings(), Timings(), Counter[str](), 0, 0.0
    async with Room(port, parties[0], floor=True) as bare:
        async with Room(port, parties[0]) as room:
            for _ in range(WARM_UP):
                await room.step()
                await bare.step()
        for seed, party in enumerate(parties[1:]):
            async with Room(port, party) as room:
                pushed -= room.wire_bytes
                while room.moves < IN_ONE_FIGHT and (move := await room.next_move(seed)):
                    cpu -= (await room.guide.gauges()).cpu_seconds
                    play.times.append(await room.play(move))
                    cpu += (await room.guide.gauges()).cpu_seconds
                    floor.times.append(await bare.step())
                    kinds[move.kind] += 1
                await room.check(from_disk=True)
                pushed += room.wire_bytes
    total = kinds.total()
    print(f"  {total} actions: {', '.join(f'{times} {kind}' for kind, times in kinds.most_common())}.")
    print(
        f"  Each took {1000 * cpu / total:.1f} ms of CPU, and pushed {pushed // total // 6} bytes a screen."
    )
    return play, floor, 1000 * cpu / total
