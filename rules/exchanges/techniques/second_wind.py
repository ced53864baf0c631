from rules.core import marks
from rules.core.actions import SMALL, Action
from rules.core.custom import bars_use, spend_use
from rules.core.fighter import Fighter
from rules.core.forms import Words
from rules.core.game import Game
from rules.core.looks import Look
from rules.exchanges.technique import Technique


class CatchWind(Action):
    word, label, rule, group = "second-wind", "Second Wind", "Q9", "defend"
    look = Look("Pay 1 AD and a proactive Athletics use: up to 2 Used AD become Ready.", icon="wind")
    source = "second-wind"
    base_price = SMALL
    also_costs = "1 Use"
    skill = "athletics"

    def concerns(self, game: Game, fighter: Fighter) -> bool:
        return self.word in fighter.techniques

    def bar(self, game: Game, fighter: Fighter) -> str:
        if self.word not in fighter.techniques:
            return "You do not know Second Wind."
        if fighter.marked(marks.used(self.word)):
            return "It is once a turn."
        return bars_use(fighter, fighter.techniques[self.word]) or (
            "" if fighter.spent.ad_used else "No AD is Used."
        )

    def perform(self, game: Game, fighter: Fighter, words: Words) -> None:
        fighter.mark(marks.used(self.word))
        spend_use(
            game,
            fighter,
            fighter.techniques[self.word],
            "Q9",
            f", and {fighter.regain('ad', 2)} AD become Ready.",
        )


class SecondWind(Technique):
    word, name, rule, moment = "second-wind", "Second Wind", "Q9", "action"
    trigger = "On your turn, with at least 1 Used AD; once a turn."
    effect = CatchWind.look.gist
    action = CatchWind()


TECHNIQUE = SecondWind()
