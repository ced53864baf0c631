"""The actions that every rule set has."""

from rules.core.actions import Action, targets
from rules.core.attacks import Melee, Ranged
from rules.core.doors import WorkDoor
from rules.core.fighter import Fighter
from rules.core.forms import Field, Words
from rules.core.game import Game
from rules.core.gear import Drop, Mend, PickUp, Stow, Wield
from rules.core.grants import FREE_ACTION
from rules.core.holds import end_holds
from rules.core.limits import SCORES
from rules.core.looks import Look, Term
from rules.core.module import Module
from rules.core.movement import Move, Stand


class Release(Action):
    word, label, rule, group = "release", "Release", "B6", "hold"
    look = Look("Let go of someone you hold.", icon="hand", seldom=True)
    timing = "any time"
    base_price = None

    def concerns(self, game: Game, fighter: Fighter) -> bool:
        return bool(game.table.holding(fighter.id))

    def fields(self, game: Game, fighter: Fighter) -> list[Field]:
        held = [game[other] for other in game.table.holding(fighter.id)]
        return [targets(held, lambda _: "", "You hold nobody.")]

    def perform(self, game: Game, fighter: Fighter, words: Words) -> None:
        end_holds(game, "B6", holder=fighter.id, held=words.target)


class Common(Module):
    name = "table"
    scores = SCORES
    terms = (
        Term("Close and Engaged", "T6", "Close is within 2 m. Two who fight there are Engaged.", place=2),
        Term("Rest", "T9", "An hour between fights. It heals a little, and returns what you spent.", place=2),
    )
    grants = (FREE_ACTION,)
    actions = (
        *(Melee(), Ranged(), Move(), WorkDoor(), Stand(), Release()),
        *(Wield(), Stow(), PickUp(), Drop(), Mend()),
    )
