"""Have the autopilot play a foe, or say what it would do."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_GET, require_POST

from encounters import autopilot
from encounters.visibility import look
from encounters.visibility.guide import suggestion
from web.access import guide_of
from web.play.seat import command_id, done, refusing, whole_number


@require_POST
@refusing
def play(request: HttpRequest, campaign_id: int, encounter_id: int) -> HttpResponse:
    member = guide_of(request, campaign_id)
    autopilot.play(
        member, encounter_id, whole_number(request.POST.get("turn"), "The turn"), command_id(request)
    )
    return done()


@require_GET
@refusing
def suggest(request: HttpRequest, campaign_id: int, encounter_id: int) -> HttpResponse:
    view = look(campaign_id, guide_of(request, campaign_id)).table(encounter_id)
    suggested = suggestion(view)
    context = {
        "heading": suggested.name,
        "temperament": suggested.temperament,
        "steps": suggested.steps,
        "serial": view.seen.serial,
        "campaign": campaign_id,
        "encounter": encounter_id,
    }
    return render(request, "dashboard/suggestion.html", context)
