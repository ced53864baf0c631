"""The stash on the party page."""

from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.views.decorators.http import require_POST

from encounters import belongings
from encounters.visibility import look
from encounters.visibility.belongings import stash_of
from rules.core.limits import MAX_COIN
from sheets.models import Member
from web.access import guide_of, member_of
from web.belongings.editor import picker_context, posted_amount, posted_item
from web.play.seat import command_id
from web.refusals import refusal_as_message


def stash_context(member: Member) -> dict[str, Any]:
    """For belongings/stash.html. The takers are the seat's heroes who are in no fight."""
    now = look(member.campaign_id, member)
    camp = now.camp
    takers = [
        (key, camp.sight.name(key))
        for key, row in now.heroes.items()
        if not row.archived and now.viewer.controls(key) and camp.holds(key)
    ]
    context = {"campaign": now.campaign, "member": member, "stash": stash_of(camp), "takers": takers}
    return context | (picker_context(member) if member.is_guide else {})


@require_POST
def take(request: HttpRequest, campaign_id: int) -> HttpResponse:
    member, hero, word = member_of(request, campaign_id), *(request.POST.get(n, "") for n in ("hero", "word"))
    with refusal_as_message(request):
        belongings.take_from_stash(member, hero, word, posted_amount(request, MAX_COIN), command_id(request))
        messages.success(request, "Taken from the stash.")
    return redirect("party", campaign_id)


@require_POST
def add_item(request: HttpRequest, campaign_id: int) -> HttpResponse:
    guide = guide_of(request, campaign_id)
    with refusal_as_message(request):
        belongings.stock_stash(guide, *posted_item(request, guide), command_id(request))
        messages.success(request, "Added to the stash.")
    return _back_to_stocking(campaign_id)


@require_POST
def add_coin(request: HttpRequest, campaign_id: int) -> HttpResponse:
    guide = guide_of(request, campaign_id)
    with refusal_as_message(request):
        belongings.stock_stash(guide, None, posted_amount(request, MAX_COIN), command_id(request))
        messages.success(request, "Added to the stash.")
    return _back_to_stocking(campaign_id)


def _back_to_stocking(campaign_id: int) -> HttpResponse:
    """Treasure is seldom one thing, so the form stays open and in view."""
    return redirect(reverse("party", args=[campaign_id]) + "?stocking=1#stocking")
