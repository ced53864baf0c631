from rules.core.catalog import Armament
from rules.exchanges.exchange import Stance
from rules.exchanges.technique import Technique


class Parry(Technique):
    word, name, rule, moment = "parry", "Parry", "Q1", "commit"
    trigger = "With a Boosted Full Guard."
    effect = "+1 to your Full Guard total."
    bonus = 1

    def commits_with(self, stance: Stance, armament: Armament | None, harms: bool) -> bool:
        return stance == "full-guard"


TECHNIQUE = Parry()
