"""The Guide sets out a Tactical map's walls, doors, sizes and fog (M1, M2, M3)."""

from typing import Literal

from msgspec.structs import replace

from rules.commands.base import Command
from rules.commands.scene import set_scene
from rules.core.game import Game
from rules.core.holds import tidy
from rules.core.refusal import Refusal
from rules.core.scene import Cell, Door, Scene, Segment, ZoneName
from rules.maps import masks
from rules.maps.placing import from_the_line
from rules.maps.switching import find_places, note_places


def _tactical(game: Game) -> Scene:
    if game.table.scene.mode != "tactical":
        raise Refusal("That is for a Tactical map. Switch to one first.")
    return game.table.scene


def _rebuild(game: Game, scene: Scene, news: str) -> None:
    set_scene(game, scene, news)
    game.ground.refit(game.table)
    tidy(game)


def _ends(line: Segment) -> frozenset[tuple[int, int]]:
    return frozenset((line[:2], line[2:]))


class SetMap(Command, frozen=True, tag="set-map"):
    """A whole Tactical map in place of the last, unexplored. Only those with no legal place on it move."""

    columns: int
    rows: int
    image: str = ""
    walls: tuple[Segment, ...] = ()
    doors: tuple[Door, ...] = ()
    spaces: tuple[str, ...] = ()
    fog: bool = True
    sizes: bool = True
    zones: tuple[str, ...] = ()
    names: tuple[ZoneName, ...] = ()

    def run(self, game: Game) -> None:
        table, was = game.table, game.table.scene
        if table.phase == "outside":
            raise Refusal("Only an encounter has a scene.")
        scene = Scene(
            mode="tactical",
            stretches=was.stretches,
            columns=self.columns,
            rows=self.rows,
            spaces=self.spaces,
            zones=self.zones,
            names=self.names,
            image=self.image,
            walls=self.walls,
            doors=tuple(replace(door, seen="") for door in self.doors),
            fog=self.fog,
            sizes=self.sizes,
        )
        if was.mode != "tactical":
            note_places(table)
        set_scene(game, scene, "sets out a new map")
        if was.mode == "story":
            set_scene(game, replace(scene, stretches=from_the_line(table).stretches))
        if was.mode != "tactical":
            find_places(game, was.mode)
        game.ground.refit(table)
        tidy(game)


class DrawWalls(Command, frozen=True, tag="draw-walls"):
    """Erase the walls and doors that lie on these very lines, then add others."""

    walls: tuple[Segment, ...] = ()
    doors: tuple[Door, ...] = ()
    erase: tuple[Segment, ...] = ()

    def run(self, game: Game) -> None:
        scene = _tactical(game)
        gone = set(map(_ends, (*self.erase, *self.walls, *(door.line for door in self.doors))))
        walls = (*(wall for wall in scene.walls if _ends(wall) not in gone), *dict.fromkeys(self.walls))
        added = {_ends(door.line): replace(door, seen="") for door in self.doors}
        doors = (*(door for door in scene.doors if _ends(door.line) not in gone), *added.values())
        _rebuild(game, replace(scene, walls=walls, doors=doors), "changes the walls")


class SetDoor(Command, frozen=True, tag="set-door"):
    """What is None stays as it is."""

    line: Segment
    open: bool | None = None
    locked: bool | None = None
    secret: bool | None = None

    def run(self, game: Game) -> None:
        scene = _tactical(game)
        if all(_ends(door.line) != _ends(self.line) for door in scene.doors):
            raise Refusal("There is no door there.")
        asked = {"open": self.open, "locked": self.locked, "secret": self.secret}
        changes = {name: value for name, value in asked.items() if value is not None}
        doors = (replace(d, **changes) if _ends(d.line) == _ends(self.line) else d for d in scene.doors)
        _rebuild(game, replace(scene, doors=tuple(doors)), "changes a door")


class SetSizes(Command, frozen=True, tag="set-sizes"):
    on: bool

    def run(self, game: Game) -> None:
        news = f"turns real sizes {'on' if self.on else 'off'}"
        _rebuild(game, replace(_tactical(game), sizes=self.on), news)


class SetFog(Command, frozen=True, tag="set-fog"):
    on: bool

    def run(self, game: Game) -> None:
        set_scene(game, replace(_tactical(game), fog=self.on), f"turns fog {'on' if self.on else 'off'}")


class PaintFog(Command, frozen=True, tag="paint-fog"):
    """Revealed Spaces are in sight and covered ones are forgotten, until they are left to "sight" again."""

    cells: tuple[Cell, ...]
    how: Literal["reveal", "cover", "sight"]

    def run(self, game: Game) -> None:
        scene = _tactical(game)
        if not scene.fog:
            raise Refusal("Turn fog on first.")
        if not all(0 <= x < scene.columns and 0 <= y < scene.rows for x, y in self.cells):
            raise Refusal("That is off the map.")
        picked = masks.mask_of(self.cells)

        def painted(stored: str, on: bool) -> str:
            return masks.written(masks.read(stored) | picked if on else masks.read(stored) & ~picked)

        scene = replace(
            scene,
            revealed=painted(scene.revealed, self.how == "reveal"),
            covered=painted(scene.covered, self.how == "cover"),
            explored=painted(scene.explored, False) if self.how == "cover" else scene.explored,
        )
        set_scene(game, scene, "paints the fog")
