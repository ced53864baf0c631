"""Looking ahead: give a command on a copy of the table, and follow it as far as its dice.

A command is an `Act`, or an `Answer` to the open choice. With none, it is the roll that is waiting.
"""

from math import prod
from typing import Final

from msgspec.structs import replace

from rules.braces.breaking import PickWay, Wrench
from rules.braces.shove import SetPenalty
from rules.braces.survive import Survive
from rules.commands.play import Act, Answer
from rules.commands.rolls import FreeRollStep
from rules.control.contest import ContestRoll
from rules.core.attacks import Block
from rules.core.checks import CheckRoll
from rules.core.custom import Declare
from rules.core.dice import Summed
from rules.core.forms import PASS, Form
from rules.core.game import Game
from rules.core.module import Attack
from rules.core.orders import order_of
from rules.core.refusal import Refusal
from rules.core.steps import Choice, Step
from rules.core.table import Table
from rules.engine import game_of
from rules.exchanges.declaring import LastWord, Respond
from rules.exchanges.outcome import STOPPED
from rules.exchanges.rolling import OfferReroll, PoolRoll, Reroll
from rules.exchanges.wounds import Batch, Continuation, Refresh
from rules.odds.checks import check_odds, check_spread
from rules.odds.data import Odds, Spread
from rules.odds.exchange import exchange_odds, may_reroll, response_in_words, side_spread
from rules.odds.rolls import continuation_odds, refresh_odds, spread_of, summed_odds, title_of
from rules.odds.spreads import summed
from rules.strikes.strike import BLOCK, EvadeRoll, Strike

# The choices that can stand between a command and its dice.
_ON_THE_WAY: Final = (Respond, LastWord, Declare, SetPenalty, PickWay)
_USUAL_BOOST: Final = "boost 1"
_FEW_THROWS: Final = 400  # A free roll can be 40d100, so only a small one gets a spread.

Next = Act | Answer | None


def odds(table: Table, command: Next = None) -> Odds | None:
    """None if the command is refused or leads to no dice. It is only for those who may know its `owners`."""
    try:
        return _odds(_after(table, command), command)
    except Refusal:
        return None


def own_spread(table: Table, fighter: str, command: Next = None) -> Spread | None:
    """The fighter's own total. Nobody else's numbers, techniques or standing orders bear on it."""
    try:
        return _own_spread(_after(table, command), fighter, command)
    except Refusal:
        return None


def _odds(game: Game, command: Next) -> Odds | None:
    assumed = []
    guessing = isinstance(command, Act) or (command is not None and "opportunity" in command.words)
    while isinstance(step := _top(game), _ON_THE_WAY):
        form = step.form(game)
        words = _assume(game, step, form)
        assumed += _in_words(step, form, words)
        game.table.stack.pop()
        step.chosen(game, form.read(words))
        game.run()
    if isinstance(step, PoolRoll | OfferReroll):
        exchange = step.exchange
        reroll = _rerolls(game, step, command)
        if guessing:
            assumed.insert(0, response_in_words(game, exchange))
        if reroll and may_reroll(exchange.attacker) and not isinstance(step, Reroll | OfferReroll):
            assumed.append("a Miss is rerolled")
        found = exchange_odds(game, step, reroll)
        blocked = exchange.defender.stance == "full-guard" and found.chance(STOPPED.word) > 0
        return _with(found, assumed, _if_blocked(game, exchange.attack) if blocked else None)
    if isinstance(step, CheckRoll):
        return None if step.check.opposed else check_odds(game, step)
    if isinstance(step, Continuation):
        return continuation_odds(game, step)
    if isinstance(step, Refresh):
        return refresh_odds(game, step)
    if isinstance(step, Summed) and title_of(step):
        found = summed_odds(game, step)
        strike = step.strike if isinstance(step, EvadeRoll) else step
        if isinstance(strike, Strike) and found.chance(BLOCK.word):
            return _with(found, assumed, _if_blocked(game, strike.attack))
        return _with(found, assumed, None)
    return None


