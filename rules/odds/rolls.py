"""The odds of a roll that makes one total: each total is put to the real step, on a copy of the table."""

from collections import defaultdict
from collections.abc import Iterator
from fractions import Fraction
from itertools import product
from math import comb

from msgspec.structs import replace

from rules.braces.bolster import BolsterRoll
from rules.braces.contact import StandFastRoll
from rules.braces.survive import Survive
from rules.control.contest import ContestRoll
from rules.core.attacks import strays
from rules.core.dice import Summed
from rules.core.events import Outcome, Tone
from rules.core.fighter import Fighter
from rules.core.game import Game
from rules.core.steps import Roll
from rules.engine import game_of
from rules.exchanges.pool import score
from rules.exchanges.wounds import Continuation, Refresh
from rules.odds.data import Expected, Odds, Spread, ordered
from rules.odds.spreads import gathered, pooled, summed
from rules.strikes.strike import EvadeRoll, Strike

# The rolls that have odds, by their tag.
TITLES = {
    "strike": "Attack",
    "evade": "Attack",
    "outflank": "Outflank",
    "bolster-stand-fast": "Bolster",
    "grapple": "Grapple",
    "shove": "Shove",
    "stand-fast": "Stand Fast",
    "wrench": "Break or disarm",
    "general": "Roll",
    "survive": "Survive",
    "bolster-roll": "Bolster",
    "return": "Return",
    "contest": "Contest",
    "continuation": "Continuation Check",
    "refresh": "Impaired Refresh",
}
STRAYS = Outcome("Strays", "failure")


def title_of(roll: Roll) -> str:
    return TITLES.get(str(roll.__struct_config__.tag), "")


def spread_of(game: Game, roll: Summed) -> Spread:
    return summed(roll.base(game), tuple(roll.modifiers(game)))


def _outcome(game: Game) -> Outcome | None:
    return next((part for event in game.events for part in event.parts if isinstance(part, Outcome)), None)


def _trials(game: Game) -> Iterator[Game]:
    """Copies of a game, each good until the next. Only the fighters whom one changed are copied again."""
    bare, spares = replace(game.table, fighters={}), dict[str, Fighter]()
    while True:
        table = bare.copy()
        for key, fighter in game.table.fighters.items():
            table.fighters[key] = spares[key] if spares.get(key) == fighter else fighter.copy()
        spares = table.fighters
        yield game_of(table)


def summed_odds(game: Game, roll: Summed) -> Odds:
    if isinstance(roll, ContestRoll):
        return _contest_odds(game, roll)
    chances: dict[tuple[str, Tone], Fraction] = defaultdict(Fraction)
    means: dict[tuple[str, str], Fraction] = defaultdict(Fraction)
    owners, spread = roll.involves(), spread_of(game, roll)
    if isinstance(roll, EvadeRoll):
        roll = roll.strike
        spread = gathered((a - max(0, b), p * q) for (a, p), (b, q) in product(spread_of(game, roll), spread))
    for (total, chance), after in zip(spread, _trials(game), strict=False):
        roll.totalled(after, total, [])
        outcome = _outcome(after)
        if isinstance(roll, Strike) and not roll.attack.take_hold:
            struck = strays(game, roll.attack, total)
            outcome, target = (STRAYS, struck) if struck else (outcome, roll.attack.target)
            owners.add(target)
            lost = game[target].current("life") - after[target].current("life")
            means["Life lost", target] += chance * lost
        elif isinstance(roll, StandFastRoll | BolsterRoll):
            key = roll.target if isinstance(roll, BolsterRoll) else roll.fighter
            gained = after[key].current("guard") - game[key].current("guard")
            means["Guard gained", key] += chance * gained
        if outcome:
            chances[outcome.word, outcome.tone] += chance
    return Odds(
        title=title_of(roll),
        actor=roll.fighter,
        roll=type(roll),
        chances=ordered(chances),
        expected=tuple(Expected(label, fighter, mean) for (label, fighter), mean in means.items()),
        owners=frozenset(owners),
        follows=isinstance(roll, Survive),
    )


def _contest_odds(game: Game, roll: ContestRoll) -> Odds:
    """Only the margin matters, so each margin is tried once."""
    contest = roll.contest
    actor = spread_of(game, roll) if roll.acting else ((contest.total, Fraction(1)),)
    resister = spread_of(game, ContestRoll(contest.resister, contest))
    chances: dict[tuple[str, Tone], Fraction] = defaultdict(Fraction)
    margins = gathered((a - b, p * q) for (a, p), (b, q) in product(actor, resister))
    for (margin, chance), after in zip(margins, _trials(game), strict=False):
        ContestRoll(contest.resister, replace(contest, total=margin)).totalled(after, 0, [])
        if outcome := _outcome(after):
            chances[outcome.word, outcome.tone] += chance
    owners = frozenset((contest.actor, contest.resister))
    return Odds(title=title_of(roll), actor=contest.actor, chances=ordered(chances), owners=owners)


def continuation_odds(game: Game, roll: Continuation) -> Odds:
    chances: dict[tuple[str, Tone], Fraction] = defaultdict(Fraction)
    for (faces, chance), after in zip(pooled(game.house, len(roll.dice(game))), _trials(game), strict=False):
        roll.rolled(after, faces)
        if outcome := _outcome(after):
            chances[outcome.word, outcome.tone] += chance
    owners = frozenset((roll.fighter,))
    return Odds(
        title=title_of(roll), actor=roll.fighter, chances=ordered(chances), owners=owners, follows=True
    )


def refresh_odds(game: Game, roll: Refresh) -> Odds:
    """Each die returns or not by itself, so only their number matters."""
    dice = len(roll.dice(game))
    sides = game.house.exchange_die
    returns = Fraction(sum(score(game.house, face + 1) > 0 for face in range(sides)), sides)
    chances: dict[tuple[str, Tone], Fraction] = defaultdict(Fraction)
    ends: dict[int, tuple[str, Tone]] = {0: ("None return", "failure"), dice: ("All return", "success")}
    for count in range(dice + 1):
        chance = comb(dice, count) * returns**count * (1 - returns) ** (dice - count)
        chances[ends.get(count, ("Some return", "struggle"))] += chance
    return Odds(
        title=title_of(roll),
        actor=roll.fighter,
        chances=ordered(chances),
        expected=(Expected("dice Ready again", roll.fighter, dice * returns),),
        owners=frozenset((roll.fighter,)),
    )
