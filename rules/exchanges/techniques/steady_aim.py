from rules.core import marks
from rules.core.catalog import Armament
from rules.core.fighter import Fighter
from rules.core.forms import Words
from rules.core.game import Game
from rules.exchanges.exchange import Side, Stance
from rules.exchanges.technique import Technique


class SteadyAim(Technique):
    word, name, rule, moment = "steady-aim", "Steady Aim", "Q4", "commit"
    trigger = "With a Boosted shot on your turn, if you have not moved."
    effect = "You may reroll one Miss, and cannot move this turn."
    rerolls_miss = True

    def commits_with(self, stance: Stance, armament: Armament | None, harms: bool) -> bool:
        return stance == "attack" and armament is not None and armament.ranged

    def bars_commit(self, game: Game, fighter: Fighter) -> str:
        if not game.acting(fighter):
            return "It is only for your own turn."
        return "You have moved this turn." if fighter.marked(marks.WALKED) else ""

    def used(self, game: Game, fighter: Fighter, side: Side, words: Words) -> None:
        fighter.mark(marks.used(self.word))
        fighter.passing.marks.pop(marks.DISPLACED, None)

    def holds_good(self, game: Game, fighter: Fighter) -> bool:
        return not fighter.marked(marks.DISPLACED)

    def bars_move(self, fighter: Fighter) -> str:
        return "Steady Aim keeps you still this turn." if fighter.marked(marks.used(self.word)) else ""


TECHNIQUE = SteadyAim()
