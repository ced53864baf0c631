"""The log's regions. Each card is one, so that a push carries only the cards that changed: see log.js."""

import re
from itertools import islice
from typing import Final

from django.http import HttpRequest, HttpResponse, HttpResponseBadRequest
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_GET

from encounters.visibility import TableView
from encounters.visibility.cards import cards_before, has_dice, recent_cards
from web.play.cards import card_id, card_markup, face_markup
from web.play.seat import at_table
from web.render_cache import draw, region, url

SHOWN: Final = 14


def _reference(view: TableView) -> str:
    """The table view has no seat, and so no way into the rules."""
    return "" if view.table_token else url("reference", view.campaign)


def log_regions(view: TableView) -> dict[str, str]:
    cards, earlier = recent_cards(view)
    reference, token = _reference(view), view.table_token
    drawn: dict[str, str] = {card_id(card): card_markup(card, reference) for card in cards[-SHOWN:]}
    address = url("table-log", token) if token else url("earlier-log", view.campaign, view.encounter)
    head = draw("play/log_head", empty=not cards, address=address if earlier or len(cards) > SHOWN else "")
    index = f'<i hidden data-table="{view.encounter}" data-cards="{" ".join(drawn)}"></i>'
    return {**region("log-head", head), **region("log-index", index), **drawn}


def latest_markup(view: TableView) -> str:
    """The last roll, and the last deed if there has been one since."""
    cards = [card for card in recent_cards(view).cards if not (card.undone or card.divider)]
    rolled = (card for card in reversed(cards) if any(map(has_dice, card.lines)))
    return "".join(map(face_markup, dict.fromkeys([*islice(rolled, 1), *cards[-1:]])))


def earlier_cards(request: HttpRequest, view: TableView) -> HttpResponse:
    """The cards before the one that `?before=` names."""
    named = re.fullmatch(r"card-([0-9]{1,18})-([0-9]{1,6})", request.GET.get("before", ""))
    if not named:
        return HttpResponseBadRequest("Name a card of the log to read back from.", content_type="text/plain")
    cards, earlier = cards_before(view, (int(named[1]), int(named[2])))
    drawn = "".join(card_markup(card, _reference(view)) for card in cards)
    return HttpResponse(f"<ol{' data-more' if earlier else ''}>{drawn}</ol>")


@require_GET
@never_cache
def show_earlier(request: HttpRequest, campaign_id: int, encounter_id: int) -> HttpResponse:
    view = at_table(request, campaign_id, encounter_id).view
    return earlier_cards(request, view.as_player("") if request.GET.get("as") == "player" else view)
