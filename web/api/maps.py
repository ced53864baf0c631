"""A scene as the API gives it. It is made from what the secrecy filter lets through."""

from pydantic import BaseModel, Field

from encounters.visibility import TableView
from encounters.visibility.fog import SeenFog
from rules.core.scene import GRAIN, OPEN, Scene, Segment
from rules.maps import masks

Line = tuple[float, float, float, float]


class Door(BaseModel):
    line: Line
    open: bool
    locked: bool | None = Field(description="Null unless you are a Guide.")
    secret: bool | None = Field(description="Null unless you are a Guide. To others, a secret door is wall.")


class Map(BaseModel):
    mode: str = Field(description="story, tactical or cinematic. The rest is empty unless it is tactical.")
    columns: int = Field(0, description="In Spaces of 2 m. The centre of A1 is at 0, 0 metres.")
    rows: int = 0
    real_sizes: bool = False
    terrain: list[str] = Field(
        [],
        description="A letter for each Space, row by row: . open, ~ difficult, # blocked, ! dangerous, "
        "2 to 6 a railing, ? not seen.",
    )
    sight: list[str] | None = Field(
        None, description="With fog, what the party has of each Space: 2 in sight, 1 remembered, 0 not seen."
    )
    walls: list[Line] = Field([], description="From x, y to x, y, in Spaces from the top left corner.")
    doors: list[Door] = []


def _line(segment: Segment) -> Line:
    x1, y1, x2, y2 = (number / GRAIN for number in segment)
    return x1, y1, x2, y2


def _sight(fog: SeenFog, scene: Scene) -> list[str]:
    return [
        "".join(str(fog.knows((x, y)) + masks.has(fog.in_sight, (x, y))) for x in range(scene.columns))
        for y in range(scene.rows)
    ]


def seen_map(view: TableView) -> Map:
    scene, fog, guide = view.seen.scene, view.seen.fog, view.viewer.guide
    if scene.mode != "tactical":
        return Map.model_validate({"mode": scene.mode})
    terrain = [row.ljust(scene.columns, OPEN) for row in (*scene.spaces, *[""] * scene.rows)[: scene.rows]]
    sight = _sight(fog, scene) if fog else None
    if sight and not guide:
        terrain = [
            "".join("?" if known == "0" else letter for letter, known in zip(*rows, strict=True))
            for rows in zip(terrain, sight, strict=True)
        ]
    return Map(
        mode=scene.mode,
        columns=scene.columns,
        rows=scene.rows,
        real_sizes=scene.sizes,
        terrain=terrain,
        sight=sight,
        walls=list(map(_line, scene.walls)),
        doors=[
            Door(
                line=_line(door.line),
                open=door.open,
                locked=door.locked if guide else None,
                secret=door.secret if guide else None,
            )
            for door in scene.doors
        ],
    )
