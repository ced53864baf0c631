"""The Guide's editor, the changes that it sends, and the picture behind a map."""

from collections.abc import Callable
from typing import Any, Final, Literal

import msgspec
from django.core.exceptions import ValidationError
from django.http import FileResponse, Http404, HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import render
from django.utils.crypto import constant_time_compare
from django.utils.html import escape
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_GET, require_POST

from encounters import map_pictures, write
from encounters.models import Encounter
from encounters.visibility import look
from rules.commands.base import Command
from rules.commands.rulings import Put
from rules.commands.scene import MarkLine, NameZone, Paint, Resize, SetImage, SetMode
from rules.core.forms import metres
from rules.core.refusal import Refusal
from rules.core.scene import Mode, Scene, Stretch, Terrain
from rules.maps import ground_of
from rules.maps.mapped import Mapped
from web.access import guide_of, member_of
from web.maps.editing import editor_regions
from web.maps.panel import read_cell
from web.play.seat import command_id, whole_number


def _choice(request: HttpRequest, name: str, kind: Any) -> Any:
    try:
        return msgspec.convert(request.POST.get(name), kind)
    except msgspec.ValidationError:
        raise Refusal(f"Pick a {name} from the list.") from None


def _number(request: HttpRequest, name: str) -> int:
    return whole_number(request.POST.get(name), f"The {name}")


def _check_mode(request: HttpRequest, scene: Scene) -> None:
    """A column means one thing in Spaces and another in Zones."""
    if request.POST.get("unit") != getattr(ground_of(scene), "unit", None):
        raise Refusal("The scene’s mode has just changed. Try again.")


def _mode(request: HttpRequest, scene: Scene, campaign_id: int) -> Command:
    return SetMode(_choice(request, "mode", Mode))


def _size(request: HttpRequest, scene: Scene, campaign_id: int) -> Command:
    _check_mode(request, scene)
    return Resize(_number(request, "width"), _number(request, "height"))


def _paint(request: HttpRequest, scene: Scene, campaign_id: int) -> Command:
    _check_mode(request, scene)
    cells = tuple(map(read_cell, set(request.POST.get("cells", "").split())))
    terrain = _choice(request, "terrain", Literal[Terrain, "open"])
    return Paint(cells, terrain, _number(request, "penalty") if terrain == "railing" else 2)


def _name(request: HttpRequest, scene: Scene, campaign_id: int) -> Command:
    return NameZone(read_cell(request.POST.get("cell", "")), request.POST.get("name", ""))


def _put(request: HttpRequest, scene: Scene, campaign_id: int) -> Command:
    _check_mode(request, scene)
    fighter, ground = request.POST.get("fighter", ""), ground_of(scene)
    if isinstance(ground, Mapped):
        return Put(fighter, *ground.centre(read_cell(request.POST.get("cell", ""))))
    return Put(fighter, metres(request.POST.get("at", "")))


def _mark(request: HttpRequest, scene: Scene, campaign_id: int) -> Command:
    start, end = sorted(metres(request.POST.get(name, "")) for name in ("start", "end"))
    stretch = Stretch(start, end, _choice(request, "terrain", Terrain))
    others = tuple(other for other in scene.stretches if other != stretch)
    if "clear" in request.POST:
        return MarkLine(others)
    return MarkLine(tuple(sorted((*others, stretch), key=lambda one: one.start)))


def _picture(request: HttpRequest, scene: Scene, campaign_id: int) -> Command:
    if "clear" in request.POST:
        return SetImage("")
    if (upload := request.FILES.get("picture")) is None:
        raise Refusal("Choose a picture first.")
    try:
        picture = map_pictures.redraw(upload, upload.size or 0)
    except ValidationError as error:
        raise Refusal(error.messages[0]) from None
    now = look(campaign_id)
    encounters = Encounter.objects.filter(campaign=campaign_id).values_list("pk", flat=True)
    in_use = {now.table(key).seen.scene.image for key in encounters}
    return SetImage(map_pictures.keep(campaign_id, picture, in_use))


_CHANGES: Final[dict[str, Callable[[HttpRequest, Scene, int], Command]]] = {
    "mode": _mode,
    "size": _size,
    "paint": _paint,
    "name": _name,
    "put": _put,
    "mark": _mark,
    "picture": _picture,
}


@require_GET
@never_cache
def edit_scene(request: HttpRequest, campaign_id: int, encounter_id: int) -> HttpResponse:
    member = guide_of(request, campaign_id)
    now = look(campaign_id, member)
    view = now.table(encounter_id)
    context = {
        "campaign": now.campaign,
        "encounter": {"pk": view.encounter, "name": view.seen.name, "status": view.seen.status},
        "regions": editor_regions(view),
    }
    return render(request, "maps/editor.html", context)


@require_POST
def change_scene(request: HttpRequest, campaign_id: int, encounter_id: int, change: str) -> HttpResponse:
    """The reply is what to show under the form: a reason, or nothing. The form keeps what was typed."""
    member = guide_of(request, campaign_id)
    scene = look(campaign_id, member).table(encounter_id).seen.scene
    if change not in _CHANGES:
        raise Http404
    try:
        write.submit(member, encounter_id, _CHANGES[change](request, scene, campaign_id), command_id(request))
    except Refusal as refusal:
        return HttpResponse(escape(str(refusal)), status=422)
    return HttpResponse()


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
