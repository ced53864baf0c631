"""Going through a closed door, when that is the way to an enemy (M2)."""

from itertools import pairwise
from typing import Final

from msgspec.structs import replace

from rules.autopilot.routes import ends_at
from rules.autopilot.turn import Turn
from rules.commands.play import Act
from rules.core.doors import WorkDoor, door_word
from rules.core.fighter import Fighter
from rules.core.forms import Route
from rules.core.movement import move_left
from rules.core.scene import Cell, Door
from rules.maps.grid import square
from rules.maps.tactical import Tactical
from rules.maps.walls import walls_of

_BOTHER: Final = 3  # The steps that opening a door must save.


def _arrives(ground: Tactical, me: Fighter, enemy: Fighter, way: list[Cell]) -> bool:
    return bool(way) and ground.touches(ground.body(me, ground.centre(way[-1])), ground.body(enemy))


def _first_door(ground: Tactical, me: Fighter, doors: list[Door], way: list[Cell]) -> tuple[int, Door] | None:
    """The first that the way crosses, with the number of steps before it."""
    span = ground.span(me)
    for steps, (start, end) in enumerate(pairwise([ground.cell(me.place), *way])):
        moves = list(zip(square(start, span), square(end, span), strict=True))
        for door in doors:
            if any(walls_of((door.line,)).part(*move) for move in moves):
                return steps, door
    return None


def door_ahead(turn: Turn) -> tuple[Door, list[Cell]] | None:
    """The first closed door on the best way to an enemy, and the steps up to it."""
    game, me, ground = turn.game, turn.me, turn.game.ground
    table, scene = game.table, game.table.scene
    doors = [d for d in scene.doors if not (d.open or d.locked or (d.secret and me.side == "heroes"))]
    if not (doors and isinstance(ground, Tactical)):
        return None
    ajar = Tactical(replace(scene, doors=tuple(door for door in scene.doors if door not in doors)))
    for enemy in turn.enemies[:3]:
        way, around = ajar.way_to(table, me, enemy), ground.way_to(table, me, enemy)
        if _arrives(ground, me, enemy, around) and len(around) < len(way) + _BOTHER:
            return None
        # The enemy may stand right behind the door, so the way goes on to their own Space.
        found = _first_door(ground, me, doors, [*way, ground.cell(enemy.place)])
        if found and (_arrives(ajar, me, enemy, way) or ajar.touches(ajar.body(me), ajar.body(enemy))):
            steps, door = found
            return door, way[:steps]
    return None


def through_door(turn: Turn, door: Door, way: list[Cell]) -> Act | None:
    """Open it, or walk up to it."""
    ground = turn.game.ground
    assert isinstance(ground, Tactical)
    if any(door == each for each, _ in ground.doors_beside(turn.game.table, turn.me)):
        return turn.act(WorkDoor.word, door_word(door.line))
    left = move_left(turn.game, turn.me)
    reached = ground.reachable(turn.game.table, turn.me, left)
    end = next((cell for cell in reversed(way) if cell in reached), None)
    word = "to {:g},{:g}".format(*ground.centre(end)) if end else ""
    return turn.act("move", word) if word and ends_at(turn.game, turn.me, Route.parse([word]), left) else None
