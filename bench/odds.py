"""What the odds add to a sheet, and how long a forecast takes."""

import asyncio
import re
import time
from contextlib import closing
from copy import copy
from dataclasses import replace
from random import Random
from typing import Final
from unittest.mock import patch

from bench import tables
from bench.client import Failed, Line, Party
from bench.probes import next_command
from bench.report import Row, Timings, at_most
from encounters import read, write
from encounters.visibility import CampaignView, Viewer, viewer_of
from tests.server import Server
from web import screens

ACTIONS: Final = 80
REPEATS: Final = 5
FIGHTS: Final = 1000
POLL_SECONDS: Final = 0.25


def _render(now: read.Snapshot, viewer: Viewer, hero: str, *, odds: bool) -> tuple[float, dict[str, str]]:
    """The quickest of a few renders after the first, which fills the caches."""
    campaign = copy(now.campaign)
    campaign.show_odds = odds
    now, times = replace(now, campaign=campaign), []
    for _ in range(1 + REPEATS):
        start = time.perf_counter()
        regions = screens.regions(CampaignView(now, viewer), "sheet", int(hero))
        times.append(1000 * (time.perf_counter() - start))
    return min(times[1:]), regions


def odds(server: Server) -> list[Row]:
    """It is measured in this process, on each sheet of a fight that shows any odds."""
    added, dice = Timings(), Random(1)
    with tables.seeding(server), patch("encounters.store.draft.throw", lambda sides: dice.randint(1, sides)):
        party = tables.party(40)
        for _ in range(ACTIONS):
            now = read.snapshot(party.campaign)
            guide, *players = sorted(now.members.values(), key=lambda member: not member.is_guide)
            for viewer in (viewer_of(now, player) for player in players):
                slow, shown = _render(now, viewer, min(viewer.own), odds=True)
                quick, plain = _render(now, viewer, min(viewer.own), odds=False)
                if shown != plain:
                    added.times.append(slow - quick)
            if (command := next_command(now.fights[0].table)) is None:
                break
            write.submit(guide, party.encounter, command)
    print(f"  {len(added.times)} sheets showed odds.")
    return [at_most("Odds on a sheet, once cached", "p95 added", added.p95, 2, "ms")]


def forecast(server: Server) -> list[Row]:
    with tables.seeding(server):
        party = tables.party(41, heroes=4, enemies=4, begun=False)
    first, whole = asyncio.run(_forecast(server.port, party))
    work = "A forecast of 4 against 4"
    return [
        at_most(work, "first estimate", first, 2, "s"),
        at_most(work, f"{FIGHTS:,} fights", whole, 3, "s"),
    ]


async def _forecast(port: int, party: Party) -> tuple[float, float]:
    """Press the button, then read the panel as the page does. The server stops a forecast after a minute."""
    url, estimates = f"/c/{party.campaign}/encounters/{party.encounter}/forecast/", []
    with closing(Line(port, party.seats[0].session)) as line:
        await line.send(url)
        start = time.perf_counter()
        panel = await line.send(f"{url}start/", {})
        while b"Fights played" in panel:
            await asyncio.sleep(POLL_SECONDS)
            panel = await line.send(url)
            if found := re.search(rb"(\d+) fights?\b", panel):
                estimates.append((time.perf_counter() - start, int(found[1])))
    if not estimates or estimates[-1][1] != FIGHTS:
        raise Failed(f"The forecast stopped after {estimates[-1][1] if estimates else 0} fights.")
    return estimates[0][0], estimates[-1][0]
