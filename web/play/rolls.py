"""Free rolls, which a seat can make at any moment."""

from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_http_methods
from django_htmx.http import trigger_client_event

from encounters import write
from rules.commands.rolls import FreeRoll
from rules.core.notation import MAX_LENGTH
from rules.core.refusal import Refusal
from sheets.models import Member
from web.access import guide_of
from web.play.fields import chips
from web.play.seat import at_table, command_id, done, refusing, with_fighter


class RollForm(forms.Form):
    dice = forms.CharField(
        max_length=MAX_LENGTH, initial="2d6", help_text="Such as 2d6+1, d%, 4d6kh3, 3d6! or d20 stealth."
    )
    advantage = chips("Advantage", [("0", "None"), ("1", "Advantage"), ("-1", "Disadvantage")], initial="0")
    private = forms.BooleanField(label="For the Guide alone", required=False)


def _roll(
    request: HttpRequest, encounter_id: int, seat: Member, key: str, dice: list[tuple[str, int]]
) -> HttpResponse:
    data = None
    if request.method == "POST":
        data = request.POST.copy()
        data["dice"] = data.get("die") or data.get("dice", "")
    form = RollForm(data, auto_id="roll-%s")
    if form.is_valid():
        said = form.cleaned_data
        try:
            command = FreeRoll(said["dice"], key, int(said["advantage"]), said["private"])
            write.submit(seat, encounter_id, command, command_id(request))
            if said["private"] and not seat.is_guide:
                return trigger_client_event(done(), "toast", {"value": "Only the Guide sees that roll."})
            return done()
        except Refusal as refusal:
            form.add_error("dice", str(refusal))
    return render(request, "play/roll.html", {"form": form, "dice": dice}, status=422 if form.errors else 200)


@require_http_methods(["GET", "POST"])
@refusing
def roll(request: HttpRequest, campaign_id: int, character_id: int) -> HttpResponse:
    member, view = with_fighter(request, campaign_id, character_id)
    dice = list(view.kit(str(character_id)).dice)
    return _roll(request, view.encounter, member, str(character_id), dice)


@require_http_methods(["GET", "POST"])
@refusing
def roll_as_guide(request: HttpRequest, campaign_id: int, encounter_id: int) -> HttpResponse:
    guide_of(request, campaign_id)
    return _roll(request, encounter_id, at_table(request, campaign_id, encounter_id).member, "", [])
