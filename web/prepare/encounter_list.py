"""The Guide's list of encounters, and making a new one."""

from collections import Counter
from typing import Any, Final, NamedTuple

from django import forms
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.cache import never_cache

from encounters import lifecycle
from encounters.models import Encounter
from encounters.visibility import CampaignView, look
from encounters.visibility.roster import Placed, roster_of
from sheets.models import Character
from web.access import guide_of
from web.characters.sheet_forms import name_field
from web.following import render_followed
from web.form_pages import form_page, posted
from web.play.seat import command_id
from web.refusals import refusal_as_error, refusal_as_message

PAGE: Final = 20


class NewEncounterForm(forms.Form):
    name = name_field()
    party = forms.BooleanField(label="Put the party in it", initial=True, required=False)


class Listed(NamedTuple):
    encounter: Encounter
    round: int
    heroes: list[str]
    foes: list[tuple[str, int]]


@form_page
@never_cache
def list_encounters(request: HttpRequest, campaign_id: int) -> HttpResponse:
    guide = guide_of(request, campaign_id)
    now, form = look(campaign_id, guide), NewEncounterForm(posted(request))
    if form.is_valid():
        with refusal_as_error(form):
            once = command_id(request)
            encounter = lifecycle.create_encounter(guide, form.cleaned_data["name"], command_id=once)
            if form.cleaned_data["party"] and (party := _party(now)):
                with refusal_as_message(request):
                    lifecycle.add_heroes(guide, encounter.pk, party, once and f"{once[:40]}-party")
            return redirect("prepare", campaign_id, encounter.pk)
    encounters = Encounter.objects.filter(campaign=campaign_id)
    ended = encounters.filter(status="ended").defer("state").order_by("-pk")
    prepared = encounters.filter(status="prepared").order_by("pk").values_list("pk", flat=True)
    copied = Character.objects.filter(campaign=campaign_id).values("source")
    sources: dict[int | None, str] = dict(Character.objects.filter(pk__in=copied).values_list("pk", "name"))
    context: dict[str, Any] = {
        "campaign": guide.campaign,
        "form": form,
        "fights": [_listed(now, fight.encounter, sources) for fight in now.fights],
        "prepared": [_listed(now, pk, sources) for pk in prepared],
        "ended": Paginator(ended, PAGE).get_page(request.GET.get("page")),
    }
    return render_followed(request, "prepare/encounters.html", context)


def _party(now: CampaignView) -> list[int]:
    heroes = now.heroes.values()
    return [row.pk for row in heroes if not (row.archived or row.benched or row.state == "dead")]


def _listed(now: CampaignView, encounter_id: int, sources: dict[int | None, str]) -> Listed:
    roster = roster_of(now.table(encounter_id))
    fighters = roster.fighters.values()
    foes = Counter(_kind(fighter, sources) for fighter in fighters if fighter.side == "foes")
    heroes = [fighter.name for fighter in fighters if fighter.side == "heroes"]
    return Listed(roster.encounter, roster.round, heroes, list(foes.items()))


def _kind(foe: Placed, sources: dict[int | None, str]) -> str:
    """The bestiary entry that a foe was copied from, unless they have been given a name of their own."""
    source = sources.get(foe.character.source_id)
    return source if source and foe.name.startswith(source) else foe.name
