"""A turn, one action at a time. Each temperament is a list of habits, and the first that applies is taken.

Every habit spends something that the turn has little of, so a turn always ends.
"""

from collections.abc import Callable
from typing import Final

from rules.autopilot import holds, routes
from rules.autopilot.abilities import use_ability, worth_declaring
from rules.autopilot.doors import door_ahead, through_door
from rules.autopilot.sense import adding, boosting, open_words, reach, with_dice, worth
from rules.autopilot.turn import Aim, Turn
from rules.commands.play import Act, EndTurn
from rules.core import marks
from rules.core.attacks import arm_word
from rules.core.fighter import Fighter
from rules.core.game import Game
from rules.core.gear import fits
from rules.core.movement import bars_move, base_movement, move_left
from rules.core.scene import CLOSE, REACH, Place


def _commit(turn: Turn, action: str, words: list[str], dice: int, target: Fighter | None) -> Act | None:
    """The action with its Boost, and with every technique that helps."""
    game, me, form = turn.game, turn.me, turn.form(action, target)
    if form is None:
        return None
    # Covering Fire only slows, so it is wasted on someone who has arrived.
    wasted = "covering-fire" if target and game.close(me, target) else ""
    wanted = [word for word in open_words(form, "technique") if word != wasted]
    wanted += worth_declaring(game, me, form, target)
    if act := turn.filled(form, action, [*words, *([f"boost {dice - 1}"] if dice > 1 else []), *wanted]):
        return act
    if not form.accepts(words):
        return None
    return turn.filled(form, action, adding(form, boosting(form, words, dice - 1), wanted))


def _attack(turn: Turn, aims: list[Aim]) -> Act | None:
    for aim in aims[:2]:
        words = [f"target {aim.target.id}", arm_word(aim.arm)]
        if act := _commit(turn, "ranged" if aim.ranged else "melee", words, aim.dice, aim.target):
            return act
    return None


def break_free(turn: Turn) -> Act | None:
    """Of what would soon be a pin. A looser hold is weighed with the rest, by `wrestle`."""
    me, table = turn.me, turn.game.table
    if not table.holds or not turn.actions:
        return None
    if me.passing.restrained >= 2 and table.holders(me.id):
        return turn.act("break-free", f"target {me.id}", f"effort {holds.escape(turn.game, me)[1]}")
    for hold in table.holds:
        held = turn.game[hold.held]
        if held.side == me.side and hold.holder == me.id:
            return turn.act("release", f"target {held.id}")
        if held.side == me.side and held.passing.restrained == 3:
            return turn.act("break-free", f"target {held.id}", f"effort {min(me.current('effort'), 1)}")
    return None


def stand_up(turn: Turn) -> Act | None:
    return turn.act("stand") if turn.me.has("prone") else None


def arm(turn: Turn) -> Act | None:
    """Get a weapon in hand: one that was dropped, or the best that is stowed."""
    me = turn.me
    if turn.in_hand:
        return None
    spare = [
        carried
        for carried in me.armaments.values()
        if carried.carry in ("stowed", "dropped") and (carried.armament.melee or carried.ammo)
    ]
    for carried in sorted(spare, key=lambda c: -worth(turn.game, me, c.armament)):
        if fits(me, carried):
            if act := turn.act("wield" if carried.carry == "stowed" else "pick-up", f"with {carried.key}"):
                return act
        elif empty := next((c for c in me.wielded if c.armament.ranged), None):
            return turn.act("drop", f"with {empty.key}")
    return None


def wrestle(turn: Turn) -> Act | None:
    for plan in holds.plans(turn):
        target = turn.game.table.fighters.get(plan.words[0].removeprefix("target ")) if plan.words else None
        if act := _commit(turn, plan.action, list(plan.words), plan.dice, target):
            return act
    return None


def strike(turn: Turn) -> Act | None:
    return _attack(turn, [aim for aim in turn.aims if not aim.ranged]) if turn.gap <= REACH else None


def shoot(turn: Turn) -> Act | None:
    launchers = [carried for carried in turn.in_hand if carried.armament.ranged]
    if not launchers:
        return None
    loaded = [carried.key for carried in launchers if not (carried.load_left and with_dice(turn.game))]
    if not loaded:
        return turn.act("load", f"with {launchers[0].key}") if turn.spare > 0 else None
    return _attack(turn, [aim for aim in turn.aims if aim.arm in loaded])


def strike_unless_loading(turn: Turn) -> Act | None:
    """An archer comes to blows only when a hold or an empty quiver leaves nothing else."""
    quiver = any(carried.armament.ranged for carried in turn.in_hand)
    return strike(turn) if not quiver or turn.game.table.partners(turn.me.id) else None


def close_in(turn: Turn) -> Act | None:
    """A Sprint comes before the move that needs it, so that the whole way is one move."""
    game, me = turn.game, turn.me
    arrived = any(game.close(me, enemy) for enemy in turn.within(CLOSE))
    if arrived or bars_move(game, me) or _has_a_mark(turn, me.place):
        return None
    if ahead := door_ahead(turn):
        return through_door(turn, *ahead)
    dice, sprinted = with_dice(game), me.marked(marks.SPRINTED)
    keeps_away = me.marked(marks.used("footwork")) or turn.temperament == "archer"
    if dice and keeps_away and me.marked(marks.ACTIONS) and not sprinted:
        return None
    left = move_left(game, me)
    word, end = routes.toward(game, me, turn.enemies, left)
    if dice and turn.can_act and not sprinted and not _has_a_mark(turn, end):
        farther = routes.toward(game, me, turn.enemies, left + base_movement(game, me))[1]
        if game.ground.distance(end, farther) and (sprint := turn.act("sprint")):
            return sprint
    return turn.command("move", word) if word and turn.form("move") else None


def _has_a_mark(turn: Turn, place: Place) -> bool:
    """From there, someone is in reach whom nothing hides."""
    ground, metres = turn.game.ground, reach(turn.me)
    body = ground.body(turn.me, place)
    return any(ground.reaches(body, ground.body(enemy), metres) for enemy in turn.enemies)


def fall_back(turn: Turn) -> Act | None:
    """Step out of Close once the shooting is done, if that is free and provokes nothing."""
    game, me = turn.game, turn.me
    if turn.gap > CLOSE or not with_dice(game) or reach(me) <= REACH or me.marked(marks.WALKED):
        return None
    if bars_move(game, me) or not routes.safe_to_leave(game, me):
        return None
    word = routes.away(game, me, turn.enemies, move_left(game, me))
    return turn.command("move", word) if word and turn.form("move") else None


def second_wind(turn: Turn) -> Act | None:
    me = turn.me
    known = me.techniques.get("second-wind")
    return turn.act("second-wind") if known and known.uses and me.spent.ad_used >= 2 else None


Habit = Callable[[Turn], Act | None]
_FIRST: Final[tuple[Habit, ...]] = (break_free, stand_up, arm, use_ability, wrestle)
_IN_MELEE: Final[tuple[Habit, ...]] = (*_FIRST, strike, shoot, close_in, second_wind)
HABITS: Final[dict[str, tuple[Habit, ...]]] = {
    "brute": _IN_MELEE,
    "skirmisher": _IN_MELEE,
    "archer": (*_FIRST, shoot, strike_unless_loading, close_in, fall_back, second_wind),
    "grappler": _IN_MELEE,
}


def next_action(game: Game, fighter: Fighter) -> Act | EndTurn:
    if fighter.active and (turn := Turn(game, fighter)).enemies:
        for habit in HABITS[turn.temperament]:
            if act := habit(turn):
                return act
    return EndTurn(fighter.id, game.table.serial)
