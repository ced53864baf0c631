"""The ASGI application: static files, then the rate limit, then Django or the live sockets."""

import os
from importlib import import_module

import django
from django.conf import settings
from servestatic import ServeStaticASGI

from config.handler import Receive, Scope, Send, ThreadedHandler
from config.ratelimit import RateLimit
from config.tuning import allow_many_sockets, tune_memory

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")
django.setup()

from web import live  # noqa: E402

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


application = ServeStaticASGI(
    route,
    root=settings.STATIC_ROOT,
    prefix=settings.STATIC_URL,
    immutable_file_test=r"\.[0-9a-f]{12}\.\w+$",
)

# Load the views now rather than on the first tap.
import_module(settings.ROOT_URLCONF)
tune_memory()
allow_many_sockets()
