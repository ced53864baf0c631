"""The odds of a check (R1), and of an opposed one (R2)."""

from collections import defaultdict
from fractions import Fraction
from itertools import product

from rules.commands.checks import MakeCheck, Opposition
from rules.core.checks import CheckRoll, DieCheck
from rules.core.dice import OUTCOMES
from rules.core.events import Tone
from rules.core.game import Game
from rules.core.refusal import Refusal
from rules.core.table import Table
from rules.engine import game_of
from rules.exchanges.checks import PoolCheck, edge_of
from rules.exchanges.pool import total_of
from rules.odds.data import Chance, Odds, Spread, ordered
from rules.odds.spreads import gathered, pooled, summed


def check_spread(game: Game, roll: CheckRoll) -> Spread:
    if isinstance(roll, DieCheck):
        return summed(roll.base(game), tuple(roll.modifiers(game)))
    assert isinstance(roll, PoolCheck)
    weighing = roll.weighing if roll.faces else tuple(roll.modifiers(game))
    bonus = sum(modifier.bonus for modifier in weighing)
    pools = pooled(game.house, roll.faces or len(roll.dice(game)), (edge_of(weighing),))
    return gathered((max(0, total_of(game.house, faces) + bonus), chance) for faces, chance in pools)


def tones_of(game: Game, roll: CheckRoll) -> dict[Tone, Fraction]:
    tones: dict[Tone, Fraction] = defaultdict(Fraction)
    for total, chance in check_spread(game, roll):
        tones[roll.tone(game, total)] += chance
    return tones


def as_chances(tones: dict[Tone, Fraction]) -> tuple[Chance, ...]:
    return ordered({(OUTCOMES[tone].word, tone): chance for tone, chance in tones.items()})


def check_odds(game: Game, roll: CheckRoll, against: CheckRoll | None = None) -> Odds:
    if against is None:
        tones = tones_of(game, roll)
    else:
        tones = defaultdict(Fraction)
        for (mine, p), (theirs, q) in product(check_spread(game, roll), check_spread(game, against)):
            tones[Opposition.tone(mine, theirs)] += p * q
    owners = frozenset(each.fighter for each in (roll, against) if each)
    return Odds(title="Check", actor=roll.fighter, chances=as_chances(tones), owners=owners)


def foreseen(table: Table, command: MakeCheck) -> tuple[Odds, Spread] | None:
    """The odds of a check that is not made yet, and the spread of its maker's own total."""
    game = game_of(table, quiet=True)
    try:
        mine, *theirs = command.rolls(game)
    except Refusal:
        return None
    return check_odds(game, mine, *theirs), check_spread(game, mine)
