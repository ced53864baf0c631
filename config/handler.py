"""Run Django on a few long-lived threads.

Django's own ASGI handler starts a thread, and so opens a database connection, for every request, and
crosses between it and the event loop twice for each middleware. This one crosses once.
"""

import asyncio
from collections.abc import Awaitable, Callable, Mapping
from concurrent.futures import Future, ThreadPoolExecutor
from io import BytesIO
from tempfile import SpooledTemporaryFile
from typing import IO, Any

from django.conf import settings
from django.core import signals
from django.core.handlers.asgi import ASGIRequest
from django.core.handlers.base import BaseHandler
from django.http import HttpResponseBase

from config import refusals
from web.waiting import WAIT

Scope = dict[str, Any]
Receive = Callable[[], Awaitable[Mapping[str, Any]]]
Send = Callable[[Mapping[str, Any]], Awaitable[None]]
Reply = tuple[int, list[tuple[bytes, bytes]], bytes]

THREADS = 8
PATIENCE_SECONDS = 60
MB = 1024 * 1024


class TooLarge(Exception):
    pass


class ThreadedHandler(BaseHandler):
    def __init__(self) -> None:
        self.load_middleware(is_async=False)
        self.threads = ThreadPoolExecutor(THREADS, thread_name_prefix="http")

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        headers = dict(scope["headers"])
        upload = headers.get(b"content-type", b"").startswith(b"multipart/form-data")
        limit = settings.MAX_UPLOAD_SIZE if upload else settings.DATA_UPLOAD_MAX_MEMORY_SIZE
        # The body is read here, so that a slow phone never holds a thread.
        with SpooledTemporaryFile(MB) as body:
            try:
                if int(headers.get(b"content-length", 0)) > limit:
                    raise TooLarge
                await read_body(receive, body, limit)
            except TooLarge:
                await self.refuse(scope, send, 413, f"That is too large: the limit is {limit // MB} MB.")
            except (ConnectionAbortedError, TimeoutError):
                await self.refuse(scope, send, 408, "The request did not arrive whole. Try again.")
            except OSError:
                await self.refuse(scope, send, 503, refusals.CANNOT_SAVE)
            else:
                await send_reply(await self.reply_to(scope, body, receive), send)

    async def reply_to(self, scope: Scope, body: IO[bytes], receive: Receive) -> Reply:
        """A view that asks to wait gives up its thread meanwhile, and is then called again."""
        loop = asyncio.get_running_loop()
        reply = await loop.run_in_executor(self.threads, self.respond, scope, body)
        while (wait := scope.pop(WAIT, None)) and await still_there_after(wait[0], wait[1], receive):
            reply = await loop.run_in_executor(self.threads, self.respond, scope, BytesIO())
        return reply

    def respond(self, scope: Scope, body: IO[bytes]) -> Reply:
        signals.request_started.send(sender=type(self), scope=scope)
        try:
            request = ASGIRequest(scope, body)
        except (LookupError, ValueError):  # A header or query string that cannot be decoded.
            response: HttpResponseBase = refusals.refuse(minimal_request(scope), 400, refusals.MALFORMED)
        else:
            response = self.get_response(request)
        try:
            return flatten(response)
        finally:
            response.close()

    async def refuse(self, scope: Scope, send: Send, status: int, message: str) -> None:
        await send_reply(flatten(refusals.refuse(minimal_request(scope), status, message)), send)


async def still_there_after(woken: Future[None], seconds: float, receive: Receive) -> bool:
    """The body has been read, so all that can arrive is that the caller has left."""
    left = asyncio.ensure_future(receive())
    try:
        either: list[asyncio.Future[Any]] = [asyncio.wrap_future(woken), left]
        await asyncio.wait(either, timeout=seconds, return_when=asyncio.FIRST_COMPLETED)
        return not left.done()
    finally:
        woken.cancel()
        left.cancel()


async def read_body(receive: Receive, body: IO[bytes], limit: int) -> None:
    more = True
    while more:
        async with asyncio.timeout(PATIENCE_SECONDS):
            message = await receive()
        if message["type"] == "http.disconnect":
            raise ConnectionAbortedError
        body.write(message.get("body", b""))
        if body.tell() > limit:
            raise TooLarge
        more = message.get("more_body", False)
    body.seek(0)


def minimal_request(scope: Scope) -> ASGIRequest:
    """Just enough of a request to tell in what form it wants its refusal."""
    headers = [(name, value) for name, value in scope["headers"] if name in (b"accept", b"hx-request")]
    return ASGIRequest({**scope, "query_string": b"", "headers": headers}, BytesIO())


def flatten(response: HttpResponseBase) -> Reply:
    # Nothing we serve is endless or huge, so a streamed reply is read whole, on the thread that made it.
    content = b"".join(response)
    if response.status_code not in (204, 304):
        response.headers.setdefault("Content-Length", str(len(content)))
    headers = [(name.encode("ascii"), value.encode("latin-1")) for name, value in response.items()]
    headers += [
        (b"Set-Cookie", cookie.OutputString().encode("ascii")) for cookie in response.cookies.values()
    ]
    return response.status_code, headers, content


async def send_reply(reply: Reply, send: Send) -> None:
    status, headers, content = reply
    await send({"type": "http.response.start", "status": status, "headers": headers})
    await send({"type": "http.response.body", "body": content})
