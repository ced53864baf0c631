"""What the play views share: finding the table, and answering htmx."""

from collections.abc import Callable
from functools import wraps
from typing import Concatenate, NamedTuple, ParamSpec

from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest, HttpResponse

from encounters.visibility import TableView, look
from rules.core.refusal import Refusal
from sheets.models import Member
from web.access import member_of

P = ParamSpec("P")
View = Callable[Concatenate[HttpRequest, P], HttpResponse]


class Seat(NamedTuple):
    member: Member
    view: TableView


def at_table(request: HttpRequest, campaign_id: int, encounter_id: int) -> Seat:
    """A player is not told that a prepared encounter exists."""
    member = member_of(request, campaign_id)
    view = look(campaign_id, member).table(encounter_id)
    if not member.is_guide and view.seen.status == "prepared":
        raise Http404
    return Seat(member, view)


def with_fighter(request: HttpRequest, campaign_id: int, character_id: int) -> Seat:
    """The table at which the asker plays this character."""
    member = member_of(request, campaign_id)
    now, key = look(campaign_id, member), str(character_id)
    if not now.viewer.controls(key) and key in now.heroes:
        raise PermissionDenied("That hero is not yours to play.")
    return Seat(member, now.sheet(key))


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
