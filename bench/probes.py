"""What the benchmark asks its server between the things that it times."""

import resource
import sys
import time
from collections.abc import Callable
from pathlib import Path
from random import Random
from typing import Any

import msgspec
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.backends.signals import connection_created
from django.dispatch import receiver
from django.http import HttpRequest, HttpResponse
from django.urls import path, reverse

from bench.client import Gauges, Move, digest
from encounters import read
from encounters.store import cache
from encounters.visibility import CampaignView, viewer_of
from rules.commands.forces import Flee, Surrender
from rules.commands.play import Act, Answer, EndTurn
from rules.core.table import Table
from rules.engine import game_of
from rules.forecast import autopilot
from web import screens

_dice = Random()
_queries = 0
_choosing = 0.0


def throw(sides: int) -> int:
    return _dice.randint(1, sides)


def _count(execute: Callable[..., object], *args: object) -> object:
    global _queries
    _queries += 1
    return execute(*args)


@receiver(connection_created)
def _watch(connection: BaseDatabaseWrapper, **_: Any) -> None:
    connection.execute_wrappers[:] = [_count]


def _json(value: object) -> HttpResponse:
    return HttpResponse(msgspec.json.encode(value), content_type="application/json")


def next_command(table: Table) -> Act | Answer | EndTurn | None:
    """What the autopilot would do, for as long as both sides stand."""
    if len({fighter.side for fighter in table.fighters.values() if fighter.active}) < 2:
        return None
    command = autopilot(game_of(table))
    if command is None and table.stack:  # A ruling, for which the Guide takes the usual answer.
        return Answer("", ticket=table.stack[-1].ticket)
    if isinstance(command, Flee | Surrender):  # The table keeps its size while it is measured.
        return EndTurn(table.turn, table.serial)
    assert isinstance(command, Act | Answer | EndTurn)
    return command


def next_move(request: HttpRequest, campaign_id: int) -> HttpResponse:
    """The next command as a page would send it. The same seed gives it the same dice."""
    global _choosing
    _dice.seed(request.GET["seed"])
    loaded = read.snapshot(campaign_id).fights[0]
    table, here = loaded.table, (campaign_id, loaded.encounter.pk)
    start, command = time.thread_time(), next_command(table)
    _choosing += time.thread_time() - start
    match command:
        case Act(fighter=fighter, action=action, words=words):
            url = reverse("act", args=[campaign_id, fighter, action])
            form = {"turn": table.serial, "w-said": words}
            return _json(Move(fighter, action, url, form, opens_form=bool(words)))
        case Answer(fighter=fighter, words=words, ticket=ticket):
            form = {"fighter": fighter, "ticket": ticket, "w-said": words}
            return _json(Move(fighter, "answer", reverse("answer", args=here), form))
        case EndTurn():
            form = {"fighter": table.turn, "turn": table.serial}
            return _json(Move(table.turn, "end-turn", reverse("end-turn", args=here), form))
    return _json(None)


def digests(request: HttpRequest, campaign_id: int) -> HttpResponse:
    """What each seat's screen should show now, by its hero. The Guide's is under the empty key."""
    now = read.snapshot(campaign_id)
    if "disk" in request.GET:
        now = read.Snapshot.read(now.campaign)
    shown = {}
    for member in now.members.values():
        viewer = viewer_of(now, member)
        hero = min(viewer.own, default="")
        shown[hero] = digest(
            screens.regions(CampaignView(now, viewer), "sheet" if hero else "dashboard", int(hero or 0))
        )
    return _json(shown)


def forget(request: HttpRequest) -> HttpResponse:
    """The next request must read its campaign from the database, as after a restart."""
    cache.clear()
    return _json(None)


def gauges(request: HttpRequest) -> HttpResponse:
    return _json(Gauges(_queries, time.process_time(), _memory("VmHWM"), _memory("VmRSS"), _choosing))


def _memory(line: str) -> int:
    """In bytes. Only Linux tells the present size; elsewhere it is the peak."""
    if sys.platform == "linux":  # Here `ru_maxrss` starts from the parent's.
        return int(Path("/proc/self/status").read_text().partition(f"{line}:")[2].split()[0]) * 1024
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss


urlpatterns = [
    path("probe/<int:campaign_id>/next/", next_move),
    path("probe/<int:campaign_id>/digests/", digests),
    path("probe/forget/", forget),
    path("probe/gauges/", gauges),
]
