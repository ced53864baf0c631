"""Holds, Shoves and Stand Fast. Each is taken when the odds make it worth more than an attack."""

from typing import Final, NamedTuple

from msgspec.structs import replace

from rules.autopilot.blows import defences, guard_share, pace, stature, swing, usual_swing
from rules.autopilot.chances import Strike, Throw, beats, lasts, result, wins_contest
from rules.autopilot.scales import ROUNDS_AHEAD, Weighing
from rules.autopilot.sense import temperament_of, with_dice
from rules.autopilot.turn import Turn
from rules.braces.contact import STANDING_FAST
from rules.control.contest import Contest, leverage, resisting_skill
from rules.core import marks
from rules.core.attacks import arm_word
from rules.core.catalog import UNARMED
from rules.core.fighter import Fighter
from rules.core.game import Game
from rules.core.holds import bars_hold
from rules.core.house import dice_of
from rules.core.scene import CLOSE, REACH
from rules.core.table import Hold

_PINNING: Final = (0.2, 0.3, 0.6, 0)  # The share of a fighter that the next level of Restrained is worth.
_LIKING: Final = {"grappler": 1.5, "archer": 0.5}
_LONG_SHOT: Final = 0.25  # A hold that is less likely is not weighed.
_KEPT: Final = 0.5  # The share of its worth that a new hold keeps, since the held can Break free.
_SURE: Final = 0.8  # Effort is spent up to this chance.


class Plan(NamedTuple):
    gain: float  # Over the attacks that it takes the place of.
    action: str
    words: tuple[str, ...] = ()
    dice: int = 0


def contest_chance(game: Game, action: str, actor: Fighter, resister: Fighter, effort: int = 0) -> float:
    skill = max(("unarmed", "athletics"), key=actor.build.score)
    subject = actor if action == "break-free" else resister
    contest = Contest(action, actor.id, resister.id, subject.id, skill, effort)
    lead = sum(m.bonus for m in leverage(game, contest, True))
    lead -= sum(m.bonus for m in leverage(game, contest, False))
    return wins_contest(dice_of(game.house.contest_dice), lead)


def _with_holds(game: Game, holds: list[Hold]) -> Game:
    """To look things up in, and never to play."""
    return Game(replace(game.table, holds=holds), game.rule_set, game.ground, quiet=True)


def hold_worth(game: Game, holder: Fighter, held: Fighter) -> float:
    """What a hold gains its holder while it lasts: better attacks, worse ones back, and the way to a pin."""
    others = [hold for hold in game.table.holds if {hold.holder, hold.held} != {holder.id, held.id}]
    free, holding = _with_holds(game, others), _with_holds(game, [*others, Hold(holder.id, held.id)])
    ours, back = pace(holding, holder, held), usual_swing(holding, held, holder)
    guard, life = defences(game, holder)
    each = (ours - pace(free, holder, held)) * stature(game, held)
    each += (pace(free, held, holder) - 1 / lasts(back, guard, life)) * stature(game, holder)
    actions, keeps = game.combat.actions_in_turn(game), 1.0
    if "braces" in game.rule_set.names:  # A wound ends it (B6).
        harm, hit, _ = result(back, guard, life)
        keeps = (1 - min(harm, hit)) ** (actions * max(1, len(game.table.engaged(holder.id))))
    attacks = min(actions * sum(keeps**n for n in range(ROUNDS_AHEAD)), 1 / ours)
    worth = each * attacks
    if "control" in game.rule_set.names:
        level, rises = held.passing.restrained, contest_chance(holding, "escalate", holder, held)
        worth += _PINNING[level] * stature(game, held) * keeps * rises
    return worth * _LIKING.get(temperament_of(holder), 1)


