"""What each thing that an effect can do is worth (`rules.core.worth`), and so what an ability is worth."""

from functools import lru_cache
from typing import Final

from msgspec.structs import replace

from rules.autopilot.blows import defences, guard_worth, stature, swing
from rules.autopilot.chances import Throw, die_totals, lasts, pool_totals
from rules.autopilot.sense import enemies_of, in_hand, reach, with_dice
from rules.core import pools
from rules.core.ability import Ability, Passive, Resist
from rules.core.attacks import bars_range
from rules.core.catalog import UNARMED
from rules.core.checks import Check, CheckRoll, DieCheck
from rules.core.conditions import condition_for
from rules.core.fighter import ACTION_DICE, Fighter, Modifier
from rules.core.game import Game
from rules.core.notation import dice_in
from rules.core.passives import immune
from rules.core.scene import REACH
from rules.exchanges.checks import edge_of

ROUNDS_AHEAD: Final = 3  # How long anything that lasts is counted for.
_FRIENDLY_FIRE: Final = 2  # Ill done to an ally counts so many times over.
_SAVED: Final = 0.6  # Of their full Life, to stop someone dying.
_POINT: Final = {"ad": 0.4, "stamina": 0.2}  # Of a pool. Any other's is `_MINOR`.
_MINOR: Final = 0.1
_BONUS, _EDGE, _ARMOR = 0.7, 0.45, 0.8
# A round of each of T8's conditions, with Strikes and with Exchanges.
_A_ROUND_OF: Final = {
    "slowed": (-0.1, -1.0),
    "encumbered": (-0.1, -0.1),
    "impaired-refresh": (0.0, -1.0),
    "prone": (-0.9, -0.7),
    "no-reactions": (-0.1, -0.2),
}


@lru_cache(maxsize=512)
def mean(amount: int | str) -> float:
    dice, bonus = dice_in(amount)
    return max(0, sum(sides + 1 for sides in dice) / 2 + bonus)


def unresisted(game: Game, target: Fighter, resist: Resist) -> tuple[float, float]:
    """The chances of a Failure and of a Struggle (A3)."""
    check = Check(score=resist.check, difficulty=resist.difficulty)
    roll = DieCheck(target.id, check) if check.score in ACTION_DICE else game.combat.check(target, check)
    assert isinstance(roll, CheckRoll)
    modifiers, dice = tuple(roll.modifiers(game)), roll.dice(game)
    bonus = sum(modifier.bonus + (0 if roll.pool else modifier.edge) for modifier in modifiers)
    totals = pool_totals(game.house, len(dice), edge_of(modifiers)) if roll.pool else die_totals(dice[0])
    chances = {"failure": 0.0, "struggle": 0.0, "success": 0.0}
    for total, chance in totals:
        chances[roll.tone(game, max(0, total + bonus))] += chance
    return chances["failure"], chances["struggle"]


