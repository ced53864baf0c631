"""The table view's page: a shell around the regions that its socket keeps fresh."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_GET

from encounters.visibility import CampaignView, look
from encounters.visibility.portraits import portrait_file
from sheets.models import Campaign
from web.play.log import earlier_cards
from web.portraits import portrait_response
from web.table_view.regions import table_regions


def _watched(token: str) -> CampaignView:
    if not token:
        raise Http404
    return look(get_object_or_404(Campaign, table_token=token).pk)


@require_GET
@never_cache
def show_table(request: HttpRequest, token: str) -> HttpResponse:
    now = _watched(token)
    context = {"campaign": now.campaign, "token": token, "regions": table_regions(now)}
    return render(request, "table_view/page.html", context)


@require_GET
@never_cache
def show_earlier(request: HttpRequest, token: str) -> HttpResponse:
    return earlier_cards(request, _watched(token).on_tv)


@require_GET
def show_portrait(request: HttpRequest, token: str, character_id: int) -> HttpResponse:
    return portrait_response(request, portrait_file(_watched(token), str(character_id)))
