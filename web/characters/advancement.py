"""Answering and withdrawing requests, and the price list."""

import json

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST
from msgspec.structs import asdict

from encounters import write
from encounters.lifecycle import locked_campaign
from rules.commands.advancement import Approve, Decision, Decline, Withdraw
from rules.core.advancement import idle_prices
from rules.core.house import Rules
from rules.core.prices import MAX_PRICE, PRICE_LABELS, Prices
from rules.sheet import fields_used
from sheets.merging import Merging
from sheets.models import Campaign, rules_of
from web.access import guide_of
from web.characters.access import editable
from web.characters.sheet_forms import number_field
from web.form_pages import form_page
from web.play.seat import command_id, done, refusing


@require_POST
@refusing
def approve(request: HttpRequest, campaign_id: int, character_id: int) -> HttpResponse:
    return _decide(request, campaign_id, character_id, Approve, "Approved. You can undo it.")


@require_POST
@refusing
def decline(request: HttpRequest, campaign_id: int, character_id: int) -> HttpResponse:
    return _decide(request, campaign_id, character_id, Decline, "Declined. You can undo it.")


@require_POST
@refusing
def withdraw(request: HttpRequest, campaign_id: int, character_id: int) -> HttpResponse:
    return _decide(request, campaign_id, character_id, Withdraw, "Withdrawn.")


def _decide(
    request: HttpRequest, campaign_id: int, character_id: int, decision: type[Decision], toast: str
) -> HttpResponse:
    subject = editable(request, campaign_id, character_id)
    command = decision(subject.key, request.POST.get("stamp", ""))
    write.submit_for(subject.member, subject.key, command, command_id(request))
    response = done()
    response["HX-Trigger"] = json.dumps({"toast": toast})
    return response


def price_labels(rules: Rules) -> dict[str, str]:
    """Those of the prices that a player could pay under these rules."""
    idle = idle_prices(rules, fields_used(rules))
    return {name: label for name, label in PRICE_LABELS.items() if name not in idle}


class PricesForm(Merging, forms.Form):
    def __init__(self, data: QueryDict | None, campaign: Campaign) -> None:
        super().__init__(data, initial=asdict(campaign.price_list()))
        self.fields.update({name: number_field(label, 0, MAX_PRICE) for name, label in PRICE_LABELS.items()})
        self.shown = price_labels(rules_of(campaign))
        for name in PRICE_LABELS.keys() - self.shown - set(data or ()):
            self.fields[name].disabled = True  # It keeps its price, for a change of rule set.

    def unusual(self) -> dict[str, int]:
        return {name: price for name, price in self.cleaned_data.items() if price != getattr(Prices(), name)}


@form_page
@never_cache
def edit_prices(request: HttpRequest, campaign_id: int) -> HttpResponse:
    campaign = guide_of(request, campaign_id).campaign
    form = PricesForm(None, campaign)
    if request.method == "POST":
        with locked_campaign(campaign_id) as stored:
            form = PricesForm(request.POST, stored)
            if form.is_valid():
                Campaign.objects.filter(pk=campaign_id).update(prices=form.unusual())
                messages.success(request, "Saved.")
                return redirect("prices", campaign_id)
    return render(request, "characters/prices.html", {"campaign": campaign, "form": form})
