"""The live pages. Each is a shell around the regions that its socket keeps fresh."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_GET

from encounters.read import snapshot
from encounters.screens import primer, regions
from encounters.screens.sheet import sheet_sitting
from encounters.seen import Viewer, viewer_of
from sheets.access import guide_of, member_of
from sheets.models import Campaign


@require_GET
@never_cache
def show_sheet(request: HttpRequest, campaign_id: int, character_id: int) -> HttpResponse:
    """With `?as=player`, a Guide sees a hero's sheet as its player does."""
    member = member_of(request, campaign_id)
    now, key = snapshot(campaign_id), str(character_id)
    viewer = viewer_of(now, member)
    kind = "preview" if viewer.guide and request.GET.get("as") == "player" else "sheet"
    fighter = sheet_sitting(now, viewer, key).table.fighters[key]
    context = {
        "campaign": now.campaign,
        "character": character_id,
        "name": fighter.name,
        "kind": kind,
        "mine": viewer.controls(key),
        "others": [
            (other, now.characters[other].name)
            for other in sorted(viewer.own - {key})
            if not now.characters[other].archived
        ],
        "regions": regions(now, viewer, kind, character_id),
    }
    return render(request, "play/sheet.html", context)


@require_GET
@never_cache
def show_dashboard(request: HttpRequest, campaign_id: int, encounter_id: int = 0) -> HttpResponse:
    member = guide_of(request, campaign_id)
    now = snapshot(campaign_id)
    shown = regions(now, viewer_of(now, member), "dashboard", encounter_id)
    return render(
        request, "play/dashboard.html", {"campaign": now.campaign, "id": encounter_id, "regions": shown}
    )


@require_GET
@never_cache
def show_table(request: HttpRequest, token: str) -> HttpResponse:
    if not token:
        raise Http404
    now = snapshot(get_object_or_404(Campaign, table_token=token).pk)
    context = {"campaign": now.campaign, "token": token, "regions": regions(now, Viewer(), "table", 0)}
    return render(request, "play/table_view.html", context)


@require_GET
@never_cache
def show_primer(request: HttpRequest, campaign_id: int) -> HttpResponse:
    member = member_of(request, campaign_id)
    rules = snapshot(campaign_id).rules
    context = {
        "campaign": campaign_id,
        "guide": member.is_guide and "dashboard" in request.GET,
        "parts": (("Words", list(primer.words(rules))), ("Actions", list(primer.actions(rules)))),
    }
    return render(request, "play/primer.html", context)


@require_GET
@never_cache
def show_invite(request: HttpRequest, campaign_id: int) -> HttpResponse:
    campaign = guide_of(request, campaign_id).campaign
    players = campaign.members.filter(role="player").select_related("user")
    return render(request, "play/invite.html", {"campaign": campaign, "players": players})
