"""The sheet's page: a shell around the regions that its socket keeps fresh."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_GET

from encounters.visibility import look
from web.access import member_of
from web.sheet.regions import preview_regions, sheet_regions


@require_GET
@never_cache
def show_sheet(request: HttpRequest, campaign_id: int, character_id: int) -> HttpResponse:
    """With `?as=player`, a Guide sees a hero's sheet as its player does."""
    member = member_of(request, campaign_id)
    now, key = look(campaign_id, member), str(character_id)
    viewer, view = now.viewer, now.sheet(key)
    kind = "preview" if viewer.guide and request.GET.get("as") == "player" else "sheet"
    context = {
        "campaign": now.campaign,
        "character": character_id,
        "name": view.fighter(key).name,
        "kind": kind,
        "mine": viewer.controls(key),
        "guide": viewer.guide,
        "keeps": view.keeps(key),
        "carries": key in now.heroes and view.keeps(key),
        "others": [
            (other, now.heroes[other].name if other in now.heroes else now.sheet(other).fighter(other).name)
            for other in sorted(viewer.own - {key})
            if not (other in now.heroes and now.heroes[other].archived)
        ],
        "regions": preview_regions(now, key) if kind == "preview" else sheet_regions(view, key),
    }
    return render(request, "sheet/page.html", context)
