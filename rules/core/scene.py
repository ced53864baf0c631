"""The place where a fight happens (T4), and its bands (T5). Every position is in metres."""

from typing import Final, Literal

from msgspec import Struct

Mode = Literal["story", "tactical", "cinematic"]
Terrain = Literal["difficult", "blocked", "dangerous", "railing"]
Place = tuple[float, float]

CLOSE: Final = 2
REACH: Final = 4
NEAR: Final = 20
FARTHEST: Final = 10_000


class Stretch(Struct, frozen=True):
    """A marked part of Story Mode's line."""

    start: float
    end: float
    terrain: Terrain = "difficult"


class Scene(Struct, frozen=True, kw_only=True):
    mode: Mode = "story"
    stretches: tuple[Stretch, ...] = ()


def spaces(metres: float) -> int:
    return int(metres // 2)


def zones(metres: float) -> int:
    return int((metres + 5) // 10)


def band(metres: float) -> str:
    return "Close" if metres <= CLOSE else "Reach" if metres <= REACH else "Near" if metres <= NEAR else "Far"
