"""A scene as one sight has it (M2, M3). Players' screens are drawn from this, and never from the whole."""

import hashlib
from collections.abc import Iterator
from typing import Final, NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from rules.core.game import Game
from rules.core.scene import MAX_SPACES, Cell, Scene
from rules.maps import masks
from rules.maps.fog import without_secrets
from rules.maps.tactical import Tactical

TILE: Final = 6  # Spaces a side.
_ROW: Final = (1 << TILE) - 1


class Tile(NamedTuple):
    """A square of the picture. `shown` has a bit for each of its Spaces that is drawn, row by row."""

    column: int
    row: int
    shown: int

    def cells(self) -> list[Cell]:
        return [(self.column * TILE + n % TILE, self.row * TILE + n // TILE) for n in masks.bits(self.shown)]


class SeenFog(Struct, frozen=True):
    """What the party knows of the map. The sets of Spaces are `rules.maps.masks`."""

    known: int
    in_sight: int
    picture: str = ""  # For players: it changes when the picture does, and cannot fetch the whole of it.
    revealed: int = 0  # These two are the Guide's.
    covered: int = 0

    def knows(self, cell: Cell) -> bool:
        return masks.has(self.known, cell)

    def tiles(self) -> Iterator[Tile]:
        for row in range(MAX_SPACES // TILE if self.picture else 0):
            lines = [self.known >> (row * TILE + y) * MAX_SPACES & (1 << MAX_SPACES) - 1 for y in range(TILE)]
            for column in range(MAX_SPACES // TILE if any(lines) else 0):
                if shown := sum((line >> column * TILE & _ROW) << y * TILE for y, line in enumerate(lines)):
                    yield Tile(column, row, shown)


def seen_ground(game: Game, *, guide: bool) -> tuple[Scene, SeenFog | None]:
    scene = game.table.scene
    vision = game.ground.vision(game.table) if isinstance(game.ground, Tactical) else None
    if vision is None:
        return scene if guide else without_secrets(scene), None
    if guide:
        fog = SeenFog(
            vision.known, vision.in_sight, "", masks.read(scene.revealed), masks.read(scene.covered)
        )
        # Without what the heroes remember it stays the same as they move, and so does its drawing.
        return replace(scene, explored="", doors=tuple(replace(door, seen="") for door in scene.doors)), fog
    picture = (
        hashlib.sha256(f"{scene.image} {scene.columns} {scene.rows}".encode()).hexdigest()[:12]
        if scene.image
        else ""
    )
    return vision.for_players, SeenFog(vision.known, vision.in_sight, picture)
