"""A campaign's rule set and house rules. Players read them, and a Guide changes them."""

from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse

from encounters import lifecycle
from encounters.models import Encounter
from rules.core.house import SETTINGS, House
from rules.core.refusal import Refusal
from rules.reference.text import applies, setting_text
from sheets.models import Member
from web.access import guide_of, member_of
from web.form_pages import form_page
from web.reference.forms import HouseForm, in_play
from web.reference.reading import all_rules, rules_of


@form_page
def edit_house_rules(request: HttpRequest, campaign_id: int) -> HttpResponse:
    member = (guide_of if request.method == "POST" else member_of)(request, campaign_id)
    fighting = Encounter.objects.filter(campaign=campaign_id, status__in=Encounter.FIGHTING).exists()
    form = HouseForm(None, rules_of(member.campaign), fighting=fighting)
    if request.method == "POST":
        with lifecycle.locked_campaign(campaign_id) as campaign:
            form = HouseForm(request.POST, rules_of(campaign), fighting=fighting)
            if form.is_valid() and _saved(member, form):
                messages.success(request, "Saved.")
                if form.rules().house.exchange_die != form.current.house.exchange_die:
                    return redirect(reverse("house-rules", args=[campaign_id]) + "#id_exchange_die")
                return redirect("house-rules", campaign_id)
    context = {
        "campaign": member.campaign,
        "is_guide": member.is_guide,
        "form": form,
        "fighting": fighting,
        "control": applies(("Control",), form.current),
        "settings": _settings(form),
        "changed": form.current.house != House(),
    }
    return render(request, "reference/house.html", context)


def _saved(guide: Member, form: HouseForm) -> bool:
    rules = form.rules()
    try:
        lifecycle.change_rules(guide, rules.name, rules.control, rules.house)
    except Refusal as refusal:
        switched = (rules.name, rules.control) != (form.current.name, form.current.control)
        form.add_error("rule_set" if switched else None, str(refusal))
    return not form.errors


def _settings(form: HouseForm) -> list[dict[str, Any]]:
    rules, settings = {rule.id: rule for rule in all_rules()}, []
    for name, setting in SETTINGS.items():
        if not (in_play(name, form.current) or form[name].errors):
            continue
        settings.append(
            {
                "field": form[name],
                "rule": rules[setting.rule],
                # These serve Combined too, which has no Strikes.
                "heading": "Defences and dice"
                if setting.rule in ("K1", "K8")
                else rules[setting.rule].chapter,
                "value": setting_text(form.current.house, name),
                "default": setting_text(House(), name),
            }
        )
    return settings
