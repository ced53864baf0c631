"""What an attack between two fighters is worth, in points of the target's full Life."""

from functools import lru_cache
from typing import Final

from rules.autopilot.chances import Strike, Swing, Throw, lasts
from rules.autopilot.sense import in_hand, with_dice
from rules.core.attacks import bars_armament, sways
from rules.core.catalog import UNARMED, Armament
from rules.core.fighter import Fighter
from rules.core.game import Game
from rules.core.module import Attack
from rules.core.orders import order_of
from rules.core.passives import with_passives
from rules.exchanges.wounds import strike_rating
from rules.strikes.strike import ranged_penalty

USUAL_POOL: Final = 3


def stature(game: Game, fighter: Fighter) -> float:
    """What felling someone is worth. It falls slower than their Life, so the hurt come first."""
    left, most = game.combat.life(fighter)
    return (left + most) / 2


def defences(game: Game, fighter: Fighter) -> tuple[int, int]:
    """Guard, where there is any, and Life."""
    guard = fighter.current("guard") if "guard" in game.rule_set.pools else 0
    return guard, max(1, game.combat.life(fighter)[0])


def response_dice(target: Fighter, ranged: bool) -> int:
    """The most that they would respond with, given the AD."""
    stance = order_of(target, "ranged-response" if ranged else "melee-response")
    skill = target.build.evasion if ranged else target.build.melee
    if stance == "ask":
        return 1 + skill
    return 0 if stance == "no-response" else 1 + min(skill, int(order_of(target, "boost")))


def swing(game: Game, attacker: Fighter, target: Fighter, armament: Armament, dice: int = 0) -> Swing:
    """With Exchanges it has so many `dice` and meets their best response, or else is a usual one."""
    strike = edge = advantage = 0
    if game.table.holds or target.conditions:
        for sway in sways(game, Attack(attacker.id, target.id, armament)):
            strike, edge, advantage = strike + sway.strike, edge + sway.edge, advantage + sway.advantage
    build, ranged, wear = attacker.build, armament.ranged, armament.guard_damage
    if not with_dice(game):
        strike -= ranged_penalty(game.distance(attacker, target)) if ranged else 0
        extra, unblocked = advantage * build.die("brace"), ranged and not target.wields("shield")
        armor = game.combat.armor(game, target)
        return Strike(build.die("attack"), extra, strike, target.build.agility, armor, wear, unblocked)
    against = response_dice(target, ranged)
    if not dice:
        skill = build.ranged if ranged else build.melee
        dice, against = min(USUAL_POOL, 1 + skill, game.combat.life(attacker)[0]), min(2, against)
    margin = strike_rating(attacker, armament) - with_passives(game.table.rules, target, "protection")
    return Throw(game.house, dice, edge + advantage, against, margin, wear)


def usual_swing(game: Game, attacker: Fighter, target: Fighter) -> Swing:
    """With the best of what they could use."""
    for carried in in_hand(game, attacker):
        if not game.table.holds or not bars_armament(game, attacker, carried.armament, carried.key):
            return swing(game, attacker, target, carried.armament)
    return swing(game, attacker, target, UNARMED)


def pace(game: Game, attacker: Fighter, target: Fighter) -> float:
    """The share of the way to felling the target that one usual attack goes."""
    return 1 / lasts(usual_swing(game, attacker, target), *defences(game, target))


def guard_worth(game: Game, attacker: Fighter, target: Fighter, change: int) -> float:
    """The good that a change of Guard does the target, against this attacker."""
    return stature(game, target) * guard_share(
        usual_swing(game, attacker, target), *defences(game, target), change
    )


@lru_cache(maxsize=2048)
def guard_share(usual: Swing, guard: int, life: int, change: int) -> float:
    before, after = lasts(usual, guard, life), lasts(usual, max(0, guard + change), life)
    return (after - before) / max(before, after)
