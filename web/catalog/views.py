"""A campaign's catalog: everyone browses it, and a Guide keeps the campaign's own entries."""

from typing import Any, Final, NamedTuple

from django.contrib import messages
from django.core.exceptions import BadRequest
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from encounters import write
from encounters.lifecycle import locked_campaign
from rules.commands.sheet import Learn
from rules.sheet import idle_techniques
from sheets import limits
from sheets.catalog.editor.forms import AbilityForm, ConditionForm, ItemForm, is_flat_post, redrawn
from sheets.catalog.forms import TRAIT_HELP, ArmamentForm, EntryForm, TechniqueForm
from sheets.models import Armament, Campaign, CatalogEntry, Condition, Item, Member, Technique
from sheets.models.fields import is_id
from sheets.search import ids_by_name, in_order, search
from web.access import guide_of, member_of
from web.catalog.cards import cards
from web.characters.access import Subject, editable
from web.play.seat import command_id
from web.reference.reading import rules_of
from web.refusals import refusal_as_error, refusal_as_message


class Kind(NamedTuple):
    model: Any
    form: type[EntryForm]
    route: str
    noun: str
    plural: str
    searched: tuple[str, ...] = ("name", "text")


KINDS: Final = {
    "armament": Kind(
        Armament, ArmamentForm, "catalog", "armament", "armaments", ("name", "length", "traits")
    ),
    "technique": Kind(Technique, AbilityForm, "catalog-techniques", "ability", "abilities"),
    "condition": Kind(Condition, ConditionForm, "catalog-conditions", "condition", "conditions"),
    "item": Kind(Item, ItemForm, "catalog-items", "item", "items"),
}
MAX_SHOWN: Final = 200


@require_safe
def browse(request: HttpRequest, campaign_id: int, kind: str = "armament") -> HttpResponse:
    member = member_of(request, campaign_id)
    query = request.GET.get("q", "")[:100]
    rows = KINDS[kind].model.objects.shown_to(member)
    idle = idle_techniques(rules_of(member.campaign))
    if kind == Technique.kind:
        rows = rows.exclude(slug__in=idle)
    own = rows.filter(campaign=member.campaign)
    retired = own.filter(retired=True) if member.is_guide else own.none()
    shelves = (own.filter(retired=False), retired, rows.filter(campaign=None, retired=False))
    ids = [pk for shelf in shelves for pk in ids_by_name(search(shelf, query, *KINDS[kind].searched))]
    shown = cards(member, kind, in_order(rows, ids[:MAX_SHOWN]))
    context = {
        "campaign": member.campaign,
        "is_guide": member.is_guide,
        "kind": kind,
        "page": KINDS[kind],
        "pages": KINDS.values(),
        "query": query,
        "idle_techniques": idle,
        "own": [card for card in shown if card.entry.campaign_id],
        "shared": [card for card in shown if not card.entry.campaign_id],
        "more": len(ids) - len(shown),
        "trait_help": TRAIT_HELP,
    }
    return render(request, "catalog/browse.html", context)


@require_http_methods(["GET", "HEAD", "POST"])
def add_entry(request: HttpRequest, campaign_id: int, kind: str) -> HttpResponse:
    return _edit(request, *_new_entry(request, campaign_id, kind))


@require_POST
def redraw_entry(request: HttpRequest, campaign_id: int, kind: str, slug: str = "") -> HttpResponse:
    _, entry = (
        _own_entry(request, campaign_id, kind, slug) if slug else _new_entry(request, campaign_id, kind)
    )
    if isinstance(entry, Armament):
        raise BadRequest
    return HttpResponse(redrawn(entry, request.POST))


@require_http_methods(["GET", "HEAD", "POST"])
def edit_entry(request: HttpRequest, campaign_id: int, kind: str, slug: str) -> HttpResponse:
    return _edit(request, *_own_entry(request, campaign_id, kind, slug))


