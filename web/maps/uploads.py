"""Bringing in a map: from a file or from another encounter, and lining up its picture."""

from django.conf import settings
from django.core.exceptions import ValidationError
from django.db.models.fields.json import KT
from django.http import HttpRequest
from msgspec.structs import replace

from encounters import map_files, map_pictures, universal_vtt
from encounters.models import Encounter
from encounters.visibility import look
from encounters.write import Commands
from rules.commands.scene import Resize, SetImage, SetMode
from rules.commands.walls import SetMap
from rules.core.refusal import Refusal
from rules.core.scene import MAX_SPACES, Scene
from sheets.background import run_apart
from web.access import guide_of
from web.maps.changes import number, scene_view


@scene_view
def clear_picture(request: HttpRequest, scene: Scene, campaign_id: int) -> Commands:
    return SetImage("")


@scene_view
def set_picture(request: HttpRequest, scene: Scene, campaign_id: int) -> Commands:
    if (upload := request.FILES.get("picture")) is None:
        raise Refusal("Choose a picture first.")
    start, size = upload.read(64), upload.size or 0
    upload.seek(0)
    if universal_vtt.is_one(upload.name or "", start):
        if size > settings.MAX_UPLOAD_SIZE:
            raise Refusal(f"That file is over {settings.MAX_UPLOAD_SIZE // 2**20} MB. Export it smaller.")
        command, picture = run_apart(map_files.from_universal_vtt, upload.read())
        return replace(command, image=_keep(campaign_id, picture) if picture else "")
    try:
        picture = map_pictures.redraw(upload, size)
    except ValidationError as error:
        raise Refusal(error.messages[0]) from None
    return [*[SetMode("tactical")] * (scene.mode == "story"), SetImage(_keep(campaign_id, picture))]


@scene_view
def line_up(request: HttpRequest, scene: Scene, campaign_id: int) -> Commands:
    if scene.mode != "tactical" or not scene.image or request.POST.get("image") != scene.image:
        raise Refusal("The map has just changed. Close this, and try again.")
    columns, rows = number(request, "width"), number(request, "height")
    if not (1 <= columns <= MAX_SPACES and 1 <= rows <= MAX_SPACES):
        raise Refusal(f"A map is from 1 to {MAX_SPACES} Spaces each way.")
    margins = [number(request, side) for side in ("left", "top", "right", "bottom")]
    if not any(margins):
        return Resize(columns, rows)
    picture = map_pictures.trimmed(campaign_id, scene.image, *margins)
    return [Resize(columns, rows), SetImage(_keep(campaign_id, picture))]


@scene_view
def reuse(request: HttpRequest, scene: Scene, campaign_id: int) -> Commands:
    source = number(request, "encounter")
    if source not in dict(mapped_encounters(campaign_id)):
        raise Refusal("Pick an encounter that has a map.")
    old = look(campaign_id, guide_of(request, campaign_id)).table(source).seen.scene
    copy = SetMap(**{field: getattr(old, field) for field in SetMap.__struct_fields__})
    return [copy, *[SetMode("cinematic")] * (old.mode == "cinematic")]


def mapped_encounters(campaign_id: int) -> list[tuple[int, str]]:
    """Newest first, each with its name and size."""
    rows = Encounter.objects.filter(campaign=campaign_id).order_by("-pk")
    listed = rows.values_list("pk", "name", KT("state__scene/columns"), KT("state__scene/rows"))
    return [(pk, f"{name} ({across} × {down})") for pk, name, across, down in listed if int(across or 0)]


def _keep(campaign_id: int, picture: bytes) -> str:
    in_use = Encounter.objects.filter(campaign=campaign_id).values_list(KT("state__scene/image"), flat=True)
    return map_pictures.keep(campaign_id, picture, set(in_use))
