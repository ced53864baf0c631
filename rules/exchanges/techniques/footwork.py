from typing import Final

from rules.core import marks
from rules.core.conditions import bars_reaction
from rules.core.fighter import Fighter
from rules.core.forms import Field, Need, Words
from rules.core.game import Game
from rules.core.movement import Walk, bars_move, plan, route_field
from rules.exchanges.exchange import Exchange, Side
from rules.exchanges.technique import Technique

METRES: Final = 6


def allowance(fighter: Fighter) -> float:
    """It is not Base Movement, so of the halvings only Slowed touches it."""
    return METRES / 2 if fighter.has("slowed") else METRES


class Footwork(Technique):
    word, name, rule, moment = "footwork", "Footwork", "Q3", "after"
    trigger = "After a Boosted melee Exchange that you began on your turn; once a turn."
    effect = "Move 6 m more, or 3 m if Slowed."
    by_order = False  # No order can say where to go.

    def triggered(self, game: Game, exchange: Exchange, side: Side) -> bool:
        fighter = game[side.fighter]
        began = side.stance == "attack" and exchange.own_turn and not exchange.attack.armament.ranged
        return began and not (
            fighter.marked(marks.used(self.word)) or bars_reaction(fighter) or bars_move(game, fighter)
        )

    def fields(self, game: Game, fighter: Fighter) -> list[Field]:
        return [
            route_field(game, fighter, allowance(fighter), (Need((self.word,), "That move needs Footwork."),))
        ]

    def used(self, game: Game, fighter: Fighter, side: Side, words: Words) -> None:
        fighter.mark(marks.used(self.word))
        legs = plan(game, fighter, words.route, allowance(fighter))
        game.then(Walk(fighter.id, fighter.place, legs, extra=True))


TECHNIQUE = Footwork()
