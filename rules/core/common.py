"""The actions that every rule set has."""

from collections.abc import Iterable

from rules.core import custom
from rules.core.actions import Action, targets
from rules.core.attacks import Melee, Ranged
from rules.core.catalog import ATTRIBUTES
from rules.core.fighter import Fighter, Known
from rules.core.forms import Field, Need, Option, Words
from rules.core.game import Game
from rules.core.gear import Drop, Mend, PickUp, Stow, Wield
from rules.core.grants import FREE_ACTION
from rules.core.holds import end_holds
from rules.core.looks import CUSTOM_TECHNIQUE, TARGET, Look, Term
from rules.core.module import Module
from rules.core.movement import Move, Stand
from rules.core.orders import Order


class Release(Action):
    word, label, rule, group = "release", "Release", "B6", "hold"
    look = Look("Let go of someone you hold.", seldom=True)
    timing = "any time"
    base_price = None

    def concerns(self, game: Game, fighter: Fighter) -> bool:
        return bool(game.table.holding(fighter.id))

    def fields(self, game: Game, fighter: Fighter) -> list[Field]:
        held = [game[other] for other in game.table.holding(fighter.id)]
        return [targets(held, lambda _: "", "You hold nobody.")]

    def perform(self, game: Game, fighter: Fighter, words: Words) -> None:
        end_holds(game, "B6", holder=fighter.id, held=words.target)


class UseTechnique(Action):
    """A custom technique that goes with no roll. T10 gives it no action cost and no moment to wait for."""

    word, label, rule = "use", "Use a technique", "T10"
    look = Look("Use one of your campaign’s own techniques.")
    prominence = "seldom"
    timing = "any time"
    base_price = None

    def usable(self, game: Game, fighter: Fighter) -> Iterable[Known]:
        return [known for known in custom.customs(game, fighter) if not known.technique.roll]

    def concerns(self, game: Game, fighter: Fighter) -> bool:
        return bool(self.usable(game, fighter))

    def fields(self, game: Game, fighter: Fighter) -> list[Field]:
        usable = self.usable(game, fighter)
        options = tuple(custom.option(game, fighter, known) for known in usable)
        fields = [
            Field(
                "use", "Technique", options, empty="You have no technique to use now.", style=CUSTOM_TECHNIQUE
            )
        ]
        if aimed := tuple(f"use {k.technique.slug}" for k in usable if k.technique.on_target):
            needs = (Need(aimed, "That technique takes no target."),)
            everyone = [*game.others(fighter), fighter]
            aims = tuple(
                Option(f"target {other.id}", "", needs=needs, fighter=other.id) for other in everyone
            )
            fields.append(Field("target", "Target", aims, style=TARGET))
        return fields

    def perform(self, game: Game, fighter: Fighter, words: Words) -> None:
        custom.use(game, fighter, fighter.techniques[words.value("use")], words.target)


class Common(Module):
    name = "table"
    scores = ATTRIBUTES
    terms = (
        Term("Close and Engaged", "T6", "Close is within 2 m. Two who fight there are Engaged.", place=2),
        Term("Rest", "T9", "An hour between fights. It heals a little, and returns what you spent.", place=2),
    )
    grants = (FREE_ACTION,)
    actions = (
        *(Melee(), Ranged(), Move(), Stand(), Release()),
        *(Wield(), Stow(), PickUp(), Drop(), Mend(), UseTechnique()),
    )

    def orders(self, game: Game, fighter: Fighter) -> Iterable[Order]:
        for known in custom.customs(game, fighter):
            if known.technique.roll:
                yield Order(f"use {known.technique.slug}", known.technique.name, "T10")