class Contact:
    """What a Grapple or a Shove on one enemy would be worth, by the penalty on its roll."""

    def __init__(self, game: Game, me: Fighter, enemy: Fighter) -> None:
        self.game, self.me, self.enemy = game, me, enemy
        self.die, self.stamina = me.build.die("brace"), enemy.current("stamina")
        usual, pools, whole = usual_swing(game, me, enemy), defences(game, enemy), stature(game, enemy)
        self.guard = [-whole * guard_share(usual, *pools, -lost) for lost in (1, 2)]
        holds = game.table.holding(enemy.id) if game.table.holds else ()
        self.freed = sum(max(0, hold_worth(game, enemy, game[held])) for held in holds)
        self.danger = game.ground.danger(game.table, me, enemy)
        self.hold = None
        if self.success(0) >= _LONG_SHOT and not bars_hold(game, me, enemy):
            self.hold = None if enemy.id in game.table.holding(me.id) else hold_worth(game, me, enemy)

    def success(self, penalty: int) -> float:
        return beats(self.die, self.stamina + penalty)

    def shove(self, penalty: int = 0) -> float:
        won = self.guard[1] + self.freed
        if self.danger:
            penalty += self.danger.penalty
            won += stature(self.game, self.enemy)  # The Guide may well rule it the end of them.
        success = self.success(penalty)
        struggle = max(0, beats(self.die, self.enemy.build.strength + penalty) - success)
        return success * won + struggle * self.guard[0]

    def grapple(self, penalty: int = 0) -> float:
        if self.hold is None:
            return 0
        turned = self.freed if self.enemy.id in self.game.table.holders(self.me.id) else 0
        return self.success(penalty) * (self.guard[0] + self.hold + turned)

    def best(self, penalty: int) -> float:
        return max(self.shove(penalty), self.grapple(penalty))


def _take_hold(turn: Turn, contact: Contact) -> Plan:
    game, me, enemy = turn.game, turn.me, contact.enemy
    words, dice = (f"target {enemy.id}",), min(turn.spare, turn.most_dice(ranged=False), 3)
    reaching = swing(game, me, enemy, UNARMED, dice)
    if isinstance(reaching, Throw):
        reaching = replace(reaching, against=min(reaching.against, enemy.ready, dice))
    _, hit, block = result(reaching, *defences(game, enemy))
    # With Exchanges only a tie gets through at the penalty, and that is about half of the blocks.
    worth = hit * contact.best(0) + block * contact.best(2) / (2 if with_dice(game) else 1)
    return Plan(worth - turn.forgone(dice), "take-hold", words, dice)


def _stand_fast(turn: Turn) -> Plan:
    """Guard that was lost comes back for good, and what is over the maximum for one round."""
    game, me, enemy = turn.game, turn.me, turn.enemies[0]
    usual, (guard, life) = usual_swing(game, enemy, me), defences(game, me)
    lost, rolled = me.spent.guard, (me.build.die("brace") + 1) // 2
    kept, raised = min(rolled, lost), min(rolled, lost + me.build.strength)
    attacks = len(game.table.engaged(me.id)) * game.combat.actions_in_turn(game)
    spared = attacks * (1 / lasts(usual, guard + kept, life) - 1 / lasts(usual, guard + raised, life))
    worth = stature(game, me) * (guard_share(usual, guard, life, kept) + spared)
    return Plan(worth + Weighing(game).pool(me, "stamina", -1) - turn.forgone(), "stand-fast")


def _outflank(turn: Turn) -> list[Plan]:
    """A Struggle is counted as foiled, since that costs the foe only a point."""
    game, me = turn.game, turn.me
    aim = next((aim for aim in turn.aims if not aim.ranged), None)
    if aim is None or not isinstance(aim.swing, Strike) or not me.current("awareness"):
        return []
    enemy, better = aim.target, replace(aim.swing, bonus=aim.swing.bonus + me.build.agility)
    chance = beats(me.build.die("maneuver"), enemy.current("awareness"))
    worth = chance * stature(game, enemy) / lasts(better, *aim.defences)
    worth -= (1 - chance) * pace(game, enemy, me) * stature(game, me)
    return [Plan(worth - turn.forgone(), "outflank", (f"target {enemy.id}", arm_word(aim.arm)))]


