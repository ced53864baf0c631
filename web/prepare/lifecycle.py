"""Beginning, pausing, resuming, ending, repeating and deleting an encounter. A refusal shows on its page."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST

from encounters import lifecycle, write
from encounters.visibility import look
from rules.commands.encounter import Explore
from web.access import guide_of
from web.play.seat import command_id
from web.refusals import refusal_as_message


@require_POST
def explore(request: HttpRequest, campaign_id: int, encounter_id: int) -> HttpResponse:
    guide = guide_of(request, campaign_id)
    with refusal_as_message(request):
        write.submit(guide, encounter_id, Explore(), command_id(request))
        return redirect("encounter-dashboard", campaign_id, encounter_id)
    return redirect("prepare", campaign_id, encounter_id)


@require_POST
def begin(request: HttpRequest, campaign_id: int, encounter_id: int) -> HttpResponse:
    guide = guide_of(request, campaign_id)
    with refusal_as_message(request):
        lifecycle.begin(guide, encounter_id, command_id(request), roll=False)
        return redirect("encounter-dashboard", campaign_id, encounter_id)
    return redirect("prepare", campaign_id, encounter_id)


@require_POST
def roll_and_begin(request: HttpRequest, campaign_id: int, encounter_id: int) -> HttpResponse:
    guide = guide_of(request, campaign_id)
    with refusal_as_message(request):
        lifecycle.begin(guide, encounter_id, command_id(request), roll=True)
        return redirect("encounter-dashboard", campaign_id, encounter_id)
    return redirect("prepare", campaign_id, encounter_id)


@require_POST
def pause(request: HttpRequest, campaign_id: int, encounter_id: int) -> HttpResponse:
    guide, name = guide_of(request, campaign_id), _name(campaign_id, encounter_id)
    with refusal_as_message(request):
        lifecycle.pause(guide, encounter_id)
        messages.success(request, f"{name} is paused, and will wait just as it is.")
        return redirect("encounters", campaign_id)
    return redirect("prepare", campaign_id, encounter_id)


@require_POST
def resume(request: HttpRequest, campaign_id: int, encounter_id: int) -> HttpResponse:
    guide = guide_of(request, campaign_id)
    with refusal_as_message(request):
        lifecycle.resume(guide, encounter_id)
        return redirect("encounter-dashboard", campaign_id, encounter_id)
    return redirect("prepare", campaign_id, encounter_id)


@require_POST
def end(request: HttpRequest, campaign_id: int, encounter_id: int) -> HttpResponse:
    guide = guide_of(request, campaign_id)
    with refusal_as_message(request):
        lifecycle.end(guide, encounter_id, command_id(request))
        return redirect("recap", campaign_id, encounter_id)
    return redirect("prepare", campaign_id, encounter_id)


@require_POST
def run_again(request: HttpRequest, campaign_id: int, encounter_id: int) -> HttpResponse:
    guide = guide_of(request, campaign_id)
    with refusal_as_message(request):
        return redirect(
            "prepare", campaign_id, lifecycle.run_again(guide, encounter_id, command_id(request)).pk
        )
    return redirect("prepare", campaign_id, encounter_id)


@require_POST
def delete(request: HttpRequest, campaign_id: int, encounter_id: int) -> HttpResponse:
    guide, name = guide_of(request, campaign_id), _name(campaign_id, encounter_id)
    with refusal_as_message(request):
        lifecycle.delete_encounter(guide, encounter_id)
        messages.success(request, f"{name} is deleted.")
        return redirect("encounters", campaign_id)
    return redirect("prepare", campaign_id, encounter_id)


def _name(campaign_id: int, encounter_id: int) -> str:
    return look(campaign_id).table(encounter_id).seen.name
