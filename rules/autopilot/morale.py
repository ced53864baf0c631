"""A foe that breaks gets away, or gives up (F3)."""

from rules.autopilot import routes
from rules.autopilot.turn import Turn
from rules.commands.forces import Flee, Surrender
from rules.commands.play import Act, EndTurn
from rules.core import marks
from rules.core.fighter import Fighter
from rules.core.movement import bars_move, base_movement, move_left
from rules.core.scene import CLOSE
from rules.core.table import Table


def broken(table: Table, fighter: Fighter) -> bool:
    """Half of their side is out of the fight. Those who have fled count."""
    if not (fighter.breaks and fighter.from_bestiary):
        return False
    standing = [other.active for other in table.fighters.values() if other.side == fighter.side]
    standing += [False for other in table.departed if other.side == fighter.side]
    return 2 * sum(standing) <= len(standing)


def get_away(turn: Turn) -> Act | EndTurn | Flee | Surrender:
    """It runs before it is gone, so those whom it leaves behind get their chance."""
    game, me, table = turn.game, turn.me, turn.game.table
    wait, give_up = EndTurn(me.id, table.serial), Surrender((me.id,))
    if table.holders(me.id) or not base_movement(game, me):
        return give_up
    if (held := table.holding(me.id)) and (release := turn.act("release", f"target {held[0]}")):
        return release
    if me.has("prone"):
        return turn.act("stand") or wait
    if bars_move(game, me):
        return give_up
    if me.marked(marks.WALKED) and turn.gap > CLOSE:
        return Flee((me.id,))
    if not turn.form("move"):
        return wait
    if word := routes.away(game, me, turn.enemies, move_left(game, me)):
        wary = not me.marked(marks.DISENGAGED) and not routes.safe_to_leave(game, me)
        return (turn.act("disengage") if wary else None) or turn.command("move", word)
    if turn.gap > CLOSE:  # It is at the edge of the map.
        return Flee((me.id,))
    return wait if me.marked(marks.WALKED) else give_up
