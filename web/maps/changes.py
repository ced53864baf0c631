"""The changes that the map editor sends."""

from collections.abc import Callable
from typing import Any, Literal

import msgspec
from django import forms
from django.http import HttpRequest, HttpResponse
from django.utils.html import escape
from django.views.decorators.http import require_POST

from encounters import write
from encounters.visibility import look
from rules.commands.base import Command
from rules.commands.rulings import Put
from rules.commands.scene import MarkLine, NameZone, Paint, Resize, SetMode
from rules.core.forms import metres
from rules.core.refusal import Refusal
from rules.core.scene import Mode, Scene, Stretch, Terrain
from rules.maps import ground_of
from rules.maps.mapped import Mapped
from sheets.merging import Merging
from web.access import guide_of
from web.maps.panel import read_cell
from web.play.seat import command_id, whole_number
from web.verbs import View


def scene_view(read: Callable[[HttpRequest, Scene, int], write.Commands]) -> View:
    """The Guide's view for a command. The reply goes under the form: a reason, or nothing."""

    @require_POST
    def view(request: HttpRequest, campaign_id: int, encounter_id: int) -> HttpResponse:
        member = guide_of(request, campaign_id)
        scene = look(campaign_id, member).table(encounter_id).seen.scene
        try:
            write.submit(member, encounter_id, read(request, scene, campaign_id), command_id(request))
        except Refusal as refusal:
            return HttpResponse(escape(str(refusal)), status=422)
        return HttpResponse()

    return view


@scene_view
def set_mode(request: HttpRequest, scene: Scene, campaign_id: int) -> Command:
    return SetMode(choice(request, "mode", Mode))


class SizeForm(Merging, forms.Form):
    width = forms.IntegerField()
    height = forms.IntegerField()


@scene_view
def resize(request: HttpRequest, scene: Scene, campaign_id: int) -> Command:
    _check_mode(request, scene)
    width, height = number(request, "width"), number(request, "height")
    if not isinstance(ground := ground_of(scene), Mapped):
        return Resize(width, height)  # The rules say why not.
    form = SizeForm(request.POST, initial={"width": ground.grid.columns, "height": ground.grid.rows})
    if not form.is_valid():
        raise Refusal("Someone else resized the map meanwhile. Reload the page to see its size.")
    return Resize(form.cleaned_data["width"], form.cleaned_data["height"])


@scene_view
def paint(request: HttpRequest, scene: Scene, campaign_id: int) -> Command:
    _check_mode(request, scene)
    cells = tuple(map(read_cell, set(request.POST.get("cells", "").split())))
    terrain = choice(request, "terrain", Literal[Terrain, "open"])
    return Paint(cells, terrain, number(request, "penalty") if terrain == "railing" else 2)


@scene_view
def name_zone(request: HttpRequest, scene: Scene, campaign_id: int) -> Command:
    return NameZone(read_cell(request.POST.get("cell", "")), request.POST.get("name", ""))


@scene_view
def put(request: HttpRequest, scene: Scene, campaign_id: int) -> Command:
    _check_mode(request, scene)
    fighter, ground = request.POST.get("fighter", ""), ground_of(scene)
    if isinstance(ground, Mapped):
        return Put(fighter, *ground.centre(read_cell(request.POST.get("cell", ""))))
    return Put(fighter, metres(request.POST.get("at", "")))


@scene_view
def mark_line(request: HttpRequest, scene: Scene, campaign_id: int) -> Command:
    stretch = _stretch(request)
    others = tuple(other for other in scene.stretches if other != stretch)
    return MarkLine(tuple(sorted((*others, stretch), key=lambda one: one.start)))


@scene_view
def clear_line(request: HttpRequest, scene: Scene, campaign_id: int) -> Command:
    stretch = _stretch(request)
    return MarkLine(tuple(other for other in scene.stretches if other != stretch))


def _stretch(request: HttpRequest) -> Stretch:
    start, end = sorted(metres(request.POST.get(name, "")) for name in ("start", "end"))
    return Stretch(start, end, choice(request, "terrain", Terrain))


def choice(request: HttpRequest, name: str, kind: Any) -> Any:
    try:
        return msgspec.convert(request.POST.get(name), kind)
    except msgspec.ValidationError:
        raise Refusal(f"Pick a {name} from the list.") from None


def number(request: HttpRequest, name: str) -> int:
    return whole_number(request.POST.get(name), f"The {name}")


def _check_mode(request: HttpRequest, scene: Scene) -> None:
    """A column means one thing in Spaces and another in Zones."""
    if request.POST.get("unit") != getattr(ground_of(scene), "unit", None):
        raise Refusal("The scene’s mode has just changed. Try again.")
