"""What the habits share while one action is picked, and the attack that all else is measured against."""

from collections.abc import Sequence
from operator import attrgetter
from typing import Final

from msgspec import Struct

from rules.autopilot.blows import defences, stature, swing
from rules.autopilot.chances import Swing, Throw, lasts, share_out
from rules.autopilot.sense import gaps_to_enemies, in_hand, reserve, temperament_of, with_dice
from rules.commands.play import Act
from rules.core.actions import actions_left, find_action, form_of
from rules.core.attacks import BARE_HANDS, bars_armament, reach_of
from rules.core.catalog import UNARMED, Armament
from rules.core.fighter import Fighter
from rules.core.forms import Form
from rules.core.game import Game
from rules.core.movement import move_left
from rules.core.refusal import Refusal

_CONSIDERED: Final = 3  # Enemies, the nearest and weakest first.
_INTO_A_HOLD: Final = 0.2  # What is left of a shot's worth when it may stray to an ally.
A_DIE: Final = 0.15  # What an AD is worth that no attack would have used.


class Aim(Struct, frozen=True):
    """An attack, and what this turn's attacks on that target would be worth."""

    worth: float
    dice: int
    target: Fighter
    arm: str
    ranged: bool
    swing: Swing
    defences: tuple[int, int]
    done: float  # The share of the way to felling them.


def _attacks(
    attack: Swing, pools: tuple[int, int], ready: int, spare: int, actions: int
) -> tuple[float, int]:
    if isinstance(attack, Throw):
        return share_out(attack, *pools, ready, spare, actions)
    return actions / lasts(attack, *pools), 0


class Turn:
    def __init__(self, game: Game, fighter: Fighter) -> None:
        self.game = game
        self.me = fighter
        self.temperament = temperament_of(fighter)
        self._gaps = gaps_to_enemies(game, fighter)
        self.enemies = [enemy for _, enemy in self._gaps]
        self.gap = self._gaps[0][0] if self._gaps else 0
        self.in_hand = in_hand(game, fighter)
        self.actions = actions_left(game, fighter)
        # With Strikes nothing costs AD.
        self.spare = fighter.ready - reserve(game, fighter, self.temperament) if with_dice(game) else 1
        self.can_act = self.actions > 0 and self.spare > 0
        self._aims: list[Aim] | None = None if self.can_act else []

    def form(self, word: str, at: Fighter | None = None) -> Form | None:
        """The action's form, if it is legal now. With `at`, it need list no other target."""
        action = find_action(self.game, self.me, word)
        if action is None:
            return None
        barred, form = form_of(self.game, self.me, action, at)
        return None if barred else form

    def command(self, word: str, *words: str) -> Act:
        return Act(self.me.id, word, words, turn=self.game.table.serial)

    def act(self, word: str, *words: str) -> Act | None:
        """The command, if it is legal now."""
        form = self.form(word)
        return self.filled(form, word, words) if form else None

    def filled(self, form: Form, word: str, words: Sequence[str]) -> Act | None:
        """The command, if its form takes these words."""
        try:
            read = form.read(words)
        except Refusal:
            return None
        act = self.command(word, *words)
        self.game.vetted = act, read
        return act

    def within(self, metres: float) -> list[Fighter]:
        """The few enemies who are worth a thought."""
        return [enemy for gap, enemy in self._gaps if gap <= metres][:_CONSIDERED]

    def most_dice(self, ranged: bool) -> int:
        return 1 + (self.me.build.ranged if ranged else self.me.build.melee)

    @property
    def aims(self) -> list[Aim]:
        """Each attack that is in reach with what is in hand, loaded or not. The best is first."""
        if self._aims is None:
            self._aims = [
                self._aim(enemy, key, arm)
                for key, arm in self._arms().items()
                for enemy in self._in_sight(reach_of(arm))
            ]
            self._aims.sort(key=attrgetter("worth"), reverse=True)
        return self._aims

    def _in_sight(self, metres: float) -> list[Fighter]:
        seen = []
        for gap, enemy in self._gaps:
            if gap <= metres and self.game.ground.in_reach(self.me, enemy, metres):
                seen.append(enemy)
                if len(seen) == _CONSIDERED:
                    break
        return seen

    def _arms(self) -> dict[str, Armament]:
        """Bare hands count only where nothing else strikes."""
        game, me = self.game, self.me
        cramped = game.table.holds and game.table.partners(me.id)
        arms = {
            c.key: c.armament
            for c in self.in_hand
            if not (cramped and bars_armament(game, me, c.armament, c.key))
        }
        return arms if any(arm.melee for arm in arms.values()) else arms | {BARE_HANDS: UNARMED}

    def _aim(self, target: Fighter, key: str, arm: Armament) -> Aim:
        game, ranged = self.game, arm.ranged
        attack, pools = swing(game, self.me, target, arm, self.most_dice(ranged)), defences(game, target)
        done, dice = _attacks(attack, pools, target.ready, self.spare, self.actions)
        worth = done * stature(game, target)
        if ranged and game.table.holds and game.table.partners(target.id):
            worth *= _INTO_A_HOLD
        return Aim(worth, dice, target, key, ranged, attack, pools, done)

    def _soon(self) -> Aim | None:
        """An attack that a free move would bring in reach."""
        game, me = self.game, self.me
        arm = next((carried.armament for carried in self.in_hand), UNARMED)
        near = self.can_act and with_dice(game) and self.gap <= reach_of(arm) + move_left(game, me)
        return self._aim(self.enemies[0], "", arm) if near else None

    def forgone(self, ad: int = 1, major: bool = True) -> float:
        """What the turn's attacks would lose if these were spent on something else."""
        aim = self.aims[0] if self.aims else self._soon()
        if aim is None:
            return A_DIE * ad
        spare = max(0, self.spare - ad)
        rest = _attacks(aim.swing, aim.defences, aim.target.ready, spare, self.actions - major)[0]
        return max(A_DIE * ad, aim.worth * (1 - rest / aim.done))
