"""What the heroes see and remember of a Tactical map (M3)."""

from functools import cached_property, lru_cache

from msgspec.structs import replace

from rules.core.scene import BLOCKED, OPEN, Cell, Door, DoorLook, Scene, Segment
from rules.maps import masks
from rules.maps.grid import grid_for, trimmed
from rules.maps.outlines import doorsteps, masonry, outline_of
from rules.maps.shadows import seen_from


@lru_cache(maxsize=64)
def steps_of(scene: Scene) -> tuple[int, ...]:
    """For each door, the mask of the Spaces beside it."""
    return doorsteps(scene.walls, tuple(door.line for door in scene.doors)) if scene.doors else ()


def _plain(line: Segment, look: DoorLook) -> Door:
    return Door(min(line, (*line[2:], *line[:2])), open=look == "open")


def _shown(scene: Scene, looks: list[DoorLook]) -> tuple[tuple[Segment, ...], tuple[Door, ...]]:
    """The doors that pass for wall, and the rest. Whether one is locked is learnt only beside it."""
    pairs = [(door.line, look) for door, look in zip(scene.doors, looks, strict=True)]
    doors = (_plain(line, look) for line, look in pairs if look in ("open", "shut"))
    return tuple(line for line, look in pairs if look == "wall"), tuple(sorted(doors, key=lambda d: d.line))


@lru_cache(maxsize=64)
def without_secrets(scene: Scene) -> Scene:
    """The scene as players have it when no fog is drawn. Fog that waits for a Tactical map still hides it."""
    if scene.fog or scene.mode != "tactical":
        hidden = {"image": "", "spaces": ()} if scene.fog else {}
        return replace(scene, walls=(), doors=(), explored="", revealed="", covered="", **hidden)
    secret, doors = _shown(scene, [door.looks for door in scene.doors])
    return replace(
        scene, walls=masonry(scene.walls, secret), doors=doors, explored="", revealed="", covered=""
    )


class Vision:
    """The party's, from where they stand. `in_sight` and `known` are masks."""

    def __init__(self, scene: Scene, eyes: frozenset[Cell]) -> None:
        self.scene, grid = scene, grid_for(scene)
        lit = masks.read(scene.revealed)
        for cell in eyes:
            lit |= seen_from(grid, cell)
        uncovered = masks.whole(scene.columns, scene.rows) & ~masks.read(scene.covered)
        self.in_sight = lit & uncovered | masks.mask_of(eyes)
        self.known = masks.read(scene.explored) & uncovered | self.in_sight

    @cached_property
    def looks(self) -> list[DoorLook]:
        """Of each door: as it is if it is in sight, or else as it was last seen."""
        return [
            door.looks if steps & self.in_sight else door.seen if steps & self.known else ""
            for door, steps in zip(self.scene.doors, steps_of(self.scene), strict=True)
        ]

    @cached_property
    def remembered(self) -> Scene:
        """The scene, with all this noted. A secret door that was seen open is a secret no more."""
        scene, explored = self.scene, masks.written(self.known)
        doors = tuple(
            door if door.seen == look else replace(door, seen=look, secret=door.secret and look != "open")
            for door, look in zip(scene.doors, self.looks, strict=True)
        )
        unchanged = explored == scene.explored and doors == scene.doors
        return scene if unchanged else replace(scene, explored=explored, doors=doors)

    def _terrain(self, unknown: str) -> tuple[str, ...]:
        rows, columns = [], self.scene.columns
        for y, letters in enumerate(grid_for(self.scene).letters):
            known = masks.row_of(self.known, y, columns)
            if letters.strip(OPEN):
                rows.append("".join(a if k == "1" else unknown for a, k in zip(letters, known, strict=True)))
            else:
                rows.append(known.replace("1", OPEN).replace("0", unknown))
        return trimmed(rows)

    @cached_property
    def for_routes(self) -> Scene:
        """Heroes plan a route over the ground that they know, and through doors as they last saw them."""
        scene = self.scene
        doors = (Door(d.line, look == "open") for d, look in zip(scene.doors, self.looks, strict=True))
        return replace(scene, spaces=self._terrain(BLOCKED), doors=tuple(doors), fog=False, explored="")

    @cached_property
    def for_players(self) -> Scene:
        """It is built up from nothing, so that a field which a scene gains is not shown by default."""
        scene, grid = self.scene, grid_for(self.scene)
        secret, doors = _shown(scene, self.looks)
        # One that is not known yet would be taken for wall from the next Space but one.
        secret += tuple(
            d.line for d, look in zip(scene.doors, self.looks, strict=True) if d.secret and not look
        )
        outline = outline_of(scene.walls, tuple(sorted(secret)), tuple(door.line for door in scene.doors))
        return Scene(
            mode=scene.mode,
            columns=scene.columns,
            rows=scene.rows,
            spaces=self._terrain(OPEN),
            walls=outline.from_all(self.known & ~grid.rock),
            doors=doors,
            sizes=scene.sizes,
            fog=True,
        )


vision_of = lru_cache(maxsize=128)(Vision)
