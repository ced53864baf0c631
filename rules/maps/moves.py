"""A move before it is made: how far a fighter may go now, and whom a route would provoke."""

from typing import NamedTuple

from rules.core.actions import offer
from rules.core.fighter import Fighter
from rules.core.game import Game
from rules.core.ground import Leg
from rules.core.movement import Move, provoked
from rules.core.steps import Choice
from rules.core.strands import answerer, open_steps


class Chance(NamedTuple):
    """A chance to move: the Move action, or the answer to a question such as Footwork's."""

    label: str
    metres: float
    words: tuple[str, ...] = ()  # What an answer says besides its route.
    ticket: int | None = None  # The question's, if it is one.
    action: str = ""  # The word of the action, if it is one.


def chance_to_move(game: Game, fighter: Fighter) -> Chance | None:
    if game.table.busy:
        asked = (step for step in open_steps(game.table.stack) if isinstance(step, Choice))
        if not (step := next((step for step in asked if answerer(step) == fighter.id), None)):
            return None
        fields = step.form(game).fields
        labels = {option.word: option.label for field in fields for option in field.open}
        for field in fields:
            words = tuple(need.words[0] for need in field.needs)
            if field.kind == "route" and all(word in labels for word in words):
                return Chance(words[0].capitalize() if words else "Move", field.metres, words, step.ticket)
        return None
    move = offer(game, fighter, game.rule_set.actions[Move.word])
    return None if move.barred else Chance(move.label, move.form.fields[0].metres, action=move.word)


def provoked_along(game: Game, mover: Fighter, legs: tuple[Leg, ...]) -> dict[str, int]:
    """Each foe who would get an opportunity attack (X14), and the leg that it would come before."""
    found: dict[str, int] = {}
    for index, leg in enumerate(legs):
        for foe in provoked(game, mover, leg.to):
            found.setdefault(foe, index)
    return found
