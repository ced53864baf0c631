"""Walls and doors, as shapes for an SVG. They are drawn in the rules' own measure, and scaled."""

import re
from functools import lru_cache
from math import atan2, degrees, hypot
from typing import Final, NamedTuple

from rules.core.refusal import Refusal
from rules.core.scene import GRAIN, MAX_SPACES, Cell, Door, Scene, Segment
from web.maps.terrain import Plan
from web.render_cache import draw, draw_uncached

# Each band of rows is a region, so that a wall coming into sight does not send all the others again.
BANDS: Final = 6
_LINE: Final = re.compile(r"-?[0-9]{1,5}(,-?[0-9]{1,5}){3}")


class DoorShape(NamedTuple):
    line: str
    transform: str
    half: int  # Of its length.
    turn: int
    open: bool
    locked: bool
    secret: bool
    name: str


def read_line(text: str) -> Segment:
    if not _LINE.fullmatch(text):
        raise Refusal("A line is four whole numbers.")
    x1, y1, x2, y2 = map(int, text.split(","))
    if (x1, y1) == (x2, y2):
        raise Refusal("A wall or a door needs two different ends.")
    return x1, y1, x2, y2


def shape_of(door: Door) -> DoorShape:
    (x1, y1), (x2, y2) = sorted((door.line[:2], door.line[2:]))  # So that it swings alike on every screen.
    states = {"open" if door.open else "closed": True, "locked": door.locked, "secret": door.secret}
    return DoorShape(
        ",".join(map(str, door.line)),
        transform=f"translate({(x1 + x2) // 2} {(y1 + y2) // 2})",
        half=round(hypot(x2 - x1, y2 - y1) / 2),
        turn=round(degrees(atan2(y2 - y1, x2 - x1))),
        open=door.open,
        locked=door.locked,
        secret=door.secret,
        name=f"{', '.join(state for state, is_so in states.items() if is_so).capitalize()} door",
    )


def doors_at(scene: Scene, cell: Cell) -> list[Door]:
    """Those that run along this Space, or through it."""
    x, y = (GRAIN * n + GRAIN // 2 for n in cell)

    def near(door: Door) -> bool:
        x1, y1, x2, y2 = door.line
        dx, dy = x2 - x1, y2 - y1
        along = max(0.1, min(0.9, ((x - x1) * dx + (y - y1) * dy) / (dx * dx + dy * dy)))
        return max(abs(x1 + along * dx - x), abs(y1 + along * dy - y)) <= 0.55 * GRAIN

    return list(filter(near, scene.doors)) if scene.mode == "tactical" else []


@lru_cache(maxsize=32)  # A scene keeps its hash, and its walls and doors do not.
def wall_regions(scene: Scene, plan: Plan | None) -> dict[str, str]:
    if not plan or scene.mode != "tactical":
        return {**_walls((), None), "map-doors": _doors((), None)}
    return {**_walls(scene.walls, plan), "map-doors": _doors(scene.doors, plan)}


@lru_cache(maxsize=32)
def _walls(walls: tuple[Segment, ...], plan: Plan | None) -> dict[str, str]:
    bands: list[list[str]] = [[] for _ in range(BANDS)]
    for x1, y1, x2, y2 in walls:
        band = max(0, min(y1 * BANDS // (MAX_SPACES * GRAIN), BANDS - 1))
        bands[band].append(f"M{x1} {y1}l{x2 - x1} {y2 - y1}")
    return {
        f"map-walls-{index}": draw("maps/walls", index=index, plan=plan if band else None, path="".join(band))
        for index, band in enumerate(bands)
    }


@lru_cache(maxsize=32)
def _doors(doors: tuple[Door, ...], plan: Plan | None) -> str:
    return draw_uncached("maps/doors", plan=plan, doors=[draw("maps/door", door=shape_of(d)) for d in doors])
