"""The odds of an Exchange, from any point in it."""

from collections import defaultdict
from fractions import Fraction
from itertools import product

from msgspec.structs import replace

from rules.core.events import Tone
from rules.core.game import Game
from rules.core.harm import beyond_harm
from rules.exchanges.exchange import Exchange, Side
from rules.exchanges.moments import ExchangeChoice
from rules.exchanges.outcome import total, verdict, wound_margin_of
from rules.exchanges.rolling import Edge, OfferReroll, PoolRoll, Reroll, Throw, weighed
from rules.exchanges.techniques import TECHNIQUES
from rules.exchanges.wounds import wounds_for
from rules.odds.data import Expected, Odds, Spread, ordered
from rules.odds.spreads import gathered, pooled

Point = PoolRoll | ExchangeChoice


def side_spread(game: Game, point: Point, fighter: str, reroll: bool = True) -> Spread:
    """One side's final total. It reads nothing of the other side."""
    side = point.exchange.side(fighter)
    dice = side.faces or len(Throw(fighter, point.exchange).dice(game))
    if not dice:
        return ((0, Fraction(1)),)
    if not side.faces:
        side = weighed(game, side)
    attacking = side.stance == "attack"
    edge_done = isinstance(point, Reroll | OfferReroll) or (
        isinstance(point, Edge) and attacking and point.fighter != fighter
    )
    edge = 0 if edge_done else sum(modifier.edge for modifier in side.edges)
    pools = pooled(game.house, dice, (edge, int(reroll and attacking and may_reroll(side))))
    return gathered((total(game, replace(side, faces=faces)), chance) for faces, chance in pools)


def may_reroll(side: Side) -> bool:
    return any(TECHNIQUES[word].rerolls_miss for word in side.techniques)


def exchange_odds(game: Game, point: Point, reroll: bool) -> Odds:
    exchange = point.exchange
    attacker, defender = exchange.attacker.fighter, exchange.defender.fighter
    attacking, defending = side_spread(game, point, attacker, reroll), side_spread(game, point, defender)
    if not exchange.defender.faces and not Throw(defender, exchange).dice(game):
        exchange = exchange.having(Side(defender, "no-response"))
    chances: dict[tuple[str, Tone], Fraction] = defaultdict(Fraction)
    wounds: dict[str, Fraction] = defaultdict(Fraction)
    for (ours, likely), (theirs, chance) in product(attacking, defending):
        both = likely * chance
        result, blow = verdict(game, exchange, ours, theirs)
        chances[result.word, result.tone] += both
        if blow and not beyond_harm(game[blow.attack.target]):
            wounds[blow.attack.target] += both * wounds_for(game.house, wound_margin_of(game, *blow))
    return Odds(
        title="Exchange",
        actor=attacker,
        chances=ordered(chances),
        expected=tuple(Expected("Wounds", key, wounds[key]) for key in sorted(wounds, key=defender.__ne__)),
        owners=frozenset((attacker, defender, *wounds)),
    )


def response_in_words(game: Game, exchange: Exchange) -> str:
    side = exchange.defender
    if side.stance == "no-response":
        return "no response"
    known = game[side.fighter].techniques
    extras = [f"Boost {side.boost}"] if side.boost else []
    extras += [known[word].technique.name for word in side.techniques]
    return side.stance.replace("-", " ").title() + (f" with {' and '.join(extras)}" if extras else "")
