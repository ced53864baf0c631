"""A map made from an uploaded file: its picture redrawn, and its walls in the rules' own measure."""

from io import BytesIO
from typing import NamedTuple

from django.core.exceptions import ValidationError

from encounters import map_pictures, universal_vtt
from rules.commands.walls import SetMap
from rules.core.refusal import Refusal
from rules.core.scene import GRAIN, MAX_DOORS, MAX_WALLS, Door, Segment


class MapFile(NamedTuple):
    command: SetMap  # Without its picture, which has no key until it is kept.
    picture: bytes


def from_universal_vtt(data: bytes) -> MapFile:
    file = universal_vtt.read(data)
    walls = tuple(dict.fromkeys(filter(None, map(_segment, file.walls))))
    doors = {line: Door(line, open=not closed) for drawn, closed in file.doors if (line := _segment(drawn))}
    if len(walls) > MAX_WALLS or len(doors) > MAX_DOORS:
        raise Refusal(
            f"That map has {len(walls):,} wall segments and {len(doors):,} doors. "
            f"A map takes at most {MAX_WALLS:,} and {MAX_DOORS}."
        )
    stretch = file.columns / file.covered[0], file.rows / file.covered[1]
    try:
        # The whole file was held to the upload limit, so its picture needs no limit of its own.
        picture = map_pictures.redraw(BytesIO(file.picture), 0, stretch) if file.picture else b""
    except ValidationError as error:
        raise Refusal(f"The picture in that file cannot be used. {error.messages[0]}") from None
    return MapFile(SetMap(file.columns, file.rows, walls=walls, doors=tuple(doors.values())), picture)


def _segment(line: universal_vtt.Line) -> Segment | None:
    x1, y1, x2, y2 = (round(end * GRAIN) for end in line)
    return None if (x1, y1) == (x2, y2) else (x1, y1, x2, y2)
