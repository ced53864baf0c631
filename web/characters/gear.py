"""The armaments and techniques in the editor."""

import json
from typing import Any

from django.core.exceptions import BadRequest
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_POST

from encounters import write
from encounters.visibility.figures import Figures
from rules.commands.base import Command, within
from rules.commands.sheet import Acquire, Learn, SetArmament
from rules.core.fighter import Known
from rules.core.limits import MAX_AMMO, MAX_RANK
from rules.core.refusal import Refusal
from web.characters import pickers
from web.characters.access import Subject, editable
from web.form_pages import form_page
from web.play.seat import command_id, refusing, whole_number


@form_page
def search(request: HttpRequest, campaign_id: int, character_id: int) -> HttpResponse:
    """The catalog entries for a picker."""
    subject = editable(request, campaign_id, character_id)
    if request.method == "POST":
        raise BadRequest
    kind = "techniques" if request.GET.get("kind") == "technique" else "armaments"
    found = gear_context(subject, request.GET.get("q", "").strip()[:100])[kind]
    return render(request, "characters/picker.html#options", {"picker": found, "subject": subject})


@require_POST
@refusing
def acquire(request: HttpRequest, campaign_id: int, character_id: int) -> HttpResponse:
    subject = editable(request, campaign_id, character_id)
    armament = pickers.armaments(subject.member.campaign).filter(slug=_key(request)).first()
    if armament is None:
        raise Refusal("Choose an armament from the list.")
    return _submit(request, subject, Acquire(subject.key, armament.to_rules()))


@require_POST
@refusing
def set_ammo(request: HttpRequest, campaign_id: int, character_id: int) -> HttpResponse:
    subject = editable(request, campaign_id, character_id)
    ammo = whole_number(request.POST.get("number"), "Ammunition")
    return _submit(request, subject, SetArmament(subject.key, _key(request), ammo=ammo))


@require_POST
@refusing
def wield(request: HttpRequest, campaign_id: int, character_id: int) -> HttpResponse:
    subject = editable(request, campaign_id, character_id)
    return _submit(request, subject, SetArmament(subject.key, _key(request), carry="wielded"))


@require_POST
@refusing
def stow(request: HttpRequest, campaign_id: int, character_id: int) -> HttpResponse:
    subject = editable(request, campaign_id, character_id)
    return _submit(request, subject, SetArmament(subject.key, _key(request), carry="stowed"))


@require_POST
@refusing
def discard(request: HttpRequest, campaign_id: int, character_id: int) -> HttpResponse:
    subject = editable(request, campaign_id, character_id)
    return _submit(request, subject, SetArmament(subject.key, _key(request), discard=True))


@require_POST
@refusing
def learn(request: HttpRequest, campaign_id: int, character_id: int) -> HttpResponse:
    subject = editable(request, campaign_id, character_id)
    technique = pickers.techniques(subject.member, subject.rules).filter(slug=_key(request)).first()
    if technique is None:
        raise Refusal("Choose an ability from the list.")
    known = subject.fighter.techniques.get(technique.slug)
    return _submit(request, subject, Learn(subject.key, technique.to_rules(), known.rank if known else 1))


@require_POST
@refusing
def set_rank(request: HttpRequest, campaign_id: int, character_id: int) -> HttpResponse:
    subject = editable(request, campaign_id, character_id)
    known, rank = _known(request, subject), whole_number(request.POST.get("number"), "Rank")
    within("Rank", rank, 1, MAX_RANK)
    return _submit(request, subject, Learn(subject.key, known.technique, rank))


@require_POST
@refusing
def forget(request: HttpRequest, campaign_id: int, character_id: int) -> HttpResponse:
    subject = editable(request, campaign_id, character_id)
    return _submit(request, subject, Learn(subject.key, _known(request, subject).technique, 0))


def gear_context(subject: Subject, query: str = "") -> dict[str, Any]:
    campaign, fighter = subject.member.campaign, subject.fighter
    figures = Figures(subject.rules, fighter)
    return subject.context(
        gear=figures,
        # The rest stay on the sheet, out of sight, for a rule set that uses them.
        tricks=[trick for trick in figures.techniques() if trick.works],
        tricks_heading=pickers.techniques_heading(subject.rules),
        armaments=pickers.picker(pickers.armaments(campaign), query),
        techniques=pickers.picker(
            pickers.techniques(subject.member, subject.rules, fighter.techniques), query
        ),
        max_ammo=MAX_AMMO,
        max_rank=MAX_RANK,
    )


def _key(request: HttpRequest) -> str:
    return request.POST.get("key", "")


def _known(request: HttpRequest, subject: Subject) -> Known:
    if known := subject.fighter.techniques.get(_key(request)):
        return known
    raise Refusal("That ability is no longer on this sheet.")


def _submit(request: HttpRequest, subject: Subject, command: Command) -> HttpResponse:
    write.submit_for(subject.member, subject.key, command, command_id(request))
    changed = editable(request, subject.member.campaign_id, subject.character.pk)
    response = render(request, "characters/gear.html", gear_context(changed))
    asked = changed.character.request != subject.character.request
    toast = "Your request is with the Guide." if asked else "Saved."
    response["HX-Trigger"] = json.dumps({"gear-changed": True, "toast": toast})
    return response
