"""Have the autopilot play a foe, or say what it would do."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_GET, require_POST

from encounters import autopilot
from encounters.read import snapshot
from rules.autopilot import pilot
from rules.autopilot.sense import temperament_of
from rules.core.refusal import Refusal
from web.access import guide_of
from web.play.seat import command_id, done, refusing, whole_number


@require_POST
@refusing
def play(request: HttpRequest, campaign_id: int, encounter_id: int) -> HttpResponse:
    member = guide_of(request, campaign_id)
    loaded = snapshot(campaign_id).load(encounter_id)
    autopilot.play(member, loaded, whole_number(request.POST.get("turn"), "The turn"), command_id(request))
    return done()


@require_GET
@refusing
def suggest(request: HttpRequest, campaign_id: int, encounter_id: int) -> HttpResponse:
    guide_of(request, campaign_id)
    loaded = snapshot(campaign_id).load(encounter_id)
    if not (key := autopilot.next_up(loaded)):
        raise Refusal("The table is not waiting for a foe.")
    table = loaded.table
    context = {
        "heading": table.fighters[key].name,
        "temperament": temperament_of(table.fighters[key]),
        "steps": pilot.suggest(table, key),
        "serial": table.serial,
        "campaign": campaign_id,
        "encounter": encounter_id,
    }
    return render(request, "dashboard/suggestion.html", context)
