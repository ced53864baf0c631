"""The odds of an ability or an item: each target's check to resist it, and their harm on average (A3, A4)."""

from collections import defaultdict
from fractions import Fraction
from functools import lru_cache
from itertools import accumulate
from math import prod
from typing import NamedTuple

from rules.core.ability import Ability
from rules.core.checks import Check, roll_for
from rules.core.effects import Drain, Effect, Harm, Landing, PutOn, Remove, Restore
from rules.core.events import Tone
from rules.core.fighter import Fighter
from rules.core.game import Game
from rules.core.harm import beyond_harm
from rules.core.notation import dice_in
from rules.engine import game_of
from rules.odds.checks import as_chances, tones_of
from rules.odds.data import Chance

Worlds = list[tuple[Game, Fraction]]


class TargetOdds(NamedTuple):
    resists: tuple[Chance, ...]  # Empty if they make no check.
    harm: Fraction | None  # After Armor or Protection, and however little Life is left.


@lru_cache(maxsize=256)
def _ways(amount: int | str, halved: bool) -> tuple[dict[int, int], int]:
    """How many throws give each amount, and how many throws there are."""
    dice, bonus = dice_in(amount)
    counts = [1]
    for sides in dice:
        sums = [0, *accumulate(counts)]
        size = len(counts)
        counts = [sums[min(n + 1, size)] - sums[max(0, n + 1 - sides)] for n in range(size + sides - 1)]
    ways: dict[int, int] = defaultdict(int)
    for total, count in enumerate(counts, len(dice) + bonus):
        ways[max(0, total) // (2 if halved else 1)] += count
    return ways, prod(dice)


@lru_cache(maxsize=1024)
def _mean(amount: int | str, halved: bool = False, armor: int = 0) -> Fraction:
    ways, throws = _ways(amount, halved)
    return Fraction(sum(count * max(0, total - armor) for total, count in ways.items()), throws)


def full_harm(ability: Ability) -> Fraction | None:
    """What one who neither resists nor has armor takes on average. It depends on no target."""
    means = [_mean(e.harm) for e in ability.effects if isinstance(e, Harm) and e.on == "target"]
    return sum(means, Fraction(0)) if means else None


def target_odds(game: Game, user: Fighter, ability: Ability, target: Fighter) -> TargetOdds:
    tones: dict[Tone, Fraction] = {"failure": Fraction(1)}
    resists: tuple[Chance, ...] = ()
    if ability.resist and target.active:
        check = Check(score=ability.resist.check, difficulty=ability.resist.difficulty)
        tones = tones_of(game, roll_for(game, target, check))
        resists = as_chances(tones)
    if full_harm(ability) is None:
        return TargetOdds(resists, None)
    taken = (tone for tone in tones if tone != "success" and not beyond_harm(target))
    means = (tones[tone] * _harm(game, user.id, ability, target.id, tone == "struggle") for tone in taken)
    return TargetOdds(resists, sum(means, Fraction(0)))


def _harm(game: Game, user: str, ability: Ability, target: str, halved: bool) -> Fraction:
    effects = [e for e in ability.effects if e.on == "target" and (e.halves or not halved)]
    worlds: Worlds = [(game, Fraction(1))]
    mean = Fraction(0)
    for index, effect in enumerate(effects):
        if isinstance(effect, Harm):
            for world, chance in worlds:
                armor = world.combat.armor(world, world[target]) if effect.armored else 0
                mean += chance * _mean(effect.harm, halved, armor)
        elif _bears_on_armor(effect) and any(isinstance(e, Harm) and e.armored for e in effects[index:]):
            worlds = _landed(worlds, effect, user, target, halved)
    return mean


def _bears_on_armor(effect: Effect) -> bool:
    """A condition may have a passive, and Guard gives Protection (C2)."""
    return isinstance(effect, PutOn | Remove) or (
        isinstance(effect, Drain | Restore) and effect.pool == "guard"
    )


def _landed(worlds: Worlds, effect: Effect, user: str, target: str, halved: bool) -> Worlds:
    """The tables that an effect can lead to, one for each Guard that it can leave."""
    ways, throws = _ways(effect.amount, halved)
    amounts: dict[int, int] = defaultdict(int)
    most = worlds[0][0][target].maximum("guard")
    for amount, count in ways.items():
        amounts[min(amount, most)] += count
    after: dict[int, tuple[Game, Fraction]] = {}
    for world, chance in worlds:
        for amount, count in amounts.items():
            copy = game_of(world.table.copy(), quiet=True)
            effect.land(copy, Landing("", copy[user], copy[target], amount))
            guard = copy[target].current("guard")
            after[guard] = copy, chance * count / throws + (after[guard][1] if guard in after else 0)
    return list(after.values())
