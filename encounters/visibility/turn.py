"""A fighter's turn and surroundings, for someone who plays them."""

from collections.abc import Iterable, Iterator
from typing import get_args

from msgspec import Struct
from msgspec.structs import replace

from encounters.visibility.forms import SeenOffer
from encounters.visibility.table import SeenTable
from rules.core import actions
from rules.core.fighter import Fighter
from rules.core.forms import Form
from rules.core.game import Game
from rules.core.looks import Look
from rules.core.movement import retreat


class Allowance(Struct, frozen=True):
    """What is left of a turn."""

    left: tuple[str, ...] = ()
    spent: bool = False  # No further action can be paid for, so ending the turn comes next.


class SeenAction(Struct, frozen=True):
    offer: SeenOffer
    look: Look
    useful: bool  # It is legal, and not only against allies or the fallen.
    waivable: bool  # It is barred, but the Guide could push it through.


class Bearing(Struct, frozen=True):
    """How a fighter who is in sight stands to the one who chooses."""

    ally: bool
    active: bool
    condition: str
    engaged: bool
    metres: float | None  # Outside a fight there are no distances.


def allowance_of(game: Game, fighter: Fighter) -> Allowance:
    return Allowance(game.combat.allowances(game, fighter), actions.spent(game, fighter))


def _threatens(game: Game, fighter: Fighter, form: Form) -> bool:
    aims = (game[option.fighter] for field in form.fields for option in field.open if option.fighter)
    return any(aim.side != fighter.side and aim.active for aim in aims)


def seen_actions(
    game: Game, fighter: Fighter, offers: Iterable[SeenOffer], *, guide: bool
) -> Iterator[SeenAction]:
    groups = get_args(actions.Group)
    waived = Game(game.table, game.rule_set, game.ground)
    waived.forced = guide and game.table.fighting and not game.table.busy
    for offer in sorted(offers, key=lambda offer: groups.index(offer.group)):
        action = actions.find_action(game, fighter, offer.word)
        if action is None or action.look.unlisted:
            continue
        look = action.look if offer.barred else action.look_now(game, fighter, offer.form)
        useful = not offer.barred and (not look.hostile or _threatens(game, fighter, offer.form))
        waivable = bool(waived.forced and offer.barred and not actions.form_of(waived, fighter, action)[0])
        yield SeenAction(offer, look, useful, waivable)


def bearings_from(game: Game, seen: SeenTable, fighter: Fighter, form: Form) -> dict[str, Bearing]:
    engaged = game.table.engaged(fighter.id)
    named = {option.fighter for field in form.fields for option in field.options}
    return {
        key: Bearing(
            other.side == fighter.side,
            other.state == "active",
            other.condition,
            key in engaged,
            game.distance(fighter, game[key]) if game.table.fighting else None,
        )
        for key in named
        if (other := seen.fighters.get(key))
    }


def with_retreats(game: Game, seen: SeenTable, fighter: Fighter, form: Form) -> Form:
    """It is worked out from those in sight, so that its direction gives no hidden foe away."""
    fields = []
    for field in form.fields:
        option = retreat(game, fighter, field, (game[key] for key in seen.fighters))
        fields.append(replace(field, options=(*field.options, option)) if option else field)
    return replace(form, fields=tuple(fields))
