"""One-tap changes to the forces (F1 to F3). Each takes `fighter`, once or several times."""

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_POST

from encounters import forces, play_on
from web.access import guide_of, member_of
from web.play.seat import command_id, done, refusing


@require_POST
@refusing
def change(request: HttpRequest, campaign_id: int, encounter_id: int, deed: str) -> HttpResponse:
    member = member_of(request, campaign_id)
    forces.carry_out(member, encounter_id, deed, request.POST.getlist("fighter"), command_id(request))
    return done()


@require_POST
@refusing
def start(request: HttpRequest, campaign_id: int, encounter_id: int) -> HttpResponse:
    play_on.start(guide_of(request, campaign_id), encounter_id, command_id(request))
    return done()


@require_POST
@refusing
def stop(request: HttpRequest, campaign_id: int, encounter_id: int) -> HttpResponse:
    play_on.stop(guide_of(request, campaign_id), encounter_id, command_id(request))
    return done()


@require_POST
@refusing
def set_unasked(request: HttpRequest, campaign_id: int, encounter_id: int) -> HttpResponse:
    guide = guide_of(request, campaign_id)
    play_on.set_unasked(guide, encounter_id, bool(request.POST.get("unasked")), command_id(request))
    return done()
