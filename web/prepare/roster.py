"""One encounter's page: who is in it and how they start. It works the same in the middle of a fight."""

from typing import Any, Final, NamedTuple

from django import forms
from django.contrib import messages
from django.core.exceptions import BadRequest
from django.db.models import F
from django.http import Http404, HttpRequest, HttpResponse, QueryDict
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST
from django_htmx.http import HttpResponseClientRefresh

from encounters import lifecycle, write
from encounters.models import Encounter
from encounters.read import LoadedEncounter, snapshot
from encounters.visibility import SeenFighter, see, viewer_of
from rules.commands.encounter import Reorder
from rules.commands.rulings import Conceal, Put
from rules.core.fighter import Fighter, Secrecy
from rules.core.forms import metres
from rules.core.limits import MAX_FIGHTERS, MAX_NAME
from rules.core.refusal import Refusal
from rules.core.scene import FARTHEST
from sheets.models import Campaign, Character, Member
from sheets.seats import changing
from web.access import guide_of
from web.characters.sheet_forms import name_field, number_field
from web.characters.texts import TextsForm, text_field
from web.pages import form_page, render_followed
from web.play.pages import refusal_as_error, step_history
from web.play.seat import command_id, refusing

SECRECY: Final[dict[Secrecy, str]] = {
    "rough": "Rough condition",
    "full": "Every number",
    "disguised": "A disguise",
    "hidden": "Nothing: hidden",
}
DISGUISE: Final = "Stranger"


class DetailsForm(TextsForm):
    name = name_field()
    notes = text_field("Notes", rows=6, help_text="Only Guides see these.")


class FoesForm(forms.Form):
    count = number_field("How many", 1, MAX_FIGHTERS)
    foe = forms.TypedChoiceField(coerce=int, error_messages={"invalid_choice": "Choose a foe from the list."})
    secrecy = forms.ChoiceField(label="Players see", choices=list(SECRECY.items()))

    def __init__(self, data: QueryDict | None, campaign: Campaign) -> None:
        super().__init__(data, initial={"count": 1})
        entries = Character.objects.bestiary_for(campaign).order_by(F("campaign").asc(nulls_last=True), "pk")
        self.entries = list(entries.values_list("pk", "name"))
        self.fields["foe"].choices = self.entries  # type: ignore[attr-defined]


class Row(NamedTuple):
    character: Character
    fighter: Fighter
    seen: SeenFighter
    fight: str  # The other fight that a hero is in.


@form_page
@never_cache
def prepare(request: HttpRequest, campaign_id: int, encounter_id: int) -> HttpResponse:
    guide = guide_of(request, campaign_id)
    loaded = _loaded(campaign_id, encounter_id)
    details = DetailsForm(None, loaded.encounter)
    if request.method == "POST":
        with changing(campaign_id):
            details = DetailsForm(request.POST, get_object_or_404(Encounter, pk=encounter_id))
            if details.save():
                if "HX-Request" in request.headers:
                    return details.confirm(request)
                messages.success(request, "Saved.")
                return redirect("prepare", campaign_id, encounter_id)
    return render_followed(
        request, "prepare/encounter.html", _roster(guide, encounter_id) | {"details": details}
    )


@require_POST
@refusing
def change_roster(request: HttpRequest, campaign_id: int, encounter_id: int) -> HttpResponse:
    guide = guide_of(request, campaign_id)
    loaded, form = _loaded(campaign_id, encounter_id), None
    if request.POST.get("do") == "foes":
        form = FoesForm(request.POST, guide.campaign)
        if form.is_valid():
            foe, count, secrecy = (form.cleaned_data[name] for name in ("foe", "count", "secrecy"))
            alias = DISGUISE if secrecy == "disguised" else ""
            with refusal_as_error(form, "count"):
                lifecycle.add_foes(guide, encounter_id, foe, count, command_id(request), secrecy, alias)
    else:
        _change(request, guide, loaded)
    status = 422 if form and form.errors else 200
    context = _roster(guide, encounter_id, form)
    if context["encounter"].status != loaded.encounter.status:
        return HttpResponseClientRefresh()  # Undoing Begin changes the whole page.
    response = render(request, "prepare/roster.html", context, status=status)
    response["HX-Trigger"] = "roster-changed"
    return response


def _change(request: HttpRequest, guide: Member, loaded: LoadedEncounter) -> None:
    data, encounter_id, once = request.POST, loaded.encounter.pk, command_id(request)
    key = data.get("fighter", "")
    match data.get("do"):
        case "undo" | "redo":
            step_history(request, guide, encounter_id)
        case "heroes":
            lifecycle.add_heroes(guide, encounter_id, data.get("heroes", "").split(","), once)
        case "remove":
            lifecycle.remove_fighters(guide, encounter_id, [key], once)
        case "withdraw":
            fight = next((f for f in snapshot(guide.campaign_id).fights if key in f.table.fighters), None)
            if fight is None or key not in loaded.table.fighters or loaded.encounter.is_fight:
                raise Refusal("That hero is in no other fight.")
            lifecycle.remove_fighters(guide, fight.encounter.pk, [key], once)
        case "earlier" | "later" as way:
            write.submit(
                guide, encounter_id, _moved(loaded.table.order, key, -1 if way == "earlier" else 1), once
            )
        case "place":
            write.submit(guide, encounter_id, Put(key, metres(data.get("x", ""))), once)
        case "secrecy":
            secrecy = next((each for each in SECRECY if each == data.get("secrecy")), None)
            if secrecy is None or key not in loaded.table.fighters:
                raise Refusal("Pick a foe who is here, and what players see of it.")
            alias = data.get("alias", loaded.table.fighters[key].alias or DISGUISE)
            write.submit(guide, encounter_id, Conceal((key,), secrecy, alias), once)
        case _:
            raise BadRequest


def _moved(order: list[str], key: str, by: int) -> Reorder:
    if key not in order:
        raise Refusal("That fighter is not in the order.")
    moved = [each for each in order if each != key]
    moved.insert(max(0, order.index(key) + by), key)
    return Reorder(tuple(moved))


def _loaded(campaign_id: int, encounter_id: int) -> LoadedEncounter:
    loaded = snapshot(campaign_id).load(encounter_id)
    if loaded.encounter.status == "camp":
        raise Http404
    return loaded


def _roster(guide: Member, encounter_id: int, form: FoesForm | None = None) -> dict[str, Any]:
    now = snapshot(guide.campaign_id)
    loaded = now.load(encounter_id)
    table, seen = loaded.table, see(now, loaded, viewer_of(now, guide))
    heroes = {
        k: row for k, row in now.characters.items() if row.kind == Character.Kind.HERO and not row.archived
    }
    elsewhere = {
        k: fight.encounter.name for fight in now.fights if fight is not loaded for k in fight.table.fighters
    }
    absent = [(row, elsewhere.get(key, "")) for key, row in heroes.items() if key not in table.fighters]
    return {
        "campaign": guide.campaign,
        "encounter": loaded.encounter,
        "loaded": loaded,
        "open": loaded.encounter.status != "ended",
        "story": table.scene.mode == "story",
        "rows": [
            Row(loaded.characters[key], table.fighters[key], fighter, elsewhere.get(key, ""))
            for key, fighter in seen.fighters.items()
        ],
        "absent": absent,
        "ready": [str(row.pk) for row, fight in absent if not (fight or row.benched or row.state == "dead")],
        "foes_form": form or FoesForm(None, guide.campaign),
        "secrecies": SECRECY.items(),
        "farthest": FARTHEST,
        "longest_alias": MAX_NAME - 4,
    }
