"""The least that the stack can do: one view writes one row, and pushes one line to a room's sockets."""

import asyncio
from collections import defaultdict
from collections.abc import Callable
from contextlib import suppress

import msgspec
from django.http import HttpRequest, HttpResponse
from django.middleware.csrf import get_token
from django.templatetags.static import static
from django.urls import path
from django.views.decorators.http import require_GET, require_POST

from encounters.models import Receipt
from web.live import auth, sockets

_rooms: defaultdict[int, set[Callable[[str], object]]] = defaultdict(set)


@require_POST
def act(request: HttpRequest, campaign_id: int) -> HttpResponse:
    row = Receipt.objects.create(campaign_id=campaign_id, command_id=request.POST["command_id"])
    line = msgspec.json.encode({"log": f'<p id="log">Row {row.pk}</p>'}).decode()
    for push in list(_rooms[campaign_id]):
        push(line)
    return HttpResponse(status=204)


@require_GET
def page(request: HttpRequest, campaign_id: int) -> HttpResponse:
    return HttpResponse(
        f'<!doctype html><script src="{static("django_htmx/htmx-2.min.js")}" defer></script>'
        f'<script src="{static("js/live.js")}" defer></script>'
        f'<form data-live="/floor/{campaign_id}/" hx-post="/floor/{campaign_id}/">'
        f'<input type="hidden" name="csrfmiddlewaretoken" value="{get_token(request)}">'
        '<input type="hidden" name="command_id"><button id="end-turn">Act</button></form><p id="log"></p>'
    )


async def application(scope: auth.Scope, receive: sockets.Receive, send: sockets.Send) -> None:
    if not scope["path"].startswith("/floor/"):
        return await sockets.application(scope, receive, send)
    await receive()
    await send({"type": "websocket.accept"})
    lines: asyncio.Queue[str] = asyncio.Queue()

    async def forward() -> None:
        with suppress(OSError):
            while True:
                await send({"type": "websocket.send", "text": await lines.get()})

    loop = asyncio.get_running_loop()

    def push(line: str) -> None:
        loop.call_soon_threadsafe(lines.put_nowait, line)

    room = _rooms[int(scope["path"].split("/")[2])]
    room.add(push)
    push('{"log": "<p id=log>Ready</p>"}')
    forwarding = asyncio.create_task(forward())
    await receive()  # "websocket.disconnect"
    room.discard(push)
    forwarding.cancel()


urlpatterns = [path("floor/<int:campaign_id>/", act), path("floor/<int:campaign_id>/page/", page)]
