"""A turn, one action at a time. Each temperament is a list of habits, and the first that applies is taken.

Every habit spends something that the turn has little of, so a turn always ends.
"""

from collections.abc import Callable
from typing import Final

from rules.autopilot import routes
from rules.autopilot.sense import (
    adding,
    best_arms,
    boosting,
    enemies_of,
    helpful_customs,
    open_words,
    reach,
    reserve,
    temperament_of,
    with_dice,
    worth,
)
from rules.commands.play import Act, EndTurn
from rules.core import custom, marks
from rules.core.actions import actions_left, offer
from rules.core.attacks import arms_of, reach_of
from rules.core.fighter import Fighter
from rules.core.forms import Form
from rules.core.game import Game
from rules.core.gear import fits
from rules.core.movement import bars_move, base_movement, move_left
from rules.core.scene import CLOSE, REACH, Place

GOOD_POOL: Final = 3  # Dice that are worth throwing at someone who can respond.


class Turn:
    """What the habits share while one action is picked."""

    def __init__(self, game: Game, fighter: Fighter) -> None:
        self.game = game
        self.me = fighter
        self.temperament = temperament_of(fighter)
        self.enemies = enemies_of(game, fighter)
        self.gap = game.distance(fighter, self.enemies[0]) if self.enemies else 0
        self.actions = actions_left(game, fighter)
        # With Strikes nothing costs AD.
        self.spare = fighter.ready - reserve(game, fighter, self.temperament) if with_dice(game) else 1
        self.can_act = self.actions > 0 and self.spare > 0

    def form(self, word: str) -> Form | None:
        """The action's form, if it is legal now."""
        action = self.game.rule_set.actions.get(word)
        offered = action and offer(self.game, self.me, action)
        return offered.form if offered and not offered.barred else None

    def command(self, word: str, *words: str) -> Act:
        return Act(self.me.id, word, words, turn=self.game.table.serial)

    def act(self, word: str, *words: str) -> Act | None:
        form = self.form(word)
        if form is None or not form.accepts(words):
            return None
        return self.command(word, *adding(form, list(words), helpful_customs(self.me, form)))

    def within(self, metres: float) -> list[Fighter]:
        return [enemy for enemy in self.enemies if self.game.distance(self.me, enemy) <= metres]

    def attack(self, word: str, targets: list[Fighter]) -> Act | None:
        """The first target who can be reached, with the best armament that reaches them."""
        form = self.form(word) if targets and self.can_act else None
        if form is None:
            return None
        best = best_arms(self.game, self.me, form, word == "ranged")
        for target in targets:
            for arm in best:
                if form.accepts(words := [f"target {target.id}", arm]):
                    return self.command(word, *self._committed(form, words, target))
        return None

    def _committed(self, form: Form, words: list[str], target: Fighter) -> list[str]:
        if with_dice(self.game):
            share = -(-self.spare // self.actions)
            dice = min(self.spare, max(share, GOOD_POOL if target.ready else 2))
            words = boosting(form, words, min(dice, len(open_words(form, "boost"))) - 1)
            # Covering Fire only slows, so it is wasted on someone who has arrived.
            wasted = "covering-fire" if self.game.close(self.me, target) else ""
            words = adding(form, words, (word for word in open_words(form, "technique") if word != wasted))
        return adding(form, words, helpful_customs(self.me, form))


def break_free(turn: Turn) -> Act | None:
    me, table = turn.me, turn.game.table
    if not table.holds or not turn.actions:
        return None
    level = me.passing.restrained
    if level >= 2 or (level and turn.temperament in ("archer", "skirmisher")):
        return turn.act("break-free", f"target {me.id}", f"effort {min(me.current('effort'), level - 1)}")
    for ally in (turn.game[hold.held] for hold in table.holds):
        if ally.side == me.side and ally.passing.restrained == 3:
            return turn.act("break-free", f"target {ally.id}", f"effort {min(me.current('effort'), 1)}")
    if table.holders(me.id) and not level and turn.temperament == "archer":
        return turn.act("shove", f"target {table.holders(me.id)[0]}")
    return None


def stand_up(turn: Turn) -> Act | None:
    return turn.act("stand") if turn.me.has("prone") else None


def arm(turn: Turn) -> Act | None:
    """Get a weapon in hand: one that was dropped, or the best that is stowed."""
    me = turn.me
    if any(c.armament.melee or (c.armament.ranged and c.ammo) for c in me.wielded):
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


def use_custom(turn: Turn) -> Act | None:
    """A custom technique that heals its user or harms a Close enemy. Unlimited ones are left to people."""
    me = turn.me
    for known in custom.customs(turn.game, me):
        technique, word = known.technique, f"use {known.technique.slug}"
        if technique.roll or technique.unlimited or not known.uses or not technique.pool:
            continue
        pool, act = technique.pool, None
        left, most = turn.game.combat.life(me) if pool == "life" else (me.current(pool), me.maximum(pool))
        if 0 < technique.amount <= most - left:
            act = turn.act("use", word, *([f"target {me.id}"] if technique.on_target else []))
        elif technique.amount < 0 and technique.on_target and turn.gap <= CLOSE:
            act = turn.act("use", word, f"target {turn.enemies[0].id}")
        if act:
            return act
    return None


def work_hold(turn: Turn) -> Act | None:
    holding = turn.game.table.holding(turn.me.id)
    if not holding or not turn.can_act:
        return None
    held = turn.game[holding[0]]
    if held.side == turn.me.side:
        return turn.act("release", f"target {held.id}")
    rising = held.passing.restrained < 3 and not turn.me.marked(marks.ESCALATED)
    act = None
    if rising or not turn.me.marked(marks.HURT):
        act = turn.act("escalate" if rising else "pressure", f"target {held.id}")
    return act or turn.attack("melee", [held])


def shove_into_danger(turn: Turn) -> Act | None:
    game, me = turn.game, turn.me
    if turn.gap > CLOSE or not turn.can_act or "braces" not in game.rule_set.names:
        return None
    for enemy in turn.within(CLOSE):
        danger = game.ground.danger(game.table, me, enemy)
        if danger and me.build.die("brace") - danger.penalty > enemy.current("stamina") + 1:
            return turn.act("shove", f"target {enemy.id}") or turn.attack("take-hold", [enemy])
    return None


def seize(turn: Turn) -> Act | None:
    game, me = turn.game, turn.me
    if not turn.can_act or game.table.holding(me.id):
        return None
    sized = "braces" in game.rule_set.names
    near = [e for e in turn.within(REACH if me.wields("snare") else CLOSE) if not sized or e.size <= me.size]
    near.sort(key=lambda enemy: -enemy.passing.restrained)
    if not near:
        return None
    if "control" in game.rule_set.names:
        return turn.act("restrain", f"target {near[0].id}")
    # Without Control a hold only helps the attacks that follow, so it must be likely.
    likely = [enemy for enemy in near if enemy.current("guard") <= me.build.die("attack") // 2]
    return turn.attack("take-hold", [enemy for enemy in likely if game.combat.life(enemy)[0] > 3])


def stand_fast(turn: Turn) -> Act | None:
    me = turn.me
    if me.spent.guard < 3 or turn.gap > CLOSE or not turn.can_act or me.current("stamina") <= 2:
        return None
    if with_dice(turn.game):
        wise = turn.actions == 1 and me.spent.guard >= 4
    else:
        wise = me.current("guard") < min(turn.enemies[0].current("guard"), me.build.die("brace") // 2)
    return turn.act("stand-fast") if wise else None


def strike(turn: Turn) -> Act | None:
    if not turn.can_act:
        return None
    metres = max(map(reach_of, arms_of(turn.me, ranged=False).values()))
    return turn.attack("melee", turn.within(metres)) if turn.gap <= metres else None


def shoot(turn: Turn) -> Act | None:
    """Never into a hold with an ally while there is another mark."""
    game, me = turn.game, turn.me
    launchers = [carried for carried in me.wielded if carried.armament.ranged and carried.ammo]
    if not launchers:
        return None
    if with_dice(game) and all(carried.load_left for carried in launchers):
        return turn.act("load", f"with {launchers[0].key}") if turn.spare > 0 else None
    targets = turn.within(reach(me))
    targets.sort(key=lambda enemy: bool(game.table.partners(enemy.id)))
    return turn.attack("ranged", targets)


def strike_unless_loading(turn: Turn) -> Act | None:
    """An archer comes to blows only when a hold or an empty quiver leaves nothing else."""
    quiver = any(carried.armament.ranged and carried.ammo for carried in turn.me.wielded)
    return strike(turn) if not quiver or turn.game.table.partners(turn.me.id) else None


def close_in(turn: Turn) -> Act | None:
    """A Sprint comes before the move that needs it, so that the whole way is one move."""
    game, me = turn.game, turn.me
    if turn.gap <= CLOSE or bars_move(game, me) or _has_a_mark(turn, me.place):
        return None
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
    return any(
        ground.distance(place, enemy.place) <= metres and not ground.blocks_shot(place, enemy.place)
        for enemy in turn.enemies
    )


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
_FIRST: Final[tuple[Habit, ...]] = (break_free, stand_up, arm, use_custom)
HABITS: Final[dict[str, tuple[Habit, ...]]] = {
    "brute": (*_FIRST, shove_into_danger, work_hold, stand_fast, strike, shoot, close_in, second_wind),
    "skirmisher": (*_FIRST, work_hold, strike, shoot, close_in, second_wind),
    "archer": (*_FIRST, work_hold, shoot, strike_unless_loading, close_in, fall_back, second_wind),
    "grappler": (*_FIRST, shove_into_danger, work_hold, seize, strike, shoot, close_in, second_wind),
}


def next_action(game: Game, fighter: Fighter) -> Act | EndTurn:
    if fighter.active and (turn := Turn(game, fighter)).enemies:
        for habit in HABITS[turn.temperament]:
            if act := habit(turn):
                return act
    return EndTurn(fighter.id, game.table.serial)
