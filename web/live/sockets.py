"""The WebSocket. Each message is a JSON object of regions by element id; an empty one is a heartbeat."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Mapping
from contextlib import suppress
from functools import partial
from typing import Any, Final

import msgspec
from django.db import OperationalError

from web.live import auth, rooms
from web.live.screen import BUSY, FAILED, REVOKED, Screen
from web.live.threads import in_thread

PATIENCE_SECONDS: Final = 10  # For a reader to make room for one message.

logger = logging.getLogger(__name__)

Receive = Callable[[], Awaitable[Mapping[str, Any]]]
Send = Callable[[Mapping[str, Any]], Awaitable[None]]


async def application(scope: auth.Scope, receive: Receive, send: Send) -> None:
    await receive()  # "websocket.connect"
    if not auth.is_same_origin(scope):
        await send({"type": "websocket.close"})
        return
    asked = auth.requested_screen(scope)
    try:
        credentials, refusal = await in_thread(partial(auth.authenticate, scope)), REVOKED
    except OperationalError as error:
        logger.warning("Could not reach the database to admit a screen: %s", error)
        credentials, refusal = None, FAILED
    with suppress(OSError):  # The other end has gone.
        # Accepted even to be refused: a browser cannot tell a refused handshake from a lost connection.
        await send({"type": "websocket.accept"})
        code = await _serve(Screen(credentials, *asked), receive, send) if credentials and asked else refusal
        if code:
            async with asyncio.timeout(1):
                await send({"type": "websocket.close", "code": code})


async def _serve(screen: Screen, receive: Receive, send: Send) -> int | None:
    """The code with which to close the socket, or None if it is closed already."""
    listening = asyncio.create_task(_until_closed(screen, receive))
    rooms.enter(screen)
    try:
        while True:
            await screen.ready.wait()
            screen.ready.clear()
            if listening.done() or screen.close_code:
                return None if listening.done() else screen.close_code
            async with asyncio.timeout(PATIENCE_SECONDS):
                await send({"type": "websocket.send", "text": _encoded(screen.take_message())})
    except TimeoutError:
        return BUSY
    finally:
        rooms.leave(screen)
        listening.cancel()


def _encoded(regions: dict[str, str]) -> str:
    # The encoder takes plain strings only, and templates return a subclass.
    return msgspec.json.encode(regions, enc_hook=str.__str__).decode()


async def _until_closed(screen: Screen, receive: Receive) -> None:
    while (await receive())["type"] != "websocket.disconnect":
        pass  # Actions come by HTTP, so whatever a screen says is ignored.
    screen.ready.set()
