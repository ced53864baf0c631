"""Using abilities and items, by what their effects say that they are worth."""

from collections.abc import Iterator
from typing import Final, NamedTuple

from msgspec.structs import replace

from rules.abilities.actions import PRICES, ability_word, is_used
from rules.abilities.stored import ability_of
from rules.abilities.targets import allows, bars_reach, in_area
from rules.autopilot import routes
from rules.autopilot.scales import Weighing
from rules.autopilot.sense import open_options
from rules.autopilot.turn import A_DIE, Turn
from rules.commands.play import Act
from rules.core import custom, marks
from rules.core.ability import Ability
from rules.core.actions import bars_price, find_action, real_price
from rules.core.fighter import Fighter
from rules.core.forms import Form
from rules.core.game import Game
from rules.core.movement import bars_move, move_left

_A_USE: Final = 0.25  # What it is worth to keep one.
_AN_ITEM: Final = 0.6  # No Rest brings it back.
_FOR_A_WALK: Final = 1.5  # The least that is worth going to someone for.


class Aimed(NamedTuple):
    worth: float
    words: tuple[str, ...]


def worth_using(game: Game, user: Fighter, ability: Ability, targets: list[Fighter]) -> bool:
    scales = Weighing(game, ability.roll)
    net = scales.on_user(user, ability) - (0 if ability.uses == "unlimited" else _A_USE)
    return net + sum(scales.on_target(user, ability, one) for one in targets) > 0


def worth_declaring(game: Game, user: Fighter, form: Form, other: Fighter | None) -> list[str]:
    """The words of the abilities on offer that are worth declaring with a roll against `other`."""
    words = []
    for option in open_options(form, "use"):
        ability = ability_of(user.techniques[option.value].technique)
        target = user if ability.targets.who == "self" else other
        taken = [target] if target and allows(ability.targets, user, target) else []
        if worth_using(game, user, ability, taken):
            words.append(option.word)
    return words


def _known(game: Game, me: Fighter) -> Iterator[tuple[str, Ability, float]]:
    """Each ability and item that could be used: its action's word, and what it is worth to keep."""
    for known in custom.customs(game, me):
        if (known.uses or known.technique.unlimited) and is_used(known):
            keeping = 0 if known.technique.unlimited else _A_USE
            yield ability_word(known.technique.slug), ability_of(known.technique), keeping
    for owned in me.items.values():
        if owned.item.ability.effects:
            yield f"item-{owned.item.slug}", owned.item.ability, 0 if owned.item.kept else _AN_ITEM


def _picks(turn: Turn, ability: Ability, gains: dict[str, float]) -> Aimed:
    game, targets = turn.game, ability.targets
    near = (key for key, gain in gains.items() if gain > 0)
    reached = [key for key in near if not bars_reach(game, turn.me, game[key], targets.range)]
    picked = sorted(reached, key=lambda key: -gains[key])[: targets.count]
    return Aimed(sum(gains[key] for key in picked), tuple(f"target {key}" for key in picked))


def _areas(turn: Turn, ability: Ability, gains: dict[str, float]) -> Iterator[Aimed]:
    """Towards or around each fighter. One with few Uses is kept for a crowd, while there is one to be had."""
    game, me, targets = turn.game, turn.me, ability.targets
    wanted = [game[key] for key, gain in gains.items() if gain > 0]
    crowd = 2 if len(wanted) > 1 and ability.uses != "unlimited" and ability.intent == "harms" else 1
    if targets.cone:
        aims = [one for one in wanted if one is not me]
    elif targets.range == 0:
        aims = [me]
    else:
        aims = [one for one in wanted if not bars_reach(game, me, one, targets.range)]
    for aim in {aim.place: aim for aim in aims}.values():
        taken = [gains.get(one.id, 0) for one in in_area(game, me, targets, aim)]
        if sum(gain > 0 for gain in taken) >= crowd:
            yield Aimed(sum(taken), (f"target {aim.id}",))


def _walk_to_help(
    turn: Turn, word: str, ability: Ability, gains: dict[str, float], least: float
) -> Act | None:
    """Go to the ally who needs it most, if one move is enough and leaves it worth the while."""
    game, me = turn.game, turn.me
    ally = game[max(gains, key=gains.__getitem__)]
    if ally.side != me.side or gains[ally.id] < least + _FOR_A_WALK or me.marked(marks.WALKED):
        return None
    if not bars_reach(game, me, ally, ability.targets.range) or bars_move(game, me):
        return None
    action = find_action(game, me, word)
    if action is None or action.bar(game, me):
        return None
    way, end = routes.toward(game, me, [ally], move_left(game, me))
    there = replace(me, passing=replace(me.passing, x=end[0], y=end[1]))
    arrives = way and not bars_reach(game, there, ally, ability.targets.range)
    return turn.act("move", way) if arrives else None


def _allowed(turn: Turn, ability: Ability) -> list[Fighter]:
    me, who = turn.me, ability.targets.who
    if who == "self":
        return [me]
    allies = (
        [] if who == "enemy" else [one for one in turn.game.table.fighters.values() if one.side == me.side]
    )
    return allies if who == "ally" else allies + turn.enemies


def _aimed(turn: Turn, ability: Ability, gains: dict[str, float]) -> list[Aimed]:
    if ability.targets.area:
        return list(_areas(turn, ability, gains))
    if ability.targets.who == "self":
        return [Aimed(gains[turn.me.id], ())]
    return [aim for aim in (_picks(turn, ability, gains),) if aim.words]


def use_ability(turn: Turn) -> Act | None:
    """The ability or item that gains most over the attacks that it would take the place of."""
    game, me = turn.game, turn.me
    if not (me.items or custom.customs(game, me)):
        return None
    scales, found, walk = Weighing(game), [], None
    for word, ability, keeping in _known(game, me):
        price = real_price(game, me, PRICES[ability.action])
        # What takes no Major Action is used once a turn, so that a turn always ends.
        if bars_price(game, me, price) or (me.marked(marks.used(word)) and not (price and price.major)):
            continue
        gains = {one.id: scales.on_target(me, ability, one) for one in _allowed(turn, ability)}
        net = scales.on_user(me, ability) - keeping
        if net + sum(gain for gain in gains.values() if gain > 0) <= (price.ad * A_DIE if price else 0):
            continue
        net -= turn.forgone(price.ad, price.major) if price else 0
        found += [(net + aim.worth, word, aim.words) for aim in _aimed(turn, ability, gains)]
        if gains and ability.intent == "helps" and not ability.targets.area:
            walk = walk or _walk_to_help(turn, word, ability, gains, -net)
    for gain, word, words in sorted(found, reverse=True):
        if gain > 0 and (act := turn.act(word, *words)):
            return act
    return walk
