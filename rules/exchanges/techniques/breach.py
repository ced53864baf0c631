from rules.core.events import Said
from rules.core.game import Game
from rules.exchanges.exchange import Exchange, Side
from rules.exchanges.technique import Technique


class Breach(Technique):
    word, name, rule, moment = "breach", "Breach", "Q2", "declare"
    trigger = "When a Boosted melee attack that you began meets Full Guard."
    effect = "+1 to your attack total."
    bonus = 1

    def triggered(self, game: Game, exchange: Exchange, side: Side) -> bool:
        return side.stance == "attack" and exchange.defender.stance == "full-guard"

    def prompt(self, game: Game, exchange: Exchange) -> list[Said]:
        return [game[exchange.defender.fighter], " takes Full Guard. Breach for +1?"]


TECHNIQUE = Breach()
