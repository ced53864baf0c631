"""Undo, redo and a player's take-back. Each names its step, so that a stale one is refused."""

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_POST

from encounters import write
from web.access import member_of
from web.play.seat import command_id, done, refusing


@require_POST
@refusing
def undo(request: HttpRequest, campaign_id: int, encounter_id: int, entry_id: int) -> HttpResponse:
    write.undo(member_of(request, campaign_id), encounter_id, entry_id, command_id(request))
    return done()


@require_POST
@refusing
def redo(request: HttpRequest, campaign_id: int, encounter_id: int, entry_id: int) -> HttpResponse:
    write.redo(member_of(request, campaign_id), encounter_id, entry_id, command_id(request))
    return done()


@require_POST
@refusing
def take_back(request: HttpRequest, campaign_id: int, encounter_id: int, entry_id: int) -> HttpResponse:
    write.take_back(member_of(request, campaign_id), encounter_id, entry_id, command_id(request))
    return done()
