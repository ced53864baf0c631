"""One editor for heroes, bestiary entries and foes. Every change takes the write path."""

import json
from typing import Any

from django.contrib import messages
from django.core.exceptions import BadRequest
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from encounters import write
from rules.commands.base import Command, within
from rules.commands.sheet import Acquire, Learn, SetArmament
from rules.core.limits import MAX_AMMO, MAX_RANK
from rules.core.refusal import Refusal
from rules.core.table import Table
from sheets.models import Character
from web.characters import pickers
from web.characters.access import Subject, editable, readable
from web.characters.figures import Figures
from web.characters.sheet_forms import SheetForm
from web.pages import form_page, posted
from web.play.pages import refusal_as_error
from web.play.seat import command_id, refusing, whole_number


@form_page
@never_cache
def edit_character(request: HttpRequest, campaign_id: int, character_id: int) -> HttpResponse:
    subject = editable(request, campaign_id, character_id)
    hero = subject.character.kind == Character.Kind.HERO
    form = SheetForm(posted(request), subject.rules, subject.fighter, foe=not hero, locked=subject.locked)
    valid = form.is_valid()
    figures = Figures(subject.rules, form.draft())
    if "preview" in request.POST:
        return render(request, "characters/derived.html", {"figures": figures})
    if valid:
        with refusal_as_error(form):
            _save(subject, form, command_id(request))
            messages.success(request, f"Saved {form.cleaned_data['name']}.")
            return redirect("edit-character", campaign_id, character_id)
    return render(request, "characters/edit.html", _gear(subject) | {"form": form, "figures": figures})


def _save(subject: Subject, form: SheetForm, once: str) -> None:
    if subject.locked and "initial-agility" in form.data:
        raise Refusal("Your Guide locked builds while this page was open, so nothing was saved.")

    def decide(table: Table) -> Command | None:
        if subject.key not in table.fighters:
            raise Refusal("This one has just moved to another table. Save again.")
        return form.edit(table.fighters[subject.key])

    write.submit_with(subject.member, subject.snapshot.encounter_of(subject.key).encounter.pk, decide, once)


@form_page
@refusing
def change_gear(request: HttpRequest, campaign_id: int, character_id: int) -> HttpResponse:
    """A GET searches the catalog for a picker."""
    subject = editable(request, campaign_id, character_id)
    if request.method != "POST":
        kind = "techniques" if request.GET.get("kind") == "technique" else "armaments"
        found = _gear(subject, request.GET.get("q", "").strip()[:100])[kind]
        return render(request, "characters/picker.html#options", {"picker": found})
    command = _gear_command(
        subject, request.POST.get("do"), request.POST.get("key", ""), request.POST.get("number")
    )
    write.submit_for(subject.member, subject.key, command, command_id(request))
    response = render(request, "characters/gear.html", _gear(editable(request, campaign_id, character_id)))
    response["HX-Trigger"] = json.dumps({"gear-changed": True, "toast": "Saved."})
    return response


def _gear_command(subject: Subject, do: str | None, key: str, number: str | None) -> Command:
    campaign, fighter = subject.member.campaign, subject.fighter
    match do:
        case "acquire":
            if armament := pickers.armaments(campaign).filter(slug=key).first():
                return Acquire(fighter.id, armament.to_rules())
            raise Refusal("Choose an armament from the list.")
        case "ammo":
            return SetArmament(fighter.id, key, ammo=whole_number(number, "Ammunition"))
        case "wield" | "stow":
            return SetArmament(fighter.id, key, carry="wielded" if do == "wield" else "stowed")
        case "discard":
            return SetArmament(fighter.id, key, discard=True)
        case "learn":
            if technique := pickers.techniques(campaign, subject.rules).filter(slug=key).first():
                known = fighter.techniques.get(key)
                return Learn(fighter.id, technique.to_rules(), known.rank if known else 1)
            raise Refusal("Choose a technique from the list.")
        case "rank" | "forget":
            if key not in fighter.techniques:
                raise Refusal("That technique is no longer on this sheet.")
            rank = whole_number(number, "Rank") if do == "rank" else 0
            within("Rank", rank, int(do == "rank"), MAX_RANK)
            return Learn(fighter.id, fighter.techniques[key].technique, rank)
    raise BadRequest


def _gear(subject: Subject, query: str = "") -> dict[str, Any]:
    campaign, fighter = subject.member.campaign, subject.fighter
    return subject.context(
        gear=Figures(subject.rules, fighter),
        armaments=pickers.picker(pickers.armaments(campaign), query),
        techniques=pickers.picker(pickers.techniques(campaign, subject.rules, fighter.techniques), query),
        max_ammo=MAX_AMMO,
        max_rank=MAX_RANK,
    )


@require_safe
def print_character(request: HttpRequest, campaign_id: int, character_id: int) -> HttpResponse:
    subject = readable(request, campaign_id, character_id)
    figures = Figures(subject.rules, subject.fighter)
    techniques = [trick for trick in figures.techniques() if trick.works]
    return render(request, "characters/print.html", subject.context(figures=figures, techniques=techniques))
