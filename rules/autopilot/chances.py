"""The odds that the autopilot goes by. They are floats of a few small numbers, so each is worked out once."""

from functools import lru_cache
from typing import Final, NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from rules.core.fighter import Modifier
from rules.core.house import House
from rules.exchanges.pool import total_of
from rules.exchanges.wounds import wounds_for
from rules.odds.spreads import pooled, summed

Totals = tuple[tuple[int, float], ...]
LONGEST: Final = 40.0  # Attacks that anyone is taken to last, at most.
_MOST_GUARD: Final = 30  # More than this is all one.


@lru_cache(maxsize=1024)
def pool_totals(house: House, dice: int, edge: int = 0) -> Totals:
    return tuple((total_of(house, faces), float(chance)) for faces, chance in pooled(house, dice, (edge,)))


@lru_cache(maxsize=1024)
def die_totals(sides: int, extra: int = 0) -> Totals:
    """`extra` is a die of advantage or, below 0, of disadvantage."""
    return tuple((total, float(chance)) for total, chance in summed((sides,), (Modifier("", die=extra),)))


def beats(sides: int, number: int) -> float:
    return min(1, max(0, sides - number) / sides)


@lru_cache(maxsize=256)
def wins_contest(dice: tuple[int, ...], lead: int) -> float:
    spread = summed(dice, ())
    return float(sum(p * q for ours, p in spread for theirs, q in spread if ours + lead > theirs))


class Result(NamedTuple):
    harm: float  # The mean, up to the Life that there is.
    hit: float
    block: float


class Strike(Struct, frozen=True):
    """An attack with Strikes."""

    die: int
    extra: int
    bonus: int
    agility: int  # The target's, as is the Armor.
    armor: int
    wear: int  # Its guard damage.
    unblocked: bool = False  # A shot at someone with no shield.


class Throw(Struct, frozen=True):
    """An attack with Exchanges."""

    house: House
    dice: int
    edge: int
    against: int  # The dice of the response.
    margin: int  # The Strike Rating, less all Protection but Guard's.
    wear: int
    opens: bool = False  # The response is a Clash that counts as 0 if it loses.


Swing = Strike | Throw


@lru_cache(maxsize=2048)
def result(swing: Swing, guard: int, life: int) -> Result:
    harm = hit = block = 0.0
    if isinstance(swing, Strike):
        for face, chance in die_totals(swing.die, swing.extra):
            total = face + swing.bonus
            if total > guard or (swing.unblocked and total > swing.agility):
                hit += chance
                harm += chance * min(life, max(0, max(1, total - guard) - swing.armor))
            elif total > swing.agility:
                block += chance
        return Result(harm, hit, block)
    house = swing.house
    margin = swing.margin - guard // house.guard_per_protection
    responses = pool_totals(house, swing.against)
    for ours, likely in pool_totals(house, swing.dice, swing.edge):
        for theirs, chance in responses:
            if ours > theirs:
                hit += likely * chance
                wounds = wounds_for(house, margin + ours - (0 if swing.opens else theirs))
                harm += likely * chance * min(life, wounds)
            elif ours:
                block += likely * chance
    return Result(harm, hit, block)


@lru_cache(maxsize=2048)
def lasts(swing: Swing, guard: int, life: int) -> float:
    """How many such attacks someone takes to fell, if each goes as it does on average."""
    attacks, left = 0.0, float(life)
    for level in range(min(guard, _MOST_GUARD), -1, -1):
        harm, hit, block = result(swing, level, life)
        wear = (hit + block) * swing.wear if level else 0
        if not wear or harm >= left * wear:
            return min(LONGEST, max(1, attacks + left / harm)) if harm else LONGEST
        attacks, left = attacks + 1 / wear, left - harm / wear
    return LONGEST


@lru_cache(maxsize=2048)
def share_out(throw: Throw, guard: int, life: int, ready: int, spare: int, attacks: int) -> tuple[float, int]:
    """The most that some attacks do towards felling someone, from 0 to 1, and the dice of the first.

    `throw` has the most dice that each side may throw, and the target has `ready` for all their responses.
    """
    best = 0.0, 0
    for dice in range(min(throw.dice, spare), 0, -1) if attacks else ():
        against = min(throw.against, ready, max(2, dice))
        done = 1 / lasts(replace(throw, dice=dice, against=against), guard, life)
        if attacks > 1 and spare > dice:
            done += share_out(throw, guard, life, ready - against, spare - dice, attacks - 1)[0]
        if done > best[0]:
            best = done, dice
    return best
