"""A free roll: dice notation, or one of a fighter's action dice."""

from itertools import islice

from msgspec.structs import replace

from rules.commands.base import Command, within
from rules.core import custom
from rules.core.dice import OUTCOMES, add_up, threshold, use_up, waiting, with_extra
from rules.core.events import GUIDE, Said, title
from rules.core.fighter import ACTION_DICE, Modifier
from rules.core.game import Game
from rules.core.notation import Term, parse, working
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
            game.then(self._written())

    def _written(self) -> "FreeRollStep":
        roll = parse(self.dice)
        terms = () if all(term.plain for term in roll.terms) else roll.terms
        if terms and self.advantage:
            raise Refusal(
                "Advantage goes with dice that are only added. Keep the best instead, as in 2d20kh1."
            )
        return FreeRollStep(
            self.fighter, roll.dice, roll.bonus, self.advantage, self.private, label=roll.label, terms=terms
        )


class FreeRollStep(Roll, frozen=True, tag="free-roll"):
    """A `FreeRoll` that waits for its dice."""

    sides: tuple[int, ...]
    bonus: int = 0
    advantage: int = 0
    private: bool = False
    action_die: str = ""
    counts: bool = False  # It takes the modifiers that wait, since no action of the fighter's needs them.
    label: str = ""
    terms: tuple[Term, ...] = ()  # Only if the dice are not just added. `sides` is what is still owed.
    thrown: tuple[tuple[int, ...], ...] = ()  # Each term's faces so far, while dice explode.

    rule = "K8"

    def modifiers(self, game: Game) -> list[Modifier]:
        modifiers = [Modifier("bonus", self.bonus)] if self.bonus else []
        if self.advantage:
            label = "advantage" if self.advantage > 0 else "disadvantage"
            modifiers.append(Modifier(label, die=max(self.sides) * self.advantage))
        return modifiers + (waiting(game, game[self.fighter], [self.action_die]) if self.counts else [])

    def prompt(self, game: Game) -> list[Said]:
        if self.thrown:
            return ["The highest face explodes: roll again."]
        return [f"Roll {title(self.action_die) or 'the dice'}{f' ({self.label})' if self.label else ''}."]

    def dice(self, game: Game) -> tuple[int, ...]:
        return with_extra(self.sides, self.modifiers(game))

    def rolled(self, game: Game, faces: tuple[int, ...]) -> None:
        if not self.terms:
            self._tell(game, *add_up(self.sides, faces, self.modifiers(game)))
            return
        fresh = iter(faces)
        so_far = zip(self.terms, self.thrown or [()] * len(self.terms), strict=True)
        thrown = tuple((*old, *islice(fresh, term.owed(old))) for term, old in so_far)
        pairs = list(zip(self.terms, thrown, strict=True))
        if owed := tuple(term.sides for term, own in pairs for _ in range(term.owed(own))):
            game.then(replace(self, sides=owed, thrown=thrown, ticket=0))
        else:
            self._tell(game, *working(pairs, self.bonus))

    def _tell(self, game: Game, total: int, shown: list[Said]) -> None:
        if self.counts:
            use_up(game[self.fighter], [self.action_die])
        if self.action_die:
            shown += [": ", OUTCOMES[threshold(total, game.house.fail_up_to, game.house.struggle_up_to)]]
        if self.label:
            shown.append(f" ({self.label})")
        who: Said = game[self.fighter] if self.fighter else "The Guide"
        text = f" rolls {title(self.action_die)} " if self.action_die else " rolls "
        aside = " (for the Guide alone)" if self.private else ""
        game.say("K8", who, text, *shown, aside, owner=GUIDE if self.private else "")
