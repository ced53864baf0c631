"""Beginning, pausing and ending a fight from the dashboard, and the Rest after it."""

from django.http import Http404, HttpRequest, HttpResponse
from django.views.decorators.http import require_POST

from encounters import lifecycle
from web.access import guide_of
from web.play.seat import command_id, done, refusing, whole_number


@require_POST
@refusing
def stage(request: HttpRequest, campaign_id: int, encounter_id: int, change: str) -> HttpResponse:
    member = guide_of(request, campaign_id)
    if change == "begin":
        lifecycle.begin(member, encounter_id, command_id(request))
    elif change == "end":
        lifecycle.end(member, encounter_id, command_id(request), override="override" in request.POST)
    elif change == "pause":
        lifecycle.pause(member, encounter_id)
    elif change == "resume":
        lifecycle.resume(member, encounter_id)
    else:
        raise Http404
    return done()


@require_POST
@refusing
def rest_party(request: HttpRequest, campaign_id: int) -> HttpResponse:
    member = guide_of(request, campaign_id)
    heroes = [str(whole_number(hero, "A hero")) for hero in request.POST.getlist("hero")]
    lifecycle.rest(member, heroes, "rest", command_id(request))
    return done()
