"""A free roll: dice notation, or one of a fighter's action dice."""

from rules.commands.base import Command, within
from rules.core import custom
from rules.core.dice import OUTCOMES, add_up, threshold, use_up, waiting, with_extra
from rules.core.events import GUIDE, Said, title
from rules.core.fighter import ACTION_DICE, Modifier
from rules.core.game import Game
from rules.core.notation import parse
from rules.core.refusal import Refusal
from rules.core.steps import Roll


class FreeRoll(Command, frozen=True, tag="roll"):
    """Roll `dice`: notation, or attack, brace, compel or maneuver. Without `fighter`, the Guide rolls."""

    dice: str
    fighter: str = ""
    advantage: int = 0  # 1 rolls another die and keeps the better, −1 the worse.
    private: bool = False  # Only the Guide sees it.

    def needs_guide(self) -> bool:
        return not self.fighter

    def run(self, game: Game) -> None:
        with game.apart(f"roll {self.fighter}", aside=True):
            self._ask(game)

    def _ask(self, game: Game) -> None:
        within("Advantage", self.advantage, -1, 1)
        fighter = game[self.fighter] if self.fighter else None
        if any(isinstance(step, FreeRollStep) and step.fighter == self.fighter for step in game.table.stack):
            raise Refusal("Finish your last roll first.")
        name = self.dice.strip().lower()
        if fighter and name in ACTION_DICE:
            aside = any(fighter.id in step.involves() for step in game.table.stack)
            if not aside:
                custom.before_roll(game, fighter, name)
            sides = (fighter.build.die(name),)
            game.then(
                FreeRollStep(fighter.id, sides, 0, self.advantage, self.private, name, counts=not aside)
            )
        else:
            game.then(FreeRollStep(self.fighter, *parse(self.dice), self.advantage, self.private))


class FreeRollStep(Roll, frozen=True, tag="free-roll"):
    """A `FreeRoll` that waits for its dice."""

    sides: tuple[int, ...]
    bonus: int = 0
    advantage: int = 0
    private: bool = False
    action_die: str = ""
    counts: bool = False  # It takes the modifiers that wait, since no action of the fighter's needs them.

    rule = "K8"

    def modifiers(self, game: Game) -> list[Modifier]:
        modifiers = [Modifier("bonus", self.bonus)] if self.bonus else []
        if self.advantage:
            label = "advantage" if self.advantage > 0 else "disadvantage"
            modifiers.append(Modifier(label, die=max(self.sides) * self.advantage))
        return modifiers + (waiting(game, game[self.fighter], [self.action_die]) if self.counts else [])

    def prompt(self, game: Game) -> list[Said]:
        return [f"Roll {title(self.action_die) or 'the dice'}."]

    def dice(self, game: Game) -> tuple[int, ...]:
        return with_extra(self.sides, self.modifiers(game))

    def rolled(self, game: Game, faces: tuple[int, ...]) -> None:
        total, shown = add_up(self.sides, faces, self.modifiers(game))
        if self.counts:
            use_up(game[self.fighter], [self.action_die])
        if self.action_die:
            shown += [": ", OUTCOMES[threshold(total, game.house.fail_up_to, game.house.struggle_up_to)]]
        who: Said = game[self.fighter] if self.fighter else "The Guide"
        text = f" rolls {title(self.action_die)} " if self.action_die else " rolls "
        aside = " (for the Guide alone)" if self.private else ""
        game.say("K8", who, text, *shown, aside, owner=GUIDE if self.private else "")
