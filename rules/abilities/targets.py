"""Whom an ability can be aimed at, and whom it takes (A2)."""

from collections.abc import Iterable
from itertools import product
from math import dist
from typing import Final

from msgspec.structs import replace

from rules.core.ability import Ability, Targets
from rules.core.fighter import Fighter
from rules.core.forms import Area, Field, Option, Words
from rules.core.game import Game
from rules.core.looks import ALLY, TARGET
from rules.core.refusal import Refusal, refuse
from rules.core.scene import CLOSE, Body, Place

_NOT_ALLOWED: Final = {
    "self": "It is only for you.",
    "ally": "It is for allies.",
    "enemy": "It is for enemies.",
}


def allows(targets: Targets, user: Fighter, other: Fighter) -> bool:
    if targets.who == "self":
        return other is user
    return targets.who == "any" or (other.side == user.side) == (targets.who == "ally")


def in_turn_order(game: Game, fighters: Iterable[Fighter]) -> tuple[str, ...]:
    keys = {fighter.id for fighter in fighters}
    return tuple(key for key in dict.fromkeys((*game.table.order, *game.table.fighters)) if key in keys)


def bars_reach(game: Game, user: Fighter, to: Fighter | Place, reach: int | str | None) -> str:
    """Places count only in a fight. A range of "any" ignores walls too."""
    if isinstance(reach, str) or to is user or game.forced or not game.table.fighting:
        return ""
    ground, here, there = game.ground, _body(game, user), _body(game, to)
    metres = ground.measured(CLOSE if reach is None else reach)
    if ground.gap(here, there) > metres:
        return "Out of range."
    shown = user.side == "foes" or isinstance(to, Fighter) or ground.shows(game.table, there)
    return "" if shown and ground.reaches(here, there, metres) else "Something is in the way."


def _body(game: Game, of: Fighter | Place) -> Body:
    return game.ground.body(of) if isinstance(of, Fighter) else (of,)


def covers(game: Game, user: Fighter, targets: Targets, aim: Fighter | Place, what: Fighter | Place) -> bool:
    """Whether a burst around `aim`, or a cone towards it, reaches any part of a fighter, or a place."""
    ground, source, parts = game.ground, _body(game, aim), _body(game, what)
    metres = ground.measured(targets.cone or targets.burst)
    if targets.cone:
        start, toward = min(product(_body(game, user), source), key=lambda ends: dist(*ends))
        source, parts = (start,), tuple(part for part in parts if ground.in_cone(start, toward, part))
    elif targets.range == "any":
        return ground.gap(source, parts) <= metres
    return ground.reaches(source, parts, metres)


def in_area(game: Game, user: Fighter, targets: Targets, aim: Fighter | Place) -> list[Fighter]:
    """Everyone whom a burst around `aim`, or a cone towards it, takes. That includes the hidden."""
    table = game.table

    def taken(other: Fighter) -> bool:
        if not allows(targets, user, other) or (other is user and targets.who != "ally"):
            return False
        if not table.fighting:
            return other.side == user.side or table.phase != "outside"
        return covers(game, user, targets, aim, other)

    return [other for other in table.fighters.values() if taken(other)]


def area_of(targets: Targets) -> Area | None:
    return Area("cone" if targets.cone else "burst", targets.cone or targets.burst) if targets.area else None


def target_fields(game: Game, user: Fighter, ability: Ability) -> list[Field]:
    """The likeliest target comes first, since that is the default."""
    targets = ability.targets
    if targets.who == "self" or (targets.burst and targets.range == 0):
        return [
            Field("target", "Target", (_option(user),), style=replace(TARGET, minor=True, preset="first"))
        ]
    helps = targets.who == "ally" or (targets.who == "any" and ability.intent == "helps")
    everyone = [*game.others(user), *([] if targets.cone else [user])]
    if helps:
        everyone.sort(key=lambda one: (one.side != user.side, not _wants_help(game, one), one is not user))
    options = tuple(_option(other, _bars_aim(game, user, targets, other)) for other in everyone)
    style = ALLY if helps else TARGET
    if not targets.area:
        field = Field("target", "Target", options, empty="Nobody whom it can take is in range.", style=style)
        return [replace(field, kind="any", most=targets.count) if targets.count > 1 else field]
    reach = targets.cone or (0 if targets.range == "any" else targets.range or CLOSE)
    return [
        Field("target", "Towards" if targets.cone else "Centred on", options, style=style),
        Field("place", "Or a place", kind="place", metres=reach),
    ]


def _wants_help(game: Game, fighter: Fighter) -> bool:
    left, most = game.combat.life(fighter)
    return left < most and fighter.state not in ("stable", "detached", "dead")


def _option(fighter: Fighter, barred: str = "") -> Option:
    return Option(f"target {fighter.id}", "", barred, fighter=fighter.id)


def _bars_aim(game: Game, user: Fighter, targets: Targets, other: Fighter) -> str:
    if targets.cone:
        return ""
    if not targets.burst and not allows(targets, user, other):
        return _NOT_ALLOWED[targets.who]
    return bars_reach(game, user, other, targets.range)


def taken_by(game: Game, user: Fighter, targets: Targets, words: Words) -> tuple[str, ...]:
    """Whom the words, as read from `target_fields`, come to."""
    picked = [game[option.fighter] for option in words.picked.get("target", ())]
    if not targets.area:
        return in_turn_order(game, picked)
    if words.place is None:
        if not picked:
            raise Refusal("Say where it goes.")
        return in_turn_order(game, in_area(game, user, targets, picked[0]))
    place = game.ground.aimed_at(user, *words.place)
    if targets.burst:
        refuse(bars_reach(game, user, place, targets.range))
    return in_turn_order(game, in_area(game, user, targets, place))
