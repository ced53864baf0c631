from rules.core.actions import bars_price, bars_rules, pay
from rules.core.conditions import bars_reaction
from rules.core.fighter import Carried, Fighter
from rules.core.forms import Words
from rules.core.game import Game
from rules.core.module import Price
from rules.exchanges.exchange import Exchange, Side
from rules.exchanges.loading import LOAD, bars_loading, next_price, take_step
from rules.exchanges.technique import Technique


def _price(game: Game, fighter: Fighter, carried: Carried) -> Price:
    major, ad = next_price(carried)
    return game.combat.price(fighter, Price(major, max(0, ad - 1)))


class Quickload(Technique):
    word, name, rule, moment = "quickload", "Quickload", "Q5", "after"
    trigger = "Right after a Boosted shot or Clash with a loading armament."
    effect = "Take its first loading step now, for 1 AD less."

    def triggered(self, game: Game, exchange: Exchange, side: Side) -> bool:
        fighter = game[side.fighter]
        carried = fighter.armaments.get(side.attack.key) if side.attack else None
        if carried is None or bars_loading(carried) or carried.load_left != len(carried.armament.loading):
            return False
        price = _price(game, fighter, carried)
        if carried.load_left == 1 and not price.major:
            legal = not bars_reaction(fighter)
        else:
            legal = game.acting(fighter) and not bars_rules(game, fighter, LOAD)
        return legal and not bars_price(game, fighter, price)

    def used(self, game: Game, fighter: Fighter, side: Side, words: Words) -> None:
        carried = fighter.armaments[side.attack.key if side.attack else ""]
        pay(fighter, _price(game, fighter, carried))
        take_step(game, fighter, carried)


TECHNIQUE = Quickload()
