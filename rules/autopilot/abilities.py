"""Using abilities and items, by what their effects say that they are worth."""

from collections.abc import Iterator
from typing import Final, NamedTuple

from rules.abilities.actions import Usable
from rules.abilities.stored import ability_of
from rules.abilities.targets import allows, bars_reach, in_area
from rules.autopilot import routes
from rules.autopilot.scales import Weighing
from rules.autopilot.sense import open_options
from rules.autopilot.turn import Turn
from rules.commands.play import Act
from rules.core import custom, marks
from rules.core.ability import Ability
from rules.core.actions import bars_price, offer, real_price
from rules.core.fighter import Fighter
from rules.core.forms import Form
from rules.core.game import Game
from rules.core.movement import bars_move, move_left
from rules.items.actions import UseItem

_A_USE: Final = 0.25  # What it is worth to keep one.
_AN_ITEM: Final = 0.6  # No Rest brings it back.
_FOR_A_WALK: Final = 1.5  # The least that is worth going to someone for.


class Aimed(NamedTuple):
    worth: float
    words: tuple[str, ...]


def _net(scales: Weighing, user: Fighter, ability: Ability) -> float:
    """What it comes to before any target."""
    return scales.on_user(user, ability) - (0 if ability.uses == "unlimited" else _A_USE)


def worth_using(game: Game, user: Fighter, ability: Ability, targets: list[Fighter]) -> bool:
    scales = Weighing(game, ability.roll)
    return _net(scales, user, ability) + sum(scales.on_target(user, ability, one) for one in targets) > 0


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


def _usable(turn: Turn) -> Iterator[Usable]:
    """What takes no Major Action is used once a turn, so that a turn always ends."""
    game, me = turn.game, turn.me
    if not me.items and not custom.customs(game, me):
        return
    for module in game.modules:
        for action in module.own_actions(game, me):
            if isinstance(action, Usable) and action.ability.effects:
                price = real_price(game, me, action.base_price)
                again = me.marked(marks.used(action.word)) and not (price and price.major)
                if not (again or bars_price(game, me, price) or action.bar(game, me)):
                    yield action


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


def _walk_to_help(turn: Turn, ability: Ability, gains: dict[str, float], least: float) -> Act | None:
    """Go to the ally who needs it most, if one move is enough and leaves it worth the while."""
    game, me = turn.game, turn.me
    ally = game[max(gains, key=gains.__getitem__)]
    if ally.side != me.side or gains[ally.id] < least + _FOR_A_WALK or me.marked(marks.WALKED):
        return None
    if not bars_reach(game, me, ally, ability.targets.range) or bars_move(game, me):
        return None
    word, end = routes.toward(game, me, [ally], move_left(game, me))
    arrives = word and game.ground.distance(end, ally.place) <= max(2, int(ability.targets.range or 0))
    return turn.act("move", word) if arrives else None


def use_ability(turn: Turn) -> Act | None:
    """The ability or item that gains most over the attacks that it would take the place of."""
    game, me = turn.game, turn.me
    scales, found = Weighing(game), []
    walk = None
    for action in _usable(turn):
        ability, price = action.ability, real_price(game, me, action.base_price)
        net = _net(scales, me, ability) - (turn.forgone(price.ad, price.major) if price else 0)
        if isinstance(action, UseItem):
            net += _A_USE - (0 if action.item.kept else _AN_ITEM)
        allowed = (one for one in (me, *game.others(me)) if allows(ability.targets, me, one))
        gains = {one.id: scales.on_target(me, ability, one) for one in allowed}
        if ability.targets.area:
            aims = list(_areas(turn, ability, gains))
        elif ability.targets.who == "self":
            aims = [Aimed(gains[me.id], ())]
        else:
            aims = [aim for aim in (_picks(turn, ability, gains),) if aim.words]
            if gains and ability.intent == "helps":
                walk = walk or _walk_to_help(turn, ability, gains, -net)
        found += [(net + aim.worth, action, aim.words) for aim in aims if net + aim.worth > 0]
    for _, action, words in sorted(found, key=lambda each: -each[0]):
        offered = offer(game, me, action)
        if not offered.barred and offered.form.accepts(words):
            return turn.command(action.word, *words)
    return walk
