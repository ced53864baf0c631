"""Reading a Universal VTT file: one map's size, picture, walls and doors, as JSON."""

import binascii
from collections.abc import Iterable, Iterator
from itertools import pairwise
from math import ceil
from typing import Annotated, Final, NamedTuple, TypeVar

import msgspec
from msgspec import Meta, Raw, Struct

from rules.core.refusal import Refusal
from rules.core.scene import MAX_SPACES
from rules.decoding import NotText, decode

SUFFIXES: Final = (".dd2vtt", ".uvtt", ".df2vtt")
MAX_OUTLINE_MEGABYTES: Final = 4  # Of one list of walls or doors, which grows many times over when read.

T = TypeVar("T")
Line = tuple[float, float, float, float]  # From x and y to x and y, in Spaces from the top left corner.
_Number = Annotated[float, Meta(ge=-1e6, le=1e6)]


class _Point(Struct, gc=False):
    x: _Number = 0
    y: _Number = 0


class _Corner(Struct, gc=False):
    x: _Number
    y: _Number


class _Resolution(Struct):
    map_size: _Corner
    map_origin: _Point = msgspec.field(default_factory=_Point)


class _Portal(Struct):
    bounds: tuple[_Corner, _Corner]
    closed: bool = True


class _File(Struct):
    resolution: _Resolution
    image: str | None = None
    line_of_sight: Raw = Raw(b"null")
    objects_line_of_sight: Raw = Raw(b"null")
    portals: Raw = Raw(b"null")


class VttMap(NamedTuple):
    columns: int
    rows: int
    covered: tuple[float, float]  # The Spaces that the picture spans, which may end inside the last one.
    picture: bytes
    walls: list[Line]
    doors: list[tuple[Line, bool]]  # Each with whether it is closed.


def is_one(name: str, start: bytes) -> bool:
    """By its name, or by how it begins, since a download may have lost the suffix."""
    return name.lower().endswith(SUFFIXES) or start.lstrip(b"\xef\xbb\xbf\xff\xfe\0 \t\r\n").startswith(b"{")


def read(data: bytes) -> VttMap:
    try:
        file = _parsed(decode(data).text, _File, "")
    except NotText as error:
        raise _damaged(str(error)) from None
    size, origin = file.resolution.map_size, file.resolution.map_origin
    columns, rows = ceil(round(size.x, 2)), ceil(round(size.y, 2))
    if not (min(size.x, size.y) >= 1 and max(columns, rows) <= MAX_SPACES):
        raise Refusal(
            f"That map is {size.x:g} × {size.y:g} Spaces, and a map is from 1 to {MAX_SPACES} each way."
        )

    def lines(corners: Iterable[_Corner]) -> Iterator[Line]:
        for one, other in pairwise(corners):
            line = one.x - origin.x, one.y - origin.y, other.x - origin.x, other.y - origin.y
            if clipped := _clipped(line, columns, rows):
                yield clipped

    outlines = _listed(file, "line_of_sight", list[list[_Corner]])
    outlines += _listed(file, "objects_line_of_sight", list[list[_Corner]])
    portals = _listed(file, "portals", list[_Portal])
    return VttMap(
        columns,
        rows,
        covered=(size.x, size.y),
        picture=_picture(file.image or ""),
        walls=[line for outline in outlines for line in lines(outline)],
        doors=[(line, portal.closed) for portal in portals for line in lines(portal.bounds)],
    )


def _damaged(why: str) -> Refusal:
    return Refusal(f"That is not a Universal VTT file, or it is damaged: {why}.")


def _parsed(text: str | Raw, shape: type[T], part: str) -> T:
    try:
        return msgspec.json.decode(text, type=shape, strict=False)
    except msgspec.DecodeError as error:
        raise _damaged(str(error).replace("`$", f"`{part}").replace("`.", "`")) from None
    except RecursionError:
        raise _damaged("it is nested too deeply") from None


def _listed(file: _File, part: str, shape: type[list[T]]) -> list[T]:
    raw: Raw = getattr(file, part)
    if len(raw) > MAX_OUTLINE_MEGABYTES * 2**20:
        raise Refusal(f"That map has too many walls or doors: its {part} is over {MAX_OUTLINE_MEGABYTES} MB.")
    return [] if raw == Raw(b"null") else _parsed(raw, shape, part)


def _picture(text: str) -> bytes:
    try:
        # Some exporters write a data: address.
        return binascii.a2b_base64(text.rpartition(",")[2])
    except ValueError:
        raise _damaged("its image is not base64") from None


def _clipped(line: Line, columns: int, rows: int) -> Line | None:
    """The part that is on the map. An export of part of a drawing still lists the walls of all of it."""
    x, y, dx, dy = line[0], line[1], line[2] - line[0], line[3] - line[1]
    first, last = 0.0, 1.0
    for start, run, most in ((x, dx, columns), (y, dy, rows)):
        if run:
            enters, leaves = sorted((-start / run, (most - start) / run))
            first, last = max(first, enters), min(last, leaves)
        elif not 0 <= start <= most:
            return None
    if first >= last or not (dx or dy):
        return None
    return x + dx * first, y + dy * first, x + dx * last, y + dy * last
