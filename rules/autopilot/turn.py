"""What the habits share while one action is picked, and the attack that all else is measured against."""

from functools import cached_property
from typing import Final, NamedTuple

from rules.autopilot.blows import defences, stature, swing
from rules.autopilot.chances import Swing, Throw, lasts, share_out
from rules.autopilot.sense import enemies_of, in_hand, reserve, temperament_of, with_dice
from rules.commands.play import Act
from rules.core.actions import actions_left, offer
from rules.core.attacks import BARE_HANDS, bars_armament, bars_range, reach_of
from rules.core.catalog import UNARMED
from rules.core.fighter import Fighter
from rules.core.forms import Form
from rules.core.game import Game
from rules.core.movement import move_left

_CONSIDERED: Final = 5  # Enemies, the nearest first.
_INTO_A_HOLD: Final = 0.2  # What is left of a shot's worth when it may stray to an ally.
_A_DIE: Final = 0.15  # What an AD is worth that no attack would have used.


class Aim(NamedTuple):
    """An attack, and what this turn's attacks on that target would be worth."""

    worth: float
    target: Fighter
    arm: str
    ranged: bool
    swing: Swing
    dice: int = 0


class Turn:
    def __init__(self, game: Game, fighter: Fighter) -> None:
        self.game = game
        self.me = fighter
        self.temperament = temperament_of(fighter)
        self.enemies = enemies_of(game, fighter)
        self.gap = game.distance(fighter, self.enemies[0]) if self.enemies else 0
        self.actions = actions_left(game, fighter)
        # With Strikes nothing costs AD.
        self.spare = fighter.ready - reserve(game, fighter, self.temperament) if with_dice(game) else 1
        self.can_act = self.actions > 0 and self.spare > 0

    def form(self, word: str) -> Form | None:
        """The action's form, if it is legal now."""
        action = self.game.rule_set.actions.get(word)
        offered = action and offer(self.game, self.me, action)
        return offered.form if offered and not offered.barred else None

    def command(self, word: str, *words: str) -> Act:
        return Act(self.me.id, word, words, turn=self.game.table.serial)

    def act(self, word: str, *words: str) -> Act | None:
        form = self.form(word)
        return self.command(word, *words) if form and form.accepts(words) else None

    def within(self, metres: float) -> list[Fighter]:
        if self.gap > metres:
            return []
        return [enemy for enemy in self.enemies if self.game.distance(self.me, enemy) <= metres]

    @cached_property
    def aims(self) -> list[Aim]:
        """Each attack that is in reach with what is in hand, loaded or not. The best is first."""
        game, me = self.game, self.me
        if not self.can_act:
            return []
        arms = {carried.key: carried.armament for carried in in_hand(game, me)}
        if game.table.holds:
            arms = {
                key: arm
                for key, arm in (*arms.items(), (BARE_HANDS, UNARMED))
                if not bars_armament(game, me, arm, key)
            }
        elif not any(arm.melee for arm in arms.values()):
            arms[BARE_HANDS] = UNARMED
        found = [
            self.aim_at(enemy, key, swing(game, me, enemy, arm, self.most_dice(arm.ranged)), arm.ranged)
            for key, arm in arms.items()
            for enemy in self.within(reach_of(arm))[:_CONSIDERED]
            if not bars_range(game, me, enemy, arm)
        ]
        return sorted(found, key=lambda aim: -aim.worth)

    def most_dice(self, ranged: bool) -> int:
        return 1 + (self.me.build.ranged if ranged else self.me.build.melee)

    def aim_at(self, target: Fighter, arm: str, attack: Swing, ranged: bool) -> Aim:
        worth, dice = self._attacks(target, attack, self.spare, self.actions)
        if ranged and self.game.table.partners(target.id):
            worth *= _INTO_A_HOLD
        return Aim(worth, target, arm, ranged, attack, dice)

    def _attacks(self, target: Fighter, attack: Swing, spare: int, actions: int) -> tuple[float, int]:
        guard, life = defences(self.game, target)
        if isinstance(attack, Throw):
            done, dice = share_out(attack, guard, life, target.ready, spare, actions)
        else:
            done, dice = actions / lasts(attack, guard, life), 0
        return done * stature(self.game, target), dice

    @cached_property
    def _usual(self) -> Aim | None:
        """The best attack in reach or, with none, one that a free move would bring in reach."""
        game, me = self.game, self.me
        if self.aims or not self.can_act:
            return self.aims[0] if self.aims else None
        arm = next((carried.armament for carried in in_hand(game, me)), UNARMED)
        if not with_dice(game) or self.gap > reach_of(arm) + move_left(game, me):
            return None
        attack = swing(game, me, self.enemies[0], arm, self.most_dice(arm.ranged))
        return self.aim_at(self.enemies[0], "", attack, arm.ranged)

    def forgone(self, ad: int = 1, major: bool = True) -> float:
        """What the turn's attacks would lose if these were spent on something else."""
        aim = self._usual
        if aim is None:
            return _A_DIE * ad
        whole = self._attacks(aim.target, aim.swing, self.spare, self.actions)[0]
        rest = self._attacks(aim.target, aim.swing, max(0, self.spare - ad), self.actions - major)[0]
        return max(_A_DIE * ad, aim.worth * (1 - rest / whole))
