"""The spread of a roll's total. These depend on a few small numbers, so each is worked out once."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from fractions import Fraction
from functools import lru_cache
from itertools import product
from math import prod

from msgspec.structs import replace

from rules.core.dice import add_up
from rules.core.events import Die
from rules.core.fighter import Modifier
from rules.core.house import House
from rules.exchanges.pool import rerolled_by_edge, score
from rules.odds.data import Spread

Faces = tuple[int, ...]
Pools = dict[Faces, Fraction]


def gathered(totals: Iterable[tuple[int, Fraction]]) -> Spread:
    spread: dict[int, Fraction] = defaultdict(Fraction)
    for total, chance in totals:
        spread[total] += chance
    return tuple(sorted(spread.items()))


@lru_cache(maxsize=1024)
def summed(dice: tuple[int, ...], modifiers: tuple[Modifier, ...]) -> Spread:
    """Extra dice are taken one at a time, in `add_up`'s order, so that many of them stay cheap."""
    throws = Counter(tuple(sorted(faces)) for faces in product(*(range(1, sides + 1) for sides in dice)))
    kept = {faces: Fraction(ways, prod(dice)) for faces, ways in throws.items()}
    for extra in sorted((m for m in modifiers if m.die), key=lambda m: m.die < 0):
        before, kept = kept, defaultdict(Fraction)
        for (faces, chance), face in product(before.items(), range(1, abs(extra.die) + 1)):
            shown = add_up(dice, (*faces, face), [extra])[1]
            stand = sorted(die.face for die in shown if isinstance(die, Die) and not die.discarded)
            kept[tuple(stand)] += chance / abs(extra.die)
    flat = [replace(modifier, die=0) for modifier in modifiers]
    return gathered((add_up(dice, faces, flat)[0], chance) for faces, chance in kept.items())


@lru_cache(maxsize=256)
def _thrown(house: House, dice: int) -> Pools:
    """Every pool of this size. The lowest face of each score stands for the others, and order is ignored."""
    if not dice:
        return {(): Fraction(1)}
    sides = range(house.exchange_die, 0, -1)
    lowest = {score(house, face): face for face in sides}
    pools: Pools = defaultdict(Fraction)
    for (faces, chance), face in product(_thrown(house, dice - 1).items(), sides):
        pools[tuple(sorted((*faces, lowest[score(house, face)])))] += chance / len(sides)
    return pools


def _rerolled(house: House, pools: Pools, edge: int) -> Pools:
    after: Pools = defaultdict(Fraction)
    for faces, chance in pools.items():
        places = rerolled_by_edge(house, faces, edge)
        stand = [face for place, face in enumerate(faces) if place not in places]
        for new, likely in _thrown(house, len(places)).items():
            after[tuple(sorted((*stand, *new)))] += chance * likely
    return after


@lru_cache(maxsize=1024)
def pooled(
    house: House, dice: int | Faces, rerolls: tuple[int, ...] = ()
) -> tuple[tuple[Faces, Fraction], ...]:
    """The pools that a number of dice, or faces already thrown, can become after each Edge in turn.

    There is one pool for each score.
    """
    pools = _thrown(house, dice) if isinstance(dice, int) else {dice: Fraction(1)}
    for edge in filter(None, rerolls):
        pools = _rerolled(house, pools, edge)
    scores = {faces: sum(score(house, face) for face in faces) for faces in pools}
    sample = {total: faces for faces, total in scores.items()}
    spread = gathered((scores[faces], chance) for faces, chance in pools.items())
    return tuple((sample[total], chance) for total, chance in spread)
