"""The ASGI application: static files, then the rate limit, then Django or the live sockets."""

import os
import re
from collections.abc import Mapping
from importlib import import_module
from typing import Any, Final

import django
from django.conf import settings
from servestatic import ServeStaticASGI

from config.handler import Receive, Scope, Send, ThreadedHandler
from config.ratelimit import RateLimit
from config.tuning import allow_many_sockets, tune_memory

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")
django.setup()

from web import live  # noqa: E402

HASHED: Final = re.compile(r"\.[0-9a-f]{12}\.\w+$")

pages = ThreadedHandler()
rate_limit = RateLimit(settings.RATE_LIMIT)


async def route(scope: Scope, receive: Receive, send: Send) -> None:
    allowed = rate_limit.allows(scope["client"][0] if scope.get("client") else "")
    if scope["type"] == "websocket":
        if allowed:
            await live.application(scope, receive, send)
        else:
            await send({"type": "websocket.close"})
    elif scope["type"] == "http":
        if allowed:
            await pages(scope, receive, send)
        else:
            await pages.refuse(scope, send, 429, "Too many requests. Wait a moment, then try again.")


files = ServeStaticASGI(
    route,
    root=settings.STATIC_ROOT,
    prefix=settings.STATIC_URL,
    immutable_file_test=HASHED.pattern,
    allow_all_origins=False,
)


async def application(scope: Scope, receive: Receive, send: Send) -> None:
    """A hashed file is never asked for again, so its validators would only add to a first visit."""

    async def send_lean(message: Mapping[str, Any]) -> None:
        if "headers" in message:
            kept = [pair for pair in message["headers"] if pair[0].lower() not in (b"etag", b"last-modified")]
            message = {**message, "headers": kept}
        await send(message)

    path = scope.get("path", "")
    await files(
        scope, receive, send_lean if path.startswith(settings.STATIC_URL) and HASHED.search(path) else send
    )


# Load the views now rather than on the first tap.
import_module(settings.ROOT_URLCONF)
tune_memory()
allow_many_sockets()
