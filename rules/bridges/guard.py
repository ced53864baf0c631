"""Guard in an Exchange (C2, C3).

C1, C4 and C5 need no code here: they are how Exchanges answers the moments that core defines.
"""

from rules.core.attacks import Block, dodge
from rules.core.fighter import Fighter
from rules.core.game import Game
from rules.core.harm import batter
from rules.core.looks import Term
from rules.core.module import Attack, Module


class GuardInExchanges(Module):
    name = "guard-in-exchanges"
    terms = (
        Term(
            "Guard",
            "C2",
            "Every {house.guard_per_protection} add 1 Protection. Hits and blocks wear it down.",
        ),
    )

    def protection(self, game: Game, fighter: Fighter) -> int:
        return fighter.current("guard") // game.house.guard_per_protection

    def on_exchange_won(self, game: Game, attack: Attack) -> None:
        batter(game, attack, "C3")

    def on_exchange_defended(self, game: Game, attack: Attack, blocked: bool) -> None:
        if blocked:
            game.then(Block(attack.target, attack))
        else:
            dodge(game, attack)
