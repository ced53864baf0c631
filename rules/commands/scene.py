"""The Guide sets the scene (T4)."""

from typing import Literal

from msgspec.structs import replace

from rules.commands.base import Command, named, within
from rules.core.events import GUIDE
from rules.core.game import Game
from rules.core.holds import tidy
from rules.core.refusal import Refusal, refuse
from rules.core.scene import (
    BLOCKED,
    DANGEROUS,
    DIFFICULT,
    MAX_SPACES,
    MAX_ZONE_NAME,
    OPEN,
    RAILINGS,
    SPACE,
    Cell,
    Mode,
    Scene,
    Stretch,
    Terrain,
    ZoneName,
    scene_faults,
)
from rules.maps import ground_of
from rules.maps.grid import trimmed
from rules.maps.mapped import Mapped
from rules.maps.placing import from_the_line
from rules.maps.switching import find_places, note_places


def set_scene(game: Game, scene: Scene, news: str = "", owner: str = GUIDE) -> None:
    refuse(next(scene_faults(scene), ""))
    game.table.scene, game.ground = scene, ground_of(scene)
    # Preparation is no part of the fight's log, and players see each brush stroke on the map itself.
    if news and game.table.fighting:
        game.say("T4", f"The Guide {news}.", kind="ruling", owner=owner)


def _map(game: Game) -> Mapped:
    if not isinstance(game.ground, Mapped):
        raise Refusal("Story Mode has no map. Switch to Tactical or Cinematic first.")
    return game.ground


class MarkLine(Command, frozen=True, tag="mark-line"):
    """Replace the marked stretches of Story Mode's line."""

    stretches: tuple[Stretch, ...]

    def run(self, game: Game) -> None:
        set_scene(game, replace(game.table.scene, stretches=self.stretches), "marks the ground")


class SetMode(Command, frozen=True, tag="set-mode"):
    """Switch the scene's mode. Positions are kept, unless there is no room or the Engaged would part."""

    mode: Mode

    def run(self, game: Game) -> None:
        table, scene = game.table, game.table.scene
        if table.phase == "outside":
            raise Refusal("Only an encounter has a scene.")
        if self.mode == scene.mode:
            return
        note_places(table)
        if scene.mode == "story":
            scene = from_the_line(table)
        set_scene(
            game, replace(scene, mode=self.mode), f"switches to {self.mode.capitalize()} Mode", owner=""
        )
        find_places(game, scene.mode)
        tidy(game)


class Resize(Command, frozen=True, tag="resize-map"):
    """Resize the map, in Spaces or in Zones, by the mode. What falls off the map is lost."""

    columns: int
    rows: int

    def run(self, game: Game) -> None:
        ground = _map(game)
        scale = ground.side // SPACE
        within(f"The width in {ground.unit}s", self.columns, 1, MAX_SPACES // scale)
        within(f"The height in {ground.unit}s", self.rows, 1, MAX_SPACES // scale)
        scene = replace(game.table.scene, columns=self.columns * scale, rows=self.rows * scale)
        across, down = scene.zone_size
        scene = replace(
            scene,
            spaces=trimmed([row[: scene.columns] for row in scene.spaces[: scene.rows]]),
            zones=trimmed([row[:across] for row in scene.zones[:down]]),
            names=tuple(zone for zone in scene.names if zone.cell[0] < across and zone.cell[1] < down),
        )
        set_scene(game, scene, "resizes the map")
        game.ground.arrange(game.table)
        tidy(game)


class Paint(Command, frozen=True, tag="paint"):
    """Paint terrain on Spaces or Zones, by the mode. `penalty` is what a railing takes off a Shove (B7)."""

    cells: tuple[Cell, ...]
    terrain: Terrain | Literal["open"]
    penalty: int = 2

    def run(self, game: Game) -> None:
        ground = _map(game)
        within("A railing’s penalty", self.penalty, int(RAILINGS[0]), int(RAILINGS[-1]))
        letters = {"open": OPEN, "difficult": DIFFICULT, "blocked": BLOCKED, "dangerous": DANGEROUS}
        rows = [list(row) for row in ground.grid.letters]
        for x, y in self.cells:
            if (x, y) not in ground.grid:
                raise Refusal("That is off the map.")
            rows[y][x] = letters.get(self.terrain, str(self.penalty))
        layer = {"spaces" if ground.close else "zones": trimmed(["".join(row) for row in rows])}
        set_scene(game, replace(game.table.scene, **layer), "marks the ground")


class NameZone(Command, frozen=True, tag="name-zone"):
    """An empty name takes the name away."""

    cell: Cell
    name: str

    def run(self, game: Game) -> None:
        scene = game.table.scene
        if scene.mode != "cinematic":
            raise Refusal("Only a Cinematic map has Zones.")
        if self.cell not in _map(game).grid:
            raise Refusal("That is off the map.")
        names = [zone for zone in scene.names if zone.cell != self.cell]
        if self.name.strip():
            names.append(ZoneName(self.cell, named("A Zone’s name", self.name, MAX_ZONE_NAME)))
        set_scene(
            game, replace(scene, names=tuple(sorted(names, key=lambda zone: zone.cell))), "names a Zone"
        )


class SetImage(Command, frozen=True, tag="map-image"):
    """Set the map's picture, by its key. An empty one takes the picture away."""

    image: str

    def run(self, game: Game) -> None:
        _map(game)
        set_scene(game, replace(game.table.scene, image=self.image), "changes the picture")
