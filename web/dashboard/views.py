"""The dashboard's page: a shell around the regions that its socket keeps fresh."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_GET

from encounters.read import snapshot
from encounters.visibility import viewer_of
from web.access import guide_of
from web.dashboard.regions import dashboard_regions


@require_GET
@never_cache
def show_dashboard(request: HttpRequest, campaign_id: int, encounter_id: int = 0) -> HttpResponse:
    member = guide_of(request, campaign_id)
    now = snapshot(campaign_id)
    shown = dashboard_regions(now, viewer_of(now, member), encounter_id)
    return render(
        request, "dashboard/page.html", {"campaign": now.campaign, "id": encounter_id, "regions": shown}
    )


@require_GET
@never_cache
def show_invite(request: HttpRequest, campaign_id: int) -> HttpResponse:
    campaign = guide_of(request, campaign_id).campaign
    players = campaign.members.filter(role="player").select_related("user")
    return render(request, "dashboard/invite.html", {"campaign": campaign, "players": players})