@require_POST
def retire_entry(request: HttpRequest, campaign_id: int, kind: str, slug: str) -> HttpResponse:
    guide, entry = _own_entry(request, campaign_id, kind, slug)
    _set_retired(guide.campaign, entry, retired=True)
    messages.success(request, f"{entry.name} is retired. Sheets that have it keep it.")
    return redirect(_list_url(guide.campaign, kind))


@require_POST
def restore_entry(request: HttpRequest, campaign_id: int, kind: str, slug: str) -> HttpResponse:
    guide, entry = _own_entry(request, campaign_id, kind, slug)
    _set_retired(guide.campaign, entry, retired=False)
    messages.success(request, f"{entry.name} can be added to sheets again.")
    return redirect(_list_url(guide.campaign, kind))


def _set_retired(campaign: Campaign, entry: CatalogEntry, *, retired: bool) -> None:
    entry.retired = retired
    with locked_campaign(campaign.pk):  # Before the entry, in the order that play takes them.
        entry.save(update_fields=["retired"])


def _new_entry(request: HttpRequest, campaign_id: int, kind: str) -> tuple[Member, CatalogEntry]:
    guide, model = guide_of(request, campaign_id), KINDS[kind].model
    if slug := request.GET.get("copy"):
        return guide, get_object_or_404(model.objects.shown_to(guide), slug=slug).duplicate(guide.campaign)
    return guide, model(campaign=guide.campaign)


def _own_entry(request: HttpRequest, campaign_id: int, kind: str, slug: str) -> tuple[Member, CatalogEntry]:
    guide = guide_of(request, campaign_id)
    return guide, get_object_or_404(
        KINDS[kind].model.objects.shown_to(guide), campaign=campaign_id, slug=slug
    )


def _pupil(request: HttpRequest, guide: Member, entry: CatalogEntry) -> Subject | None:
    """The character whose editor asked for this new ability."""
    wanted = request.GET.get("for", "")
    if isinstance(entry, Technique) and not entry.pk and is_id(wanted):
        return editable(request, guide.campaign_id, int(wanted))
    return None


def _edit(request: HttpRequest, guide: Member, entry: CatalogEntry) -> HttpResponse:
    campaign, kind, pupil = guide.campaign, KINDS[entry.kind], _pupil(request, guide, entry)
    title = f"Edit {entry.name}" if entry.pk else f"New {kind.noun}"
    back = _list_url(campaign, entry.kind)
    if pupil:
        back = reverse("edit-character", args=[campaign.pk, pupil.character.pk]) + "#gear"
    if request.method == "POST":
        form, saved = _save(request, campaign, entry)
        if saved:
            messages.success(request, f"Saved {entry.name}.")
            if pupil and isinstance(entry, Technique):
                with refusal_as_message(request):
                    write.submit_for(
                        guide, pupil.key, Learn(pupil.key, entry.to_rules(), 1), command_id(request)
                    )
            return redirect(back)
    else:
        for_a_foe = pupil and pupil.fighter.side == "foes"
        form = kind.form(instance=entry, initial={"guide_only": True} if for_a_foe else None)
    page = (
        "ability"
        if isinstance(form, AbilityForm)
        else "armament"
        if isinstance(form, ArmamentForm)
        else "form"
    )
    context = {"form": form, "title": title, "back": back, "trait_help": TRAIT_HELP, "pupil": pupil}
    return render(request, f"catalog/{page}.html", {"campaign": campaign, **context})


def _save(request: HttpRequest, campaign: Campaign, entry: CatalogEntry) -> tuple[EntryForm, bool]:
    form_class = TechniqueForm if is_flat_post(request, type(entry)) else KINDS[entry.kind].form
    with locked_campaign(campaign.pk):  # The second of a double tap then finds the name taken.
        if entry.pk:
            entry.refresh_from_db()
        form = form_class(request.POST, instance=entry)
        if form.is_valid():
            with refusal_as_error(form):
                if not entry.pk:
                    limits.check_room_in_catalog(campaign, type(entry))
                form.save()
                return form, True
    return form, False


def _list_url(campaign: Campaign, kind: str) -> str:
    return reverse(KINDS[kind].route, args=[campaign.pk])
