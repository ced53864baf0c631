"""A room is the open screens of one campaign. It redraws them one round at a time, so bursts merge."""

import asyncio
import logging
from contextlib import suppress
from functools import partial
from typing import Final

from encounters import changes
from web.live import listening
from web.live.drawing import Results, draw
from web.live.screen import BUSY, FAILED, Screen
from web.live.threads import in_thread

HEARTBEAT_SECONDS: Final = 10
BEATS_PER_SESSION_CHECK: Final = 6
MAX_SCREENS: Final = 40  # For one member, or for one table view's link.

logger = logging.getLogger(__name__)

_rooms: dict[int, "Room"] = {}


class Room:
    def __init__(self, campaign_id: int) -> None:
        self.campaign_id = campaign_id
        self.screens: set[Screen] = set()
        self.stale = asyncio.Event()
        self.loop = asyncio.get_running_loop()
        self.task = self.loop.create_task(self._run())

    async def _run(self) -> None:
        beats, due = 0, self.loop.time() + HEARTBEAT_SECONDS
        try:
            while True:
                with suppress(TimeoutError):
                    async with asyncio.timeout_at(due):
                        await self.stale.wait()
                self.stale.clear()
                if beat := self.loop.time() >= due:
                    beats, due = beats + 1, self.loop.time() + HEARTBEAT_SECONDS
                await self._redraw(beat, check_sessions=beat and beats % BEATS_PER_SESSION_CHECK == 0)
                if not self.screens and not self.stale.is_set():
                    return
        finally:
            del _rooms[self.campaign_id]

    async def _redraw(self, beat: bool, check_sessions: bool) -> None:
        """A heartbeat reads the revision too, so it finds a change that nobody announced."""
        screens = [screen for screen in self.screens if not screen.close_code]
        job = partial(draw, self.campaign_id, screens, beat=beat, check_sessions=check_sessions)
        try:
            results, later = await in_thread(job)
            _show(results)
            if later:
                await asyncio.sleep(0)  # The sockets send now, before a thread takes the interpreter's lock.
                _show(await in_thread(later))
        except Exception:
            # Closing them makes each say that it is offline, where silence would leave it on an old turn.
            logger.exception("Could not read campaign %s for its screens", self.campaign_id)
            _show(dict.fromkeys(screens, FAILED))
        for screen in screens if beat else ():
            screen.ready.set()


def _show(results: Results) -> None:
    for screen, result in results.items():
        if isinstance(result, int):
            screen.close(result)
        else:
            screen.show(result.regions)
            screen.drawn_for = result.state


def enter(screen: Screen) -> None:
    if changed not in changes.listeners:
        changes.listeners.append(changed)
        listening.start(changed, _catch_up)
    campaign_id = screen.credentials.campaign_id
    room = _rooms[campaign_id] = _rooms.get(campaign_id) or Room(campaign_id)
    if sum(other.credentials.user_id == screen.credentials.user_id for other in room.screens) >= MAX_SCREENS:
        screen.close(BUSY)
        return
    room.screens.add(screen)
    room.stale.set()


def leave(screen: Screen) -> None:
    if room := _rooms.get(screen.credentials.campaign_id):
        room.screens.discard(screen)
        room.stale.set()


def changed(campaign_id: int) -> None:
    """Any thread may call this."""
    if room := _rooms.get(campaign_id):
        with suppress(RuntimeError):  # The server is stopping.
            room.loop.call_soon_threadsafe(room.stale.set)


def _catch_up() -> None:
    for campaign_id in list(_rooms):
        changed(campaign_id)
