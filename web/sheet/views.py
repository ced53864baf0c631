"""The sheet's page: a shell around the regions that its socket keeps fresh."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_GET

from encounters.read import snapshot
from encounters.visibility import viewer_of
from web.access import member_of
from web.sheet.regions import preview_regions, sheet_encounter, sheet_regions


@require_GET
@never_cache
def show_sheet(request: HttpRequest, campaign_id: int, character_id: int) -> HttpResponse:
    """With `?as=player`, a Guide sees a hero's sheet as its player does."""
    member = member_of(request, campaign_id)
    now, key = snapshot(campaign_id), str(character_id)
    viewer = viewer_of(now, member)
    kind = "preview" if viewer.guide and request.GET.get("as") == "player" else "sheet"
    fighter = sheet_encounter(now, viewer, key).table.fighters[key]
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
        "regions": (preview_regions if kind == "preview" else sheet_regions)(now, viewer, key),
    }
    return render(request, "sheet/page.html", context)
