"""Foes play on: the autopilot takes their turns by itself, each as one step of the journal.

All that it remembers is `Table.playing` and `Table.unasked`, so it goes on after a restart.
"""

import logging
import os
import threading
import time
from functools import partial
from typing import Any, Final

from django.db import connection, transaction
from django.db.models import Q
from msgspec.structs import replace

from encounters.models import Encounter
from encounters.read import LoadedEncounter, Snapshot, snapshot
from encounters.store.draft import Draft
from encounters.store.snapshots import is_hero
from encounters.store.transaction import followers, member_change, system_change
from rules.autopilot.pilot import next_choice, next_command
from rules.core.limits import MAX_FIGHTERS
from rules.core.refusal import Refusal, refuse
from rules.core.table import Table
from rules.engine import game_of
from sheets.background import SERVING
from sheets.models import Member

BEAT: Final = 0.5  # Seconds between two turns, in which the table can read one and the Guide can stop.
MAX_COMMANDS: Final = 100  # In one turn.
MAX_STEPS: Final = 3 * MAX_FIGHTERS  # With nobody else doing anything.

_log: Final = logging.getLogger(__name__)
_lock = threading.Lock()
_playing: dict[int, bool] = {}  # The campaigns that have a thread, and whether each has changed meanwhile.


def _by_player(loaded: LoadedEncounter, key: str) -> bool:
    return is_hero(loaded.characters[key]) or loaded.table.fighters[key].lent


def _piloted(loaded: LoadedEncounter) -> set[str]:
    fighters = loaded.table.fighters.items()
    return {key for key, each in fighters if not (each.passing.kept or _by_player(loaded, key))}


def bars_playing(loaded: LoadedEncounter) -> str:
    if loaded.encounter.status != "running":
        return "The fight is paused." if loaded.encounter.is_fight else "No fight is under way."
    if loaded.table.exploring:
        return "Nobody has a turn until the fight begins."
    if not any(each.active and _by_player(loaded, key) for key, each in loaded.table.fighters.items()):
        return "No hero is active, so the foes would never stop. Play their turns one at a time."
    return ""


def is_due(loaded: LoadedEncounter) -> bool:
    """Whether the autopilot has something to do now."""
    table = loaded.table
    if not table.answers_itself or bars_playing(loaded):
        return False
    piloted = _piloted(loaded)
    if table.turn in piloted and not table.plays_on:
        return False  # The Guide has yet to press, and may be playing this turn by hand.
    return next_choice(table, piloted) is not None or (not table.busy and table.turn in piloted)


def start(member: Member, encounter_id: int, command_id: str = "") -> None:
    """Play the foes until a hero's turn."""

    def work(draft: Draft) -> None:
        refuse(bars_playing(draft.snapshot.load(encounter_id)))
        _set(draft, encounter_id, playing="on")

    member_change(member, work, command_id, guide_only=True)


def stop(member: Member, encounter_id: int, command_id: str = "") -> None:
    work = partial(_set, encounter_id=encounter_id, playing="stopped")
    member_change(member, work, command_id, guide_only=True)


def set_unasked(member: Member, encounter_id: int, unasked: bool, command_id: str = "") -> None:
    work = partial(_set, encounter_id=encounter_id, playing="", unasked=unasked)
    member_change(member, work, command_id, guide_only=True)


def _set(draft: Draft, encounter_id: int, **values: Any) -> None:
    table = draft.table(encounter_id)
    if table.phase not in ("prepared", "running"):
        raise Refusal("No fight is under way.")
    draft.tables[encounter_id] = replace(table, **values)


def follow(draft: Draft) -> None:
    """After a member's change, which may be what the foes were waiting for."""
    tables: list[Table] = [*draft.tables.values(), *(fight.table for fight in draft.snapshot.fights)]
    if any(table.fighting and table.answers_itself for table in tables):
        _go_on(draft.snapshot.campaign.pk)


def resume_all() -> None:
    """At the server's start, for the fights that its end cut short."""
    engaged = Q(state__playing__in=["on", "between"]) | Q(state__unasked=True)
    fights = Encounter.objects.filter(engaged, status=Encounter.Status.RUNNING)
    for campaign_id in set(fights.values_list("campaign", flat=True)):
        _go_on(campaign_id)


def _go_on(campaign_id: int) -> None:
    if SERVING in os.environ:
        transaction.on_commit(partial(_start_thread, campaign_id))
    else:
        _play(campaign_id, beat=0)  # A command has nobody watching.


def _start_thread(campaign_id: int) -> None:
    if not _due(snapshot(campaign_id)):
        return
    with _lock:
        running, _playing[campaign_id] = campaign_id in _playing, True
    if not running:
        threading.Thread(target=_keep_playing, args=[campaign_id], name="play-on", daemon=True).start()


def _keep_playing(campaign_id: int) -> None:
    while True:
        with _lock:
            if not _playing[campaign_id]:
                del _playing[campaign_id]
                return
            _playing[campaign_id] = False
        try:
            _play(campaign_id, BEAT)
        except Exception:
            _log.exception("The foes could not play on. The next change tries again.")
        finally:
            connection.close()


def _due(now: Snapshot) -> list[int]:
    return [fight.encounter.pk for fight in now.fights if is_due(fight)]


def _play(campaign_id: int, beat: float) -> None:
    steps = 0
    while not _playing.get(campaign_id) and (due := _due(snapshot(campaign_id))):
        steps += 1
        ended = [_step_or_stop(campaign_id, each, last=steps > MAX_STEPS) for each in due]
        if beat and any(ended) and _due(snapshot(campaign_id)):
            time.sleep(beat)


def _step_or_stop(campaign_id: int, encounter_id: int, *, last: bool) -> bool:
    try:
        refuse("It has gone on too long." if last else "")
        with system_change(campaign_id) as draft:
            return _step(draft, encounter_id)
    except Refusal as refusal:
        _log.warning("The foes have stopped playing on. %s", refusal)
        with system_change(campaign_id) as draft:
            _set(draft, encounter_id, playing="stopped")
        return False


def _step(draft: Draft, encounter_id: int) -> bool:
    """Play until this turn ends or someone else is asked. Says whether it ended."""
    loaded = draft.snapshot.load(encounter_id)
    if not is_due(loaded):  # Someone got the lock first.
        return False
    piloted = _piloted(loaded)
    draft.record_as(encounter_id, "Autopilot’s answer" if loaded.table.stack else "Autopilot")
    for _ in range(MAX_COMMANDS):
        table = draft.table(encounter_id)
        if table.serial != loaded.table.serial:
            return True
        if (command := next_command(game_of(table), piloted)) is None:
            return False
        draft.run(encounter_id, command)
    raise Refusal("A turn did not end.")


followers.append(follow)
