"""A campaign's catalog: everyone browses it, and a Guide keeps the campaign's own entries."""

from typing import Any, Final

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from encounters.lifecycle import locked_campaign
from rules.core.fighter import CONDITIONS
from rules.sheet import idle_techniques
from sheets import limits
from sheets.catalog.describe import armament_facts, technique_facts
from sheets.catalog.forms import TRAIT_HELP, ArmamentForm, TechniqueForm
from sheets.models import Armament, Campaign, CatalogEntry, Technique
from sheets.search import ids_by_name, in_order, labelled_entries, search
from web.access import guide_of, member_of
from web.reference.reading import rules_of
from web.refusals import refusal_as_error

MODELS: Final[dict[str, type[Armament | Technique]]] = {"armament": Armament, "technique": Technique}
FORMS: Final = {"armament": ArmamentForm, "technique": TechniqueForm}
SEARCHED: Final = {"armament": ("name", "length", "traits"), "technique": ("name", "text")}
MAX_SHOWN: Final = 200


@require_safe
def browse(request: HttpRequest, campaign_id: int, kind: str = "armament") -> HttpResponse:
    member = member_of(request, campaign_id)
    query = request.GET.get("q", "")[:100]
    rows: Any = MODELS[kind].objects.all()
    own = rows.filter(campaign=member.campaign)
    retired = own.filter(retired=True) if member.is_guide else own.none()
    shelves = (own.filter(retired=False), retired, rows.filter(campaign=None, retired=False))
    ids = [pk for shelf in shelves for pk in ids_by_name(search(shelf, query, *SEARCHED[kind]))]
    shown = labelled_entries(in_order(rows, ids[:MAX_SHOWN]))
    facts: Any = armament_facts if kind == "armament" else technique_facts
    cards = [(entry, label, facts(entry.to_rules())) for entry, label in shown]
    context = {
        "campaign": member.campaign,
        "is_guide": member.is_guide,
        "kind": kind,
        "query": query,
        "idle_techniques": idle_techniques(rules_of(member.campaign)),
        "own": [card for card in cards if card[0].campaign_id],
        "shared": [card for card in cards if not card[0].campaign_id],
        "more": len(ids) - len(cards),
        "trait_help": TRAIT_HELP,
    }
    return render(request, "catalog/browse.html", context)


@require_http_methods(["GET", "HEAD", "POST"])
def add_entry(request: HttpRequest, campaign_id: int, kind: str) -> HttpResponse:
    campaign = guide_of(request, campaign_id).campaign
    if slug := request.GET.get("copy"):
        rows: Any = MODELS[kind].objects.visible_to(campaign)
        return _edit(request, campaign, get_object_or_404(rows, slug=slug).duplicate(campaign))
    return _edit(request, campaign, MODELS[kind](campaign=campaign))


@require_http_methods(["GET", "HEAD", "POST"])
def edit_entry(request: HttpRequest, campaign_id: int, kind: str, slug: str) -> HttpResponse:
    return _edit(request, *_own_entry(request, campaign_id, kind, slug))


@require_POST
def retire_entry(request: HttpRequest, campaign_id: int, kind: str, slug: str) -> HttpResponse:
    campaign, entry = _own_entry(request, campaign_id, kind, slug)
    _set_retired(campaign, entry, retired=True)
    messages.success(request, f"{entry.name} is retired. Sheets that have it keep it.")
    return redirect(_list_url(campaign, kind))


@require_POST
def restore_entry(request: HttpRequest, campaign_id: int, kind: str, slug: str) -> HttpResponse:
    campaign, entry = _own_entry(request, campaign_id, kind, slug)
    _set_retired(campaign, entry, retired=False)
    messages.success(request, f"{entry.name} can be added to sheets again.")
    return redirect(_list_url(campaign, kind))


def _set_retired(campaign: Campaign, entry: CatalogEntry, *, retired: bool) -> None:
    entry.retired = retired
    with locked_campaign(campaign.pk):  # Before the entry, in the order that play takes them.
        entry.save(update_fields=["retired"])


def _own_entry(request: HttpRequest, campaign_id: int, kind: str, slug: str) -> tuple[Campaign, CatalogEntry]:
    campaign = guide_of(request, campaign_id).campaign
    return campaign, get_object_or_404(MODELS[kind], campaign=campaign, slug=slug)


def _edit(request: HttpRequest, campaign: Campaign, entry: CatalogEntry) -> HttpResponse:
    title = f"Edit {entry.name}" if entry.pk else f"New {entry.kind}"
    back = _list_url(campaign, entry.kind)
    form = FORMS[entry.kind](instance=entry)
    if request.method == "POST":
        with locked_campaign(campaign.pk):  # The second of a double tap then finds the name taken.
            if entry.pk:
                entry.refresh_from_db()
            form = FORMS[entry.kind](request.POST, instance=entry)
            if form.is_valid():
                with refusal_as_error(form):
                    if not entry.pk:
                        limits.check_room_in_catalog(campaign, type(entry))
                    form.save()
                    messages.success(request, f"Saved {entry.name}.")
                    return redirect(back)
    context = {"form": form, "title": title, "back": back, "trait_help": TRAIT_HELP, "conditions": CONDITIONS}
    return render(request, f"catalog/{entry.kind}.html", {"campaign": campaign, **context})


def _list_url(campaign: Campaign, kind: str) -> str:
    return reverse("catalog" if kind == "armament" else "catalog-techniques", args=[campaign.pk])
