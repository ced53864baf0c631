"""The Guide's editor, and the picture behind a map."""

from typing import Final

from django.http import FileResponse, Http404, HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import render
from django.utils.crypto import constant_time_compare
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_GET

from encounters import map_pictures
from encounters.visibility import CampaignView, look
from encounters.visibility.fog import Tile
from encounters.visibility.pictures import picture_tile, shows_whole_picture
from web.access import guide_of, member_of
from web.maps.editing import editor_regions, players_map_regions
from web.maps.uploads import mapped_encounters

_FOR_GOOD: Final = {"Cache-Control": "private, max-age=31536000, immutable"}


@require_GET
@never_cache
def edit_scene(request: HttpRequest, campaign_id: int, encounter_id: int) -> HttpResponse:
    member = guide_of(request, campaign_id)
    now = look(campaign_id, member)
    view = now.table(encounter_id)
    context = {
        "campaign": now.campaign,
        "encounter": {"pk": view.encounter, "name": view.seen.name, "status": view.seen.status},
    }
    if request.GET.get("as") == "player":
        return render(request, "maps/as_players.html", {**context, "regions": players_map_regions(view)})
    others = [(pk, name) for pk, name in mapped_encounters(campaign_id) if pk != encounter_id]
    return render(request, "maps/editor.html", {**context, "regions": editor_regions(view), "mapped": others})


@require_GET
def show_picture(request: HttpRequest, campaign_id: int, key: str) -> HttpResponseBase:
    if not shows_whole_picture(_onlooker(request, campaign_id), key):
        raise Http404
    try:
        picture = map_pictures.path_of(campaign_id, key).open("rb")
    except OSError:
        raise Http404 from None
    return FileResponse(picture, content_type="image/webp", headers=_FOR_GOOD)


@require_GET
def show_tile(
    request: HttpRequest, campaign_id: int, encounter_id: int, key: str, column: int, row: int, shown: int
) -> HttpResponse:
    view = _onlooker(request, campaign_id).table(encounter_id)
    if (tile := picture_tile(view, key, Tile(column, row, shown))) is None:
        # An undo may have overtaken the request, and the Spaces may yet be seen again.
        return HttpResponse(status=204, headers={"Cache-Control": "no-store"})
    return HttpResponse(tile, content_type="image/webp", headers=_FOR_GOOD)


def _onlooker(request: HttpRequest, campaign_id: int) -> CampaignView:
    """It takes a seat or the TV's link, so that whoever loses theirs loses the picture too."""
    if not (token := request.GET.get("tv")):
        return look(campaign_id, member_of(request, campaign_id))
    now = look(campaign_id)
    if not constant_time_compare(token, now.campaign.table_token):
        raise Http404
    return now
