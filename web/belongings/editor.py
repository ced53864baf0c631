"""A character's items and coin, changed from the sheet or from the character editor."""

from collections.abc import Callable
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_GET, require_POST

from encounters import belongings, write
from encounters.visibility import look
from encounters.visibility.belongings import belongings_of
from rules.commands.belongings import SetItem
from rules.core.ability import Item
from rules.core.limits import MAX_COIN, MAX_NAME, MAX_QUANTITY
from rules.core.refusal import Refusal, within
from sheets import models
from sheets.models import Member
from sheets.search import search
from web.access import member_of
from web.characters.access import editable
from web.characters.pickers import SHOWN, foremost
from web.play.seat import command_id, whole_number


def picker_context(member: Member, query: str = "") -> dict[str, Any]:
    """For belongings/picker.html."""
    found = search(models.Item.objects.offered_to(member), query, "name")
    return {
        "campaign_id": member.campaign_id,
        "catalog": foremost(found) if member.may_build else [],
        "more": member.may_build and found.count() > SHOWN,
        "query": query,
        "max_name": MAX_NAME,
        "max_quantity": MAX_QUANTITY,
        "max_coin": MAX_COIN,
    }


def editor_context(member: Member, key: str) -> dict[str, Any]:
    """For belongings/editor.html."""
    view = look(member.campaign_id, member).table_of(key)
    return picker_context(member) | {
        "key": key,
        "belongings": belongings_of(view, key),
        "fighting": view.seen.fighting,
        "locked": not member.may_build,
    }


def posted_item(request: HttpRequest, member: Member) -> tuple[Item, int]:
    """What belongings/picker.html sent."""
    item = belongings.item_named(member, request.POST.get("item", ""), request.POST.get("name", ""))
    return item, posted_amount(request, MAX_QUANTITY)


def posted_amount(request: HttpRequest, most: int) -> int:
    amount = whole_number(request.POST.get("amount", "1"), "The amount")
    within("The amount", amount, 1, most)
    return amount


@require_GET
@never_cache
def search_items(request: HttpRequest, campaign_id: int) -> HttpResponse:
    context = picker_context(member_of(request, campaign_id), request.GET.get("q", "").strip()[:100])
    return render(request, "belongings/picker.html#options", context)


@never_cache
def show(request: HttpRequest, campaign_id: int, character_id: int) -> HttpResponse:
    """The editor as a panel of the sheet. A POST that reaches this has no verb."""
    subject = editable(request, campaign_id, character_id)
    status = 200 if request.method in ("GET", "HEAD") else 400
    return render(
        request, "belongings/panel.html", editor_context(subject.member, subject.key), status=status
    )


def _changing(change: Callable[[HttpRequest, Member, str], None]) -> Callable[..., HttpResponse]:
    """A view that makes a change and draws the editor again, with any refusal and what was typed."""

    @require_POST
    def view(request: HttpRequest, campaign_id: int, character_id: int) -> HttpResponse:
        subject, error = editable(request, campaign_id, character_id), ""
        try:
            change(request, subject.member, subject.key)
        except Refusal as refusal:
            error = str(refusal)
        context = editor_context(subject.member, subject.key)
        context |= {"error": error, "sent": request.POST if error else {}}
        response = render(request, "belongings/editor.html", context, status=422 if error else 200)
        response["HX-Trigger"] = "gear-changed"  # What is worn changes the editor's derived numbers.
        return response

    return view


@_changing
def add(request: HttpRequest, member: Member, key: str) -> None:
    belongings.change_items(member, key, *posted_item(request, member), command_id(request))


@_changing
def count(request: HttpRequest, member: Member, key: str) -> None:
    _set_quantity(request, member, key, whole_number(request.POST.get("quantity"), "A quantity"))


@_changing
def remove(request: HttpRequest, member: Member, key: str) -> None:
    _set_quantity(request, member, key, 0)


@_changing
def put_on(request: HttpRequest, member: Member, key: str) -> None:
    belongings.set_worn(member, key, request.POST.get("slug", ""), True, command_id(request))


@_changing
def take_off(request: HttpRequest, member: Member, key: str) -> None:
    belongings.set_worn(member, key, request.POST.get("slug", ""), False, command_id(request))


@_changing
def gain(request: HttpRequest, member: Member, key: str) -> None:
    belongings.change_coin(member, key, posted_amount(request, MAX_COIN), command_id(request))


@_changing
def spend(request: HttpRequest, member: Member, key: str) -> None:
    belongings.change_coin(member, key, -posted_amount(request, MAX_COIN), command_id(request))


def _set_quantity(request: HttpRequest, member: Member, key: str, quantity: int) -> None:
    if not (slug := request.POST.get("slug", "")):
        raise Refusal("That item is no longer on this sheet.")
    was = whole_number(request.POST.get("was"), "The quantity before")
    write.submit_for(member, key, SetItem(key, Item(slug=slug, name=""), quantity, was), command_id(request))
