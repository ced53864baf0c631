"""Sockets that are served in this process, with no network between."""

import asyncio
import json
import queue
import time
from contextlib import contextmanager
from threading import Thread
from unittest.mock import patch

from django.test import Client

from encounters import presence
from web import live
from web.live import listening, rooms


class Socket:
    def __init__(self, loop, path, query, headers):
        self.loop, self.heard, self.said, self.reading = loop, queue.Queue(), asyncio.Queue(), asyncio.Event()
        self.reading.set()
        self.said.put_nowait({"type": "websocket.connect"})
        headers = [(name.encode(), value.encode()) for name, value in headers.items()]
        scope = {"type": "websocket", "path": path, "query_string": query.encode(), "headers": headers}
        self.served = asyncio.run_coroutine_threadsafe(
            live.application(scope, self.said.get, self.send), loop
        )

    async def send(self, message):
        if message["type"] == "websocket.send":
            await self.reading.wait()
        if message["type"] != "websocket.accept":
            self.heard.put(
                json.loads(message["text"]) if "text" in message else message.get("code", "refused")
            )

    def next(self, heartbeats=False):
        """The next regions, or the code with which it was closed."""
        deadline = time.monotonic() + 60
        while (message := self.heard.get(timeout=20)) == {} and not heartbeats:
            assert time.monotonic() < deadline, "Only heartbeats came."
        return message

    def stall(self, stalled=True):
        self.loop.call_soon_threadsafe(self.reading.clear if stalled else self.reading.set)

    def close(self):
        self.stall(False)
        self.loop.call_soon_threadsafe(self.said.put_nowait, {"type": "websocket.disconnect"})
        self.served.result(20)


@contextmanager
def switchboard(campaign):
    """Gives a function that opens sockets, and closes them all afterwards."""
    loop, opened = asyncio.new_event_loop(), []
    thread = Thread(target=loop.run_forever)
    thread.start()

    def open_(member=None, query="screen=sheet", path=None, **headers):
        client = Client()
        if member:
            client.force_login(member.user, "django.contrib.auth.backends.ModelBackend")
            headers["cookie"] = f"sessionid={client.cookies['sessionid'].value}"
        headers = {"host": "localhost:8000", "origin": "http://localhost:8000", **headers}
        opened.append(Socket(loop, path or f"/ws/c/{campaign.pk}/", query, headers))
        opened[-1].client = client
        return opened[-1]

    async def rooms_emptied():
        await asyncio.gather(*(room.task for room in rooms._rooms.values()))

    try:
        with patch.object(listening, "start"):
            try:
                yield open_
            finally:
                for socket in opened:
                    socket.close()
                asyncio.run_coroutine_threadsafe(rooms_emptied(), loop).result(20)
    finally:
        loop.call_soon_threadsafe(loop.stop)
        thread.join()
        loop.close()
    assert not presence.connected(campaign.pk)
