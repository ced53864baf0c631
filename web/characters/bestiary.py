"""The foes that a Guide can put in an encounter."""

from typing import Final

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from encounters.visibility import look
from encounters.visibility.figures import Figures
from sheets.models import Character
from sheets.search import ids_by_name, in_order, labelled_entries, search
from web.access import guide_of

SHOWN: Final = 90
SEARCHED: Final = (
    "name",
    "notes",
    "temperament",
    "size",
    "carried__armament__name",
    "known__technique__name",
)


@require_safe
@never_cache
def list_bestiary(request: HttpRequest, campaign_id: int) -> HttpResponse:
    campaign = guide_of(request, campaign_id).campaign
    query = request.GET.get("q", "").strip()[:100]
    entries = search(Character.objects.bestiary_for(campaign), query, *SEARCHED)
    ids = [*ids_by_name(entries.exclude(campaign=None)), *ids_by_name(entries.filter(campaign=None))]
    rules = look(campaign_id).rules
    shown = labelled_entries(in_order(Character.objects.with_gear(), ids[:SHOWN]))
    cards = [(entry, label, Figures(rules, entry.to_fighter())) for entry, label in shown]
    own = [card for card in cards if card[0].campaign_id]
    shelves = {"Made for this campaign": own, "In every campaign": cards[len(own) :]}
    archived = campaign.characters.filter(kind=Character.Kind.BESTIARY, archived=True)
    context = {
        "campaign": campaign,
        "query": query,
        "own": own,
        "shelves": [(heading, cards) for heading, cards in shelves.items() if cards],
        "more": len(ids) - len(cards),
        "archived": in_order(archived, ids_by_name(archived)),
    }
    return render(request, "characters/bestiary.html", context)
