"""The dashboard's page: a shell around the regions that its socket keeps fresh."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_GET

from encounters.visibility import look
from rules.primer import shortcuts
from web.access import guide_of
from web.dashboard.regions import dashboard_regions


@require_GET
@never_cache
def show_dashboard(request: HttpRequest, campaign_id: int, encounter_id: int = 0) -> HttpResponse:
    member = guide_of(request, campaign_id)
    now = look(campaign_id, member)
    context = {
        "campaign": now.campaign,
        "id": encounter_id,
        "shortcuts": shortcuts(now.rules),
        "regions": dashboard_regions(now, encounter_id),
    }
    return render(request, "dashboard/page.html", context)


@require_GET
@never_cache
def show_invite(request: HttpRequest, campaign_id: int) -> HttpResponse:
    campaign = guide_of(request, campaign_id).campaign
    players = campaign.members.filter(role="player").select_related("user")
    return render(request, "dashboard/invite.html", {"campaign": campaign, "players": players})
