"""Waiting for a campaign's next change. The view only asks to wait: the server's event loop does it."""

import time
from concurrent.futures import Future, InvalidStateError
from contextlib import suppress
from threading import Lock
from typing import Any, Final, cast

from django.core.handlers.asgi import ASGIRequest
from django.http import HttpRequest, HttpResponse
from ninja import Query, Router
from pydantic import BaseModel, Field

from encounters import changes
from sheets.models import Campaign, Member
from web.api import schemas
from web.api.base import failure
from web.api.calls import _READ, _member
from web.live import listening
from web.waiting import WAIT

MAX_SECONDS: Final = 60
MAX_WAITING: Final = 20  # For one seat.

router = Router()

_waiting: dict[int, dict[Future[None], int]] = {}  # By campaign, each with its member.
_lock = Lock()


class Wait(BaseModel):
    after: int | None = Field(None, ge=0, le=10**18, description="The last revision that you were given.")
    seconds: int = Field(25, ge=0, le=MAX_SECONDS)


class Revision(BaseModel):
    revision: int = Field(description="Send it back as `after`.")
    changed: bool = Field(description="False if the time ran out first.")


@router.get("", response={200: Revision, **_READ, 429: schemas.Error}, operation_id="wait_for_change")
def wait_for_change(request: HttpRequest, wait: Query[Wait]) -> Revision | HttpResponse:
    """Answers once the campaign's revision is not `after`, or when `seconds` (25, at most 60) have passed."""
    member = _member(request)
    scope = cast(dict[str, Any], request.scope) if isinstance(request, ASGIRequest) else {}
    left = scope.setdefault("standfast.until", time.monotonic() + wait.seconds) - time.monotonic()
    if not (woken := _enlist(member)):
        return failure(429, f"A seat can wait on at most {MAX_WAITING} calls at once.")
    try:
        # Read after enlisting, so that no change can fall between the two.
        revisions = Campaign.objects.filter(pk=member.campaign_id).values_list("revision", flat=True)
        revision = revisions.first() or 0
        if scope.get("type") and revision == wait.after and left > 0:
            scope[WAIT] = woken, left
    finally:
        if WAIT not in scope:
            woken.cancel()
    return Revision(revision=revision, changed=revision != wait.after)


def _enlist(member: Member) -> Future[None] | None:
    woken: Future[None] = Future()
    with _lock:
        if _wake not in changes.listeners:
            changes.listeners.append(_wake)
            listening.start(_wake, _wake_all)
        waiting = _waiting.setdefault(member.campaign_id, {})
        if list(waiting.values()).count(member.pk) >= MAX_WAITING:
            return None
        waiting[woken] = member.pk

    def forget(_: object) -> None:
        with _lock:
            del waiting[woken]
            if not waiting:
                del _waiting[member.campaign_id]

    woken.add_done_callback(forget)
    return woken


def _wake(campaign_id: int) -> None:
    with _lock:
        futures = list(_waiting.get(campaign_id, ()))
    for future in futures:
        with suppress(InvalidStateError):  # Its time ran out this very moment.
            future.set_result(None)


def _wake_all() -> None:
    for campaign_id in list(_waiting):
        _wake(campaign_id)
