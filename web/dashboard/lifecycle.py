"""Beginning, pausing and ending a fight from the dashboard, and the Rest after it."""

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_POST

from encounters import lifecycle, write
from rules.commands.encounter import Explore
from web.access import guide_of
from web.play.seat import command_id, done, refusing, whole_number


@require_POST
@refusing
def explore(request: HttpRequest, campaign_id: int, encounter_id: int) -> HttpResponse:
    write.submit(guide_of(request, campaign_id), encounter_id, Explore(), command_id(request))
    return done()


@require_POST
@refusing
def begin(request: HttpRequest, campaign_id: int, encounter_id: int) -> HttpResponse:
    lifecycle.begin(guide_of(request, campaign_id), encounter_id, command_id(request))
    return done()


@require_POST
@refusing
def pause(request: HttpRequest, campaign_id: int, encounter_id: int) -> HttpResponse:
    lifecycle.pause(guide_of(request, campaign_id), encounter_id)
    return done()


@require_POST
@refusing
def resume(request: HttpRequest, campaign_id: int, encounter_id: int) -> HttpResponse:
    lifecycle.resume(guide_of(request, campaign_id), encounter_id)
    return done()


@require_POST
@refusing
def show_on_tv(request: HttpRequest, campaign_id: int, encounter_id: int) -> HttpResponse:
    lifecycle.show_on_tv(guide_of(request, campaign_id), encounter_id)
    return done()


@require_POST
@refusing
def end(request: HttpRequest, campaign_id: int, encounter_id: int) -> HttpResponse:
    guide = guide_of(request, campaign_id)
    lifecycle.end(guide, encounter_id, command_id(request), override="override" in request.POST)
    return done()


@require_POST
@refusing
def rest_party(request: HttpRequest, campaign_id: int) -> HttpResponse:
    member = guide_of(request, campaign_id)
    heroes = [str(whole_number(hero, "A hero")) for hero in request.POST.getlist("hero")]
    lifecycle.rest(member, heroes, "rest", command_id(request))
    return done()
