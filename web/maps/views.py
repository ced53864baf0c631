"""The Guide's editor, and the picture behind a map."""

from django.http import FileResponse, Http404, HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import render
from django.utils.crypto import constant_time_compare
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_GET

from encounters import map_pictures
from encounters.visibility import look
from web.access import guide_of, member_of
from web.maps.editing import editor_regions, players_map_regions
from web.maps.uploads import mapped_encounters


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
    """It takes a seat or the TV's link, so that whoever loses theirs loses the picture too."""
    if token := request.GET.get("tv"):
        if not constant_time_compare(token, look(campaign_id).campaign.table_token):
            raise Http404
    else:
        member_of(request, campaign_id)
    try:
        picture = map_pictures.path_of(campaign_id, key).open("rb")
    except OSError:
        raise Http404 from None
    headers = {"Cache-Control": "private, max-age=31536000, immutable"}
    return FileResponse(picture, content_type="image/webp", headers=headers)
