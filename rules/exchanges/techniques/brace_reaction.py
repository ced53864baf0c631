from typing import Final

from rules.core.actions import bars_price, pay
from rules.core.conditions import bars_reaction
from rules.core.fighter import Fighter
from rules.core.game import Game
from rules.core.module import Price
from rules.exchanges.technique import Technique

PRICE: Final = Price(major=False, ad=2)


class BraceReaction(Technique):
    word, name, rule, moment = "brace-reaction", "Brace (reaction)", "Q7", "wounds"
    trigger = "When Physical Wounds are about to land on you."
    effect = "Pay 2 AD to take 1 Wound fewer."

    def cost(self, game: Game, fighter: Fighter) -> str:
        return f"{game.combat.price(fighter, PRICE).ad} AD"

    def bars_soak(self, game: Game, fighter: Fighter, mental: bool) -> str:
        if mental:
            return "It is only for Physical harm."
        return bars_reaction(fighter) or bars_price(game, fighter, game.combat.price(fighter, PRICE))

    def soak(self, game: Game, fighter: Fighter) -> int:
        pay(fighter, game.combat.price(fighter, PRICE))
        return 1


TECHNIQUE = BraceReaction()
