"""A move under fog, beside the same move on the same map without it."""

import asyncio
from collections.abc import Iterator
from contextlib import AsyncExitStack
from itertools import pairwise, product
from random import Random
from typing import Final, NamedTuple

from django.urls import reverse

from bench import tables
from bench.client import Move, Party, Room
from bench.report import Row, Timings, at_most
from encounters import read
from encounters.store.transaction import system_change
from rules.commands.encounter import Begin
from rules.commands.play import Act, EndTurn
from rules.commands.rulings import Put
from rules.commands.walls import SetMap
from rules.core.scene import GRAIN, SPACE, Door, Segment
from rules.core.table import Table
from rules.engine import apply, game_of
from rules.maps.tactical import Tactical
from tests.server import Server

ROUNDS: Final = 7
PUSH_KB: Final = 20
PICTURE: Final = "f" * 32  # The addresses of its tiles are pushed. Nobody fetches them.


class Dungeon(NamedTuple):
    columns: int
    rows: int
    room: int  # Spaces a side.
    bends: int  # The segments in each stretch of wall.
    limit: float


DUNGEONS: Final = Dungeon(48, 27, 12, 5, 1.5), Dungeon(60, 60, 6, 6, 3)


def _lines(plan: Dungeon) -> Iterator[tuple[list[Segment], Segment]]:
    """Each side of a room: two rough stretches of wall, and the doorway between them."""
    rng, side = Random(1), plan.room * GRAIN
    for x, y, upright in product(range(0, plan.columns, plan.room), range(0, plan.rows, plan.room), (0, 1)):
        if not (x if upright else y):
            continue

        def point(along: int, off: int = 0) -> tuple[int, int]:
            return (x * GRAIN + off, y * GRAIN + along) if upright else (x * GRAIN + along, y * GRAIN + off)  # noqa: B023

        gap, walls = GRAIN * rng.randrange(1, plan.room - 2), []
        for start, end in ((0, gap), (gap + 2 * GRAIN, side)):
            rough = [
                point(start + (end - start) * n // plan.bends, rng.randint(-20, 20))
                for n in range(1, plan.bends)
            ]
            walls += [(*a, *b) for a, b in pairwise([point(start), *rough, point(end)])]
        yield walls, (*point(gap), *point(gap + 2 * GRAIN))


def _party(seed: int, plan: Dungeon, *, fog: bool) -> Party:
    party, lines = tables.party(seed, begun=False), list(_lines(plan))
    walls = tuple(wall for stretch, _ in lines for wall in stretch)
    doors = tuple(Door(line, open=True) for _, line in lines[::4])
    with system_change(party.campaign) as draft:
        draft.run(party.encounter, SetMap(plan.columns, plan.rows, PICTURE, walls, doors, fog=fog))
        for n, fighter in enumerate(draft.table(party.encounter).fighters.values()):
            x, y = (n, 1) if fighter.side == "heroes" else (n * 4, plan.rows - 1)
            draft.run(party.encounter, Put(fighter.id, x * SPACE, y * SPACE))
        draft.run(party.encounter, Begin(roll=False))
    return party


def _script(table: Table) -> Iterator[tuple[int, str, int]]:
    """Each hero heads for a far corner at full speed, so that most steps show new ground.

    A turn is the fighter's place in the order, the word for their move, and the turn's serial.
    """
    for _ in range(ROUNDS * len(table.order)):
        mover, ground, word = table.fighters[table.turn], game_of(table).ground, ""
        assert isinstance(ground, Tactical)
        place, serial = table.order.index(mover.id), table.serial
        if mover.side == "heroes":
            x, y = max(
                ground.reachable(table, mover, 14), key=lambda c: c[0] * (5 - place) + c[1] * (1 + place)
            )
            word = f"to {x * SPACE},{y * SPACE}"
            table = apply(table, Act(mover.id, "move", (word,)))[0]
        table = apply(table, EndTurn())[0]
        yield place, word, serial


def measure(server: Server) -> list[Row]:
    rows = []
    for number, plan in enumerate(DUNGEONS):
        with tables.seeding(server):
            parties = [_party(40 + 2 * number + fog, plan, fog=fog) for fog in (True, False)]
            found = [read.snapshot(party.campaign).load(party.encounter).table for party in parties]
        orders, script = [table.order for table in found], list(_script(found[0]))
        fogged, clear = asyncio.run(_play(server.port, parties, orders, script))
        work = f"A move with fog, {plan.columns} × {plan.rows}, {len(found[0].scene.walls):,} wall segments"
        row = at_most(work, "median", fogged.times.median / clear.times.median, plan.limit, "× no fog")
        rows += [
            row._replace(measured=f"{row.measured} ({fogged.times.median:.0f} ms)").taking(fogged.cpu.median),
            at_most(work, "largest push", fogged.largest / 1000, PUSH_KB, "KB"),
        ]
        print(f"  {work}: {fogged.cpu.median:.0f} ms of CPU, against {clear.cpu.median:.0f} ms.")
    return rows


class _Trial:
    def __init__(self) -> None:
        self.times, self.cpu, self.largest = Timings(), Timings(), 0

    async def move(self, room: Room, move: Move) -> None:
        sockets = [screen.socket for screen in room.screens.values()]
        sent, cpu = [socket.wire_bytes for socket in sockets], (await room.guide.gauges()).cpu_seconds
        self.times.times.append(await room.play(move))
        self.cpu.times.append(1000 * ((await room.guide.gauges()).cpu_seconds - cpu))
        self.largest = max(self.largest, *(s.wire_bytes - was for s, was in zip(sockets, sent, strict=True)))


async def _play(
    port: int, parties: list[Party], orders: list[list[str]], script: list[tuple[int, str, int]]
) -> list[_Trial]:
    """The two tables take turns, so that whatever else the machine is doing slows both."""
    trials = [_Trial() for _ in parties]
    async with AsyncExitStack() as stack:
        rooms = [await stack.enter_async_context(Room(port, party)) for party in parties]
        for place, word, turn in script:
            for trial, room, order in zip(trials, rooms, orders, strict=True):
                campaign, encounter, _ = room.party
                if word:
                    url = reverse("act", args=(campaign, order[place], "move"))
                    await trial.move(room, Move(order[place], "move", url, {"w-route": word, "turn": turn}))
                await room.play(
                    Move("", "end", reverse("end-turn", args=(campaign, encounter)), {"turn": turn})
                )
    return trials
