"""The place where a fight happens (T4), and its bands (T5). Every position is in metres."""

import re
from collections.abc import Iterator
from typing import Final, Literal

from msgspec import Struct

from rules.core.events import count

Mode = Literal["story", "tactical", "cinematic"]
Terrain = Literal["difficult", "blocked", "dangerous", "railing"]
Place = tuple[float, float]
Cell = tuple[int, int]  # The column and row of a Space or a Zone, from 0.
Body = tuple[Place, ...]  # The centre of each Space that something takes, from the top left (M1).
# From x, y to x, y, in hundredths of a Space from the map's top left corner. A1's centre is (50, 50).
Segment = tuple[int, int, int, int]
DoorLook = Literal["", "wall", "shut", "open"]

CLOSE: Final = 2
REACH: Final = 4
NEAR: Final = 20
FARTHEST: Final = 10_000

SPACE: Final = 2
ZONE: Final = 10
ZONE_SPACES: Final = ZONE // SPACE
MAX_SPACES: Final = 60
MAX_STRETCHES: Final = 40
MAX_ZONE_NAME: Final = 30
GRAIN: Final = 100  # A segment's units in one Space. Whole numbers make "touches" exact.
MAX_WALLS: Final = 5000
MAX_DOORS: Final = 300

# Painted ground is one letter a cell. A railing's letter is its Shove penalty.
OPEN: Final = "."
DIFFICULT: Final = "~"
BLOCKED: Final = "#"
DANGEROUS: Final = "!"
RAILINGS: Final = "23456"
LETTERS: Final = OPEN + DIFFICULT + BLOCKED + DANGEROUS + RAILINGS


class Stretch(Struct, frozen=True):
    """A marked part of Story Mode's line."""

    start: float
    end: float
    terrain: Terrain = "difficult"


class ZoneName(Struct, frozen=True, array_like=True):
    cell: Cell
    name: str


class Door(Struct, frozen=True, array_like=True):
    line: Segment
    open: bool = False
    locked: bool = False
    secret: bool = False
    seen: DoorLook = ""  # How it looked when the heroes last saw it through fog.

    @property
    def looks(self) -> DoorLook:
        return "open" if self.open else "wall" if self.secret else "shut"


class Scene(Struct, frozen=True, kw_only=True, cache_hash=True):
    """The ground of an encounter. Each mode keeps its own markings, so a change of mode loses nothing.

    Both maps cover the same ground: a Zone is five Spaces by five, and Space A1 is centred on (0, 0).
    """

    mode: Mode = "story"
    stretches: tuple[Stretch, ...] = ()
    columns: int = 0  # In Spaces. Zero until the scene first has a map.
    rows: int = 0
    spaces: tuple[str, ...] = ()  # Rows of letters. What is left off the end is open.
    zones: tuple[str, ...] = ()
    names: tuple[ZoneName, ...] = ()
    image: str = ""  # The key of the picture behind the map.
    walls: tuple[Segment, ...] = ()
    doors: tuple[Door, ...] = ()
    sizes: bool = False  # M1.
    fog: bool = False  # M3.
    # Sets of Spaces, as `rules.maps.masks` writes them.
    explored: str = ""
    revealed: str = ""
    covered: str = ""

    @property
    def zone_size(self) -> tuple[int, int]:
        return -(-self.columns // ZONE_SPACES), -(-self.rows // ZONE_SPACES)


def scene_faults(scene: Scene) -> Iterator[str]:
    if len(scene.stretches) > MAX_STRETCHES:
        yield f"The line takes at most {MAX_STRETCHES} marked stretches."
    for stretch in scene.stretches:
        if not (abs(stretch.start) <= FARTHEST and abs(stretch.end) <= FARTHEST):
            yield f"A position must be from {-FARTHEST} to {FARTHEST}."
        elif stretch.start >= stretch.end:
            yield "A stretch must end after it starts."
    size = scene.columns, scene.rows
    if (scene.mode != "story" or any(size)) and not all(1 <= side <= MAX_SPACES for side in size):
        yield f"A map is from 1 to {MAX_SPACES} Spaces each way."
    for painted, (columns, rows) in ((scene.spaces, size), (scene.zones, scene.zone_size)):
        if len(painted) > rows or any(len(row) > columns for row in painted):
            yield "Terrain is painted off the map."
        elif any(row.strip(LETTERS) for row in painted):
            yield "The map has terrain of an unknown kind."
    columns, rows = scene.zone_size
    cells = {zone.cell for zone in scene.names}
    if len(cells) < len(scene.names) or not all(0 <= x < columns and 0 <= y < rows for x, y in cells):
        yield "A named Zone is off the map, or is named twice."
    if not all(0 < len(zone.name) <= MAX_ZONE_NAME and "\0" not in zone.name for zone in scene.names):
        yield f"A Zone’s name needs from 1 to {MAX_ZONE_NAME} characters."
    if not re.fullmatch("[0-9a-f]{0,64}", scene.image):
        yield "That is not the key of a picture."
    yield from _wall_faults(scene)
    masks = scene.explored, scene.revealed, scene.covered
    if not all(len(mask) <= MAX_SPACES**2 // 4 and re.fullmatch("[0-9a-f]*", mask) for mask in masks):
        yield "The fog is not a set of Spaces."


def _wall_faults(scene: Scene) -> Iterator[str]:
    if len(scene.walls) > MAX_WALLS or len(scene.doors) > MAX_DOORS:
        yield f"A map takes at most {MAX_WALLS:,} wall segments and {MAX_DOORS} doors."
    lines = [*scene.walls, *(door.line for door in scene.doors)]
    # One may stick out past the edge, as after a map is made smaller.
    if not all(min(line) >= -GRAIN * MAX_SPACES and max(line) <= 2 * GRAIN * MAX_SPACES for line in lines):
        yield "A wall or a door is far off the map."
    if any(line[:2] == line[2:] for line in lines):
        yield "A wall or a door needs two different ends."


def spaces(metres: float) -> int:
    return int(metres // 2)


def zones(metres: float) -> int:
    return int((metres + 5) // 10)


def band(metres: float) -> str:
    return "Close" if metres <= CLOSE else "Reach" if metres <= REACH else "Near" if metres <= NEAR else "Far"


def span(metres: float, mode: Mode) -> str:
    """A distance in metres and the map's measure (T4). With no map, the table may be using either."""
    measures = {"tactical": count(spaces(metres), "Space"), "cinematic": count(zones(metres), "Zone")}
    return " · ".join([f"{metres:g} m", *(said for key, said in measures.items() if mode in (key, "story"))])
