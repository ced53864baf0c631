from rules.core import marks
from rules.core.catalog import Armament
from rules.core.fighter import Fighter
from rules.core.game import Game
from rules.exchanges.exchange import Stance
from rules.exchanges.technique import Technique


class CoveringFire(Technique):
    word, name, rule, moment = "covering-fire", "Covering Fire", "Q6", "commit"
    trigger = "With a Boosted shot or ranged Clash."
    effect = "On a win, the target’s next turn has half its Base Movement."

    def commits_with(self, stance: Stance, armament: Armament | None, harms: bool) -> bool:
        return armament is not None and armament.ranged

    def won(self, game: Game, target: Fighter) -> None:
        if target.active:
            target.passing.next_turn[marks.COVERED] = 1
            game.say(self.rule, target, " will have half Base Movement on their next turn.")


TECHNIQUE = CoveringFire()
