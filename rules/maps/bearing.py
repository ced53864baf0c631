"""How one fighter stands to another, for someone who is choosing a target."""

from math import inf
from typing import NamedTuple

from rules.core.fighter import Fighter
from rules.core.game import Game
from rules.core.ground import Danger, Ground
from rules.core.scene import band
from rules.strikes.strike import ranged_penalty


class Bearing(NamedTuple):
    metres: float
    band: str
    in_sight: bool
    penalty: int  # On a shot, where the rule set has one.
    danger: Danger | None  # What a Shove would put them in.


def bearing(game: Game, fighter: Fighter, target: Fighter, known: Ground) -> Bearing:
    """Danger is read from the `known` ground, so that it tells nothing of what fog hides."""
    metres, names = game.distance(fighter, target), game.rule_set.names
    shoots = "strikes" in names and any(carried.armament.ranged for carried in fighter.wielded)
    shoves = "braces" in names and game.close(fighter, target)
    return Bearing(
        metres,
        band(metres),
        game.reaches(fighter, target, inf),
        ranged_penalty(metres) if shoots else 0,
        known.danger(game.table, fighter, target) if shoves else None,
    )