def _own_spread(game: Game, fighter: str, command: Next) -> Spread | None:
    while True:
        step = _top(game)
        if isinstance(step, PoolRoll | OfferReroll | Respond | LastWord):
            rolls = fighter in step.involves() and step.exchange.side(fighter).stance != "no-response"
            return side_spread(game, step, fighter, _rerolls(game, step, command)) if rolls else None
        if isinstance(step, ContestRoll) and fighter == step.contest.resister:
            return spread_of(game, ContestRoll(fighter, step.contest))
        if isinstance(step, EvadeRoll) and fighter == step.strike.fighter:
            return spread_of(game, step.strike)
        if isinstance(step, CheckRoll):
            return check_spread(game, step) if step.fighter == fighter else None
        if isinstance(step, Summed):
            return spread_of(game, step) if step.fighter == fighter else None
        if isinstance(step, FreeRollStep) and not step.terms and prod(step.sides) <= _FEW_THROWS:
            return summed(step.sides, tuple(step.modifiers(game))) if step.fighter == fighter else None
        if not isinstance(step, _ON_THE_WAY):
            return None
        game.table.stack.pop()
        if step.fighter == fighter:
            form = step.form(game)
            step.chosen(game, form.read(_assume(game, step, form)))
        game.run()


def _after(table: Table, command: Next) -> Game:
    """A patient game, which stops at every question. What waits beneath the open one is left out."""
    game = game_of(table.copy(), patient=True, quiet=True)
    stack = game.table.stack
    if isinstance(command, Act):
        command.run(game)
        stack.clear()
        game.run()
        return game
    del stack[:-1]
    if command is None:
        stack[:] = [step for step in stack if not isinstance(step, Choice)]
    elif stack and isinstance(stack[-1], OfferReroll):
        stack[-1].form(game).read(command.words)  # It is not answered, as keeping the dice ends the Exchange.
    else:
        command.run(game)
        game.run()
    return game


def _top(game: Game) -> Step | None:
    """Harm that a custom technique deals on the way is taken to leave everyone standing."""
    stack = game.table.stack
    while len(stack) > 1 and isinstance(stack[-1], Batch | Continuation | Survive):
        stack.pop()
        game.run()
    return stack[-1] if stack else None


def _assume(game: Game, step: Choice, form: Form) -> list[str]:
    """Standing orders; without any, the plain defence with one Boost, and otherwise the default."""
    words = step.standing(game, form)
    if words is None and isinstance(step, Respond):
        words = [form.fields[0].options[0].word]
        return [*words, _USUAL_BOOST] if form.accepts([*words, _USUAL_BOOST]) else words
    return words or []


def _in_words(step: Choice, form: Form, words: list[str]) -> list[str]:
    if isinstance(step, Respond):
        return []
    said = form.read(words)
    options = [option for field in form.fields for option in field.open]
    if isinstance(step, SetPenalty):
        return [f"a terrain penalty of {said.number('penalty')}"]
    if isinstance(step, PickWay):
        return []
    return [o.label if o.word in said else f"no {o.label}" for o in options if o.word != PASS]


def _rerolls(game: Game, step: PoolRoll | OfferReroll | Respond | LastWord, command: Next) -> bool:
    if isinstance(step, OfferReroll):
        return command is not None and "reroll" in command.words
    return isinstance(step, Reroll) or order_of(game[step.exchange.attacker.fighter], "reroll") != "never"


def _if_blocked(game: Game, attack: Attack) -> Odds | None:
    if attack.take_hold or "braces" not in game.rule_set.names:
        return None
    if {"breaking", "hook"}.isdisjoint(attack.armament.traits):
        return None
    blocking = replace(game.table, stack=[Block(attack.target, attack)])
    found = odds(blocking, Answer(attack.target))
    return found if found and found.roll is Wrench else None


def _with(found: Odds, assumed: list[str], if_blocked: Odds | None) -> Odds:
    return replace(found, assumed=tuple(assumed), if_blocked=if_blocked)
