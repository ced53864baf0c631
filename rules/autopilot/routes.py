"""Where to go. The ground finds the way, so these work in every scene mode."""

from math import hypot

from rules.core import marks
from rules.core.fighter import Fighter
from rules.core.forms import Route
from rules.core.game import Game
from rules.core.movement import plan
from rules.core.refusal import Refusal
from rules.core.scene import Place


def ends_at(game: Game, fighter: Fighter, route: Route, allowance: float) -> Place | None:
    try:
        legs = plan(game, fighter, route, allowance)
    except Refusal:
        return None
    # A walk that a hidden foe stops at once costs nothing, so it would be tried for ever.
    legs = game.ground.walkable(game.table, fighter, legs)
    # A reposition inside a Zone covers no distance.
    return legs[-1].to if legs and game.ground.distance(legs[-1].to, fighter.place) else None


def toward(game: Game, fighter: Fighter, enemies: list[Fighter], allowance: float) -> tuple[str, Place]:
    """The word that heads for the first of these who can be approached, if any can, and where it ends."""
    ground = game.ground
    for enemy in enemies[:3] if allowance else ():
        route = Route(toward=enemy.id)
        if not game.close(fighter, enemy) and (end := ends_at(game, fighter, route, allowance)):
            # Someone with no way through would pace between the nearest places to two enemies.
            arrives = ground.touches(ground.body(fighter, end), ground.body(enemy))
            if arrives or enemy is enemies[0] or not fighter.marked(marks.WALKED):
                return f"toward {enemy.id}", end
    return "", fighter.place


def away(game: Game, fighter: Fighter, enemies: list[Fighter], allowance: float) -> str:
    """The word for a place out of Close from every enemy, as far from the first as the ground allows."""
    (x, y), (from_x, from_y) = fighter.place, enemies[0].place
    ground = game.ground
    on_line = game.table.scene.mode == "story"
    dx, dy = x - from_x, 0 if on_line else y - from_y
    if not (dx or dy):
        dx = 1 if fighter.side == "foes" else -1
    dx, dy = dx / hypot(dx, dy), dy / hypot(dx, dy)
    headings = [(dx, dy)] if on_line else [(dx, dy), (dy, -dx), (-dy, dx)]
    for metres in (allowance, allowance / 2):
        for along, across in headings:
            to = Route(x=round(x + along * metres, 2), y=None if on_line else round(y + across * metres, 2))
            end = ends_at(game, fighter, to, allowance)
            if end and not any(ground.touches(ground.body(fighter, end), ground.body(e)) for e in enemies):
                return f"to {to.x:.2f}" + ("" if on_line else f",{to.y:.2f}")
    return ""


def safe_to_leave(game: Game, fighter: Fighter) -> bool:
    """Nobody Engaged with them has the AD for an opportunity attack."""
    engaged = (game[key] for key in game.table.engaged(fighter.id))
    return not any(other.side != fighter.side and other.ready > 0 for other in engaged)