class Weighing:
    """The scales, at one table as it stands."""

    def __init__(self, game: Game, declared: str = "") -> None:
        self.game = game
        self._likely_rolls = ("", "attack", "melee", "ranged", "response", declared)
        self._within_condition = False

    def on_target(self, user: Fighter, ability: Ability, target: Fighter) -> float:
        """What the user's side gains when the ability takes this fighter."""
        good = halved = 0.0
        for effect in ability.effects:
            if effect.on == "target":
                good += effect.worth(self, user, target, mean(effect.amount))
                if ability.resist and effect.halves:
                    halved += effect.worth(self, user, target, mean(effect.amount) // 2)
        if ability.resist and good and target.active:
            failure, struggle = unresisted(self.game, target, ability.resist)
            good = failure * good + struggle * halved
        if target.side != user.side:
            return -good
        return good if good > 0 else good * _FRIENDLY_FIRE

    def on_user(self, user: Fighter, ability: Ability) -> float:
        """What it does to its user whomever it takes, with its cost."""
        good = 0.0
        for effect in ability.effects:
            if effect.on == "self":
                good += effect.worth(self, user, user, mean(effect.amount))
        for pool, amount in ability.cost:
            good += self.pool(user, pool, -amount)
        return good

    def harm(self, target: Fighter, amount: float, *, armored: bool = False, mental: bool = False) -> float:
        game = self.game
        if not target.active:
            return 0
        left = game.combat.life(target)[0]
        if mental and target.build.md and "md" in game.rule_set.pools:
            left = target.build.md - target.spent.md_wounded
        amount -= game.combat.armor(game, target) if armored else 0
        return -stature(game, target) * min(1, max(0, amount) / max(1, left))

    def heal(self, target: Fighter, amount: float) -> float:
        left, most = self.game.combat.life(target)
        if target.state == "dying":
            return _SAVED * most * (amount > 0)
        healed = min(amount, most - left)
        if healed <= 0 or target.state not in ("active", "down"):
            return 0
        if target.state == "down":
            return (left + healed + most) / 2
        # What would spill over is better kept for a deeper wound.
        return most * healed / (left + healed) * healed / min(amount, most)

    def pool(self, target: Fighter, pool: str, change: float) -> float:
        game = self.game
        if not target.active or not change or not pools.in_play(game, pool):
            return 0
        if pool == "life":
            return self.heal(target, change) if change > 0 else self.harm(target, -change)
        left = pools.left(game, target, pool)
        if counter := game.table.rules.counter(pool):
            most = target.counted(counter)[1]
        else:
            most = target.maximum(pool) - getattr(target.spent, f"{pool}_wounded", 0)
        change = max(-left, min(change, max(0, most - left)))
        if pool == "guard" and change and (enemies := enemies_of(game, target)):
            return guard_worth(game, enemies[0], target, round(change))
        return change * _POINT.get(pool, _MINOR)

    def condition(self, target: Fighter, slug: str, rounds: int) -> float:
        if self._has(target, slug) or immune(self.game.table.rules, target, slug):
            return 0
        return self._bearing(target, slug, min(rounds or ROUNDS_AHEAD, ROUNDS_AHEAD))

    def relief(self, target: Fighter, slug: str) -> float:
        return -self._bearing(target, slug, ROUNDS_AHEAD - 1) if self._has(target, slug) else 0

    def _has(self, target: Fighter, slug: str) -> bool:
        wanted = condition_for(self.game, slug) if target.conditions else None
        return wanted is not None and any(borne.key == wanted.key for borne in target.conditions)

    def _bearing(self, target: Fighter, slug: str, rounds: int) -> float:
        # A condition that puts on another might never be done with.
        if not target.active or self._within_condition:
            return 0
        if slug in _A_ROUND_OF:
            return _A_ROUND_OF[slug][with_dice(self.game)] * (1 if slug == "prone" else rounds)
        entry = self.game.table.rules.condition(slug)
        if entry is None:
            return 0
        self._within_condition = True
        each = sum(e.worth(self, target, target, mean(e.amount)) for e in entry.ability.effects)
        self._within_condition = False
        most = stature(self.game, target)
        return max(-most, min(most, rounds * (each + self._passive(entry.ability.passive))))

    def _passive(self, passive: Passive | None) -> float:
        """A round of it."""
        if passive is None:
            return 0
        armor = passive.protection if with_dice(self.game) else passive.armor
        rolls = self._on_roll(passive.roll, passive.bonus, passive.edge)
        return _ARMOR * armor + rolls + _MINOR * passive.movement / 5

    def sway(self, target: Fighter, modifier: Modifier) -> float:
        waiting = (m.roll == modifier.roll and not m.declared for m in target.passing.modifiers)
        if not target.active or any(waiting):
            return 0
        return self._on_roll(modifier.roll, modifier.bonus, edge_of((modifier,)))

    def _on_roll(self, roll: str, bonus: int, edge: int) -> float:
        return (_BONUS * bonus + _EDGE * edge) * (1 if roll in self._likely_rolls else _MINOR)

    def push(self, user: Fighter, target: Fighter, metres: float) -> float:
        """It breaks their holds, and costs them a move if it takes them from where they fight best."""
        game = self.game
        if not target.active or not metres:
            return 0
        if metres < 0:
            return -0.7 if reach(target) > REACH and not game.close(user, target) else 0
        walk = 0.0 if reach(target) > REACH else 0.2 if with_dice(game) else 0.8
        return len(game.table.holders(target.id)) - len(game.table.holding(target.id)) - walk

    def attack(self, user: Fighter, target: Fighter) -> float:
        game = self.game
        melee = (*(c.armament for c in in_hand(game, user) if c.armament.melee), UNARMED)
        armament = next((arm for arm in melee if not bars_range(game, user, target, arm)), None)
        if armament is None or not target.active or target is user:
            return 0
        free = swing(game, user, target, armament, dice=1)
        if isinstance(free, Throw):
            free = replace(free, against=min(free.against, target.ready, 2))
        return -stature(game, target) / lasts(free, *defences(game, target))