def _with_braces(turn: Turn) -> list[Plan]:
    game, me, plans = turn.game, turn.me, []
    table = game.table
    if me.spent.guard > 0 and table.engaged(me.id) and me.current("stamina") and not me.has(STANDING_FAST):
        plans.append(_stand_fast(turn))
    partners = table.partners(me.id)
    for enemy in turn.within(CLOSE):
        if enemy.id in partners:
            contact, words = Contact(game, me, enemy), (f"target {enemy.id}",)
            if enemy.id in table.holders(me.id):
                plans.append(Plan(contact.grapple() - turn.forgone(), "grapple", words))
            if enemy.id in table.holders(me.id) or contact.danger:
                plans.append(Plan(contact.shove() - turn.forgone(), "shove", words))
        elif me.free_hands and (
            not with_dice(game) or table.holding(enemy.id) or game.ground.danger(table, me, enemy)
        ):
            plans.append(_take_hold(turn, Contact(game, me, enemy)))
    return plans


def _with_control(turn: Turn) -> list[Plan]:
    game, me, plans = turn.game, turn.me, []
    for held in (game[key] for key in game.table.holding(me.id)):
        words = (f"target {held.id}",)
        if not me.marked(marks.ESCALATED):
            step = _PINNING[held.passing.restrained] * stature(game, held) * _LIKING.get(turn.temperament, 1)
            worth = contest_chance(game, "escalate", me, held) * step
            plans.append(Plan(worth - turn.forgone(), "escalate", words))
        if not me.marked(marks.HURT):
            worth = -contest_chance(game, "pressure", me, held) * Weighing(game).harm(held, 1)
            plans.append(Plan(worth - turn.forgone(), "pressure", words))
    # With Exchanges a hold seldom lasts a round, and only those who are built for it gain by one.
    if game.table.holding(me.id) or (with_dice(game) and turn.temperament != "grappler"):
        return plans
    for enemy in turn.within(REACH if me.wields("snare") else CLOSE):
        if not bars_hold(game, me, enemy) and (chance := contest_chance(game, "restrain", me, enemy)) > 0.5:
            worth = chance * hold_worth(game, me, enemy) * _KEPT
            plans.append(Plan(worth - turn.forgone(), "restrain", (f"target {enemy.id}",)))
    return plans


def escape(game: Game, me: Fighter) -> tuple[float, int]:
    """The chance to Break free, and the Effort that is worth spending on it."""
    holders = (game[key] for key in game.table.holders(me.id))
    resister = max(holders, key=lambda holder: holder.build.score(resisting_skill(holder)))
    most = min(me.current("effort"), max(1, me.passing.restrained))
    for effort in range(most + 1):
        if (chance := contest_chance(game, "break-free", me, resister, effort)) >= _SURE:
            break
    return chance, effort


def _break_free(turn: Turn) -> Plan:
    game, me = turn.game, turn.me
    chance, effort = escape(game, me)
    worth = chance * sum(hold_worth(game, game[key], me) for key in game.table.holders(me.id))
    return Plan(worth - turn.forgone(), "break-free", (f"target {me.id}", f"effort {effort}"))


def plans(turn: Turn) -> list[Plan]:
    """Those that pay, the best first."""
    names, found = turn.game.rule_set.names, []
    if not turn.can_act or turn.gap > REACH:
        return []
    if "braces" in names:
        found += _with_braces(turn)
    if "outflank" in turn.game.rule_set.actions:
        found += _outflank(turn)
    if "control" in names:
        found += _with_control(turn)
        if turn.me.passing.restrained and turn.game.table.holders(turn.me.id):
            found.append(_break_free(turn))
    return sorted((plan for plan in found if plan.gain > 0), reverse=True)
