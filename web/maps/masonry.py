"""The changes that the editor's wall, door and fog tools send."""

from collections.abc import Iterator
from itertools import pairwise
from math import gcd, hypot
from typing import Final, Literal

from django.http import HttpRequest

from rules.commands.base import Command
from rules.commands.walls import DrawWalls, PaintFog, SetDoor, SetFog, SetSizes
from rules.core.refusal import Refusal
from rules.core.scene import GRAIN, MAX_DOORS, MAX_WALLS, Door, Scene, Segment
from web.maps.changes import choice, scene_view
from web.maps.panel import read_cell
from web.maps.walls import read_line

_IN_LINE: Final = GRAIN // 8  # How far from a wall a door may be drawn, and still be set into it.


@scene_view
def draw_wall(request: HttpRequest, scene: Scene, campaign_id: int) -> Command:
    return DrawWalls(walls=tuple(_pieces(read_line(request.POST.get("line", "")))))


@scene_view
def draw_door(request: HttpRequest, scene: Scene, campaign_id: int) -> Command:
    """A door that is drawn along a wall takes that stretch of it."""
    line = read_line(request.POST.get("line", ""))
    cut = {wall: left for wall in scene.walls if (left := _beside(wall, line)) != [wall]}
    return DrawWalls(tuple(part for left in cut.values() for part in left), (Door(line),), erase=tuple(cut))


@scene_view
def erase_lines(request: HttpRequest, scene: Scene, campaign_id: int) -> Command:
    lines = request.POST.get("lines", "").split()
    if not 0 < len(lines) <= MAX_WALLS + MAX_DOORS:
        raise Refusal("Pick the walls or doors to erase.")
    return DrawWalls(erase=tuple(map(read_line, lines)))


@scene_view
def set_door(request: HttpRequest, scene: Scene, campaign_id: int) -> Command:
    asked = {name: _switch(request, name) for name in ("open", "locked", "secret") if name in request.POST}
    return SetDoor(read_line(request.POST.get("line", "")), **asked)


@scene_view
def set_fog(request: HttpRequest, scene: Scene, campaign_id: int) -> Command:
    return SetFog(_switch(request, "setting"))


@scene_view
def set_sizes(request: HttpRequest, scene: Scene, campaign_id: int) -> Command:
    return SetSizes(_switch(request, "setting"))


@scene_view
def paint_fog(request: HttpRequest, scene: Scene, campaign_id: int) -> Command:
    cells = tuple(map(read_cell, set(request.POST.get("cells", "").split())))
    return PaintFog(cells, choice(request, "brush", Literal["reveal", "cover", "sight"]))


def _switch(request: HttpRequest, name: str) -> bool:
    return bool(choice(request, name, Literal["on", "off"]) == "on")


def _pieces(line: Segment) -> Iterator[Segment]:
    """Split at each corner of the grid on its way, so that one Space's length can be erased."""
    x, y, dx, dy = line[0], line[1], line[2] - line[0], line[3] - line[1]
    count = 1 if any(end % GRAIN for end in line) else gcd(dx, dy) // GRAIN
    for one, other in pairwise((x + dx * n // count, y + dy * n // count) for n in range(count + 1)):
        yield (*one, *other)


def _beside(wall: Segment, door: Segment) -> list[Segment]:
    """What is left of a wall once the door is in. It ends at the door's own ends, leaving no gap."""
    x, y, dx, dy = wall[0], wall[1], wall[2] - wall[0], wall[3] - wall[1]
    length, ends = hypot(dx, dy), (door[:2], door[2:])
    if any(abs((px - x) * dy - (py - y) * dx) > _IN_LINE * length for px, py in ends):
        return [wall]
    (start, near), (stop, far) = sorted(
        (((px - x) * dx + (py - y) * dy) / length, (px, py)) for px, py in ends
    )
    if stop <= 0 or start >= length:
        return [wall]
    return [*[(x, y, *near)] * (start > 0), *[(*far, *wall[2:])] * (length - stop > 0.5)]
