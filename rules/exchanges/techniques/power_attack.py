from rules.core.catalog import Armament
from rules.exchanges.exchange import Stance
from rules.exchanges.technique import Technique


class PowerAttack(Technique):
    word, name, rule, moment = "power-attack", "Power Attack", "Q8", "commit"
    trigger = "With a Boosted melee attack or Clash whose Damage Vital is Strength."
    effect = "+2 Strike Rating on a win."
    strike_rating = 2

    def commits_with(self, stance: Stance, armament: Armament | None, harms: bool) -> bool:
        return harms and armament is not None and armament.melee and armament.vital == "strength"


TECHNIQUE = PowerAttack()
