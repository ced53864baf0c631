"""What the play views share: finding the table, and answering htmx."""

from collections.abc import Callable
from functools import wraps
from typing import Concatenate, NamedTuple, ParamSpec

from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest, HttpResponse

from encounters.read import LoadedEncounter, Snapshot, snapshot
from encounters.visibility import Viewer, viewer_of
from rules.core.refusal import Refusal
from sheets.models import Member
from web.access import member_of

P = ParamSpec("P")
View = Callable[Concatenate[HttpRequest, P], HttpResponse]


class Seat(NamedTuple):
    member: Member
    snapshot: Snapshot
    loaded: LoadedEncounter
    viewer: Viewer


def at_table(request: HttpRequest, campaign_id: int, encounter_id: int) -> Seat:
    """A player is not told that a prepared encounter exists."""
    member = member_of(request, campaign_id)
    now = snapshot(campaign_id)
    loaded = now.load(encounter_id)
    if loaded.encounter.status == "prepared" and not member.is_guide:
        raise Http404
    return Seat(member, now, loaded, viewer_of(now, member))


def with_fighter(request: HttpRequest, campaign_id: int, character_id: int) -> Seat:
    """The table at which the asker plays this character."""
    member = member_of(request, campaign_id)
    now, key = snapshot(campaign_id), str(character_id)
    viewer, row = viewer_of(now, member), now.characters.get(key)
    if not viewer.controls(key):
        if row is None or row.kind != "hero":
            raise Http404
        raise PermissionDenied("That hero is not yours to play.")
    loaded = now.encounter_of(key)
    if key not in loaded.table.fighters:
        raise Http404
    return Seat(member, now, loaded, viewer)


def command_id(request: HttpRequest) -> str:
    return request.POST.get("command_id", "")[:64]


def whole_number(text: str | None, what: str) -> int:
    text = (text or "").strip()
    if not (text.isascii() and text.isdecimal() and len(text) < 16):
        raise Refusal(f"{what} must be a whole number.")
    return int(text)


def done() -> HttpResponse:
    """The screens learn the result from their sockets."""
    return HttpResponse(status=204)


def refusing(view: "View[P]") -> "View[P]":
    """A refusal becomes a plain reply, which the page shows as it is."""

    @wraps(view)
    def guarded(request: HttpRequest, /, *args: P.args, **kwargs: P.kwargs) -> HttpResponse:
        try:
            return view(request, *args, **kwargs)
        except Refusal as refusal:
            return HttpResponse(str(refusal), status=409, content_type="text/plain; charset=utf-8")

    return guarded
