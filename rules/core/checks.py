"""A check (R1): one fighter's roll on a score or an action die, and the step that gathers several."""

from collections.abc import Sequence
from typing import Final

from msgspec import Struct
from msgspec.structs import replace

from rules.core import custom
from rules.core.ability import Difficulty
from rules.core.catalog import ROLLS
from rules.core.dice import OUTCOMES, add_up, threshold, use_up, waiting, with_extra
from rules.core.events import GUIDE, Said, Tone
from rules.core.fighter import ACTION_DICE, Fighter, Modifier
from rules.core.game import Game
from rules.core.limits import SCORES
from rules.core.passives import passive_modifiers
from rules.core.steps import Roll, Step

_SHIFTS: Final = {"easy": -2, "standard": 0, "hard": 2, "heroic": 4}


class Outsider(Struct, frozen=True):
    """What a check needs of someone who is not at the table. The Guide rolls it, and alone sees it."""

    name: str
    rating: int
    modifiers: tuple[Modifier, ...] = ()


class Check(Struct, frozen=True, kw_only=True):
    score: str  # An attribute, Vigor, a skill, one of the campaign's skills, or an action die.
    difficulty: Difficulty = "standard"
    purpose: str = ""
    opposed: bool = False  # Only its total counts.
    private: bool = False  # Its dice and result are for the Guide alone.
    aside: bool = False  # An action of the fighter's is under way, and keeps the modifiers that wait.
    gathering: int = 0  # The number of the `Gathering` that wants its result.
    called: bool = False  # The Guide asked for it (R3).
    outsider: Outsider | None = None

    @property
    def kinds(self) -> tuple[str, ...]:
        """A Melee or Ranged check is no attack, so what helps those does not help it."""
        shared = self.score in ROLLS and self.score not in ACTION_DICE
        return ("check",) if shared else ("check", self.score)

    @property
    def rule(self) -> str:
        """If it is gathered, and neither opposed nor called, an ability waits on it: it is made to resist."""
        return "R2" if self.opposed else "R3" if self.called else "A3" if self.gathering else "R1"


class Result(Struct, frozen=True):
    fighter: str
    total: int
    tone: Tone


class Gathering(Step, frozen=True, kw_only=True):
    """It waits beneath some checks, and runs with the results of those that were rolled."""

    number: int = 0
    results: tuple[Result, ...] = ()


def score_of(fighter: Fighter, score: str) -> int:
    return fighter.build.score(score) if score in SCORES else fighter.skills.get(score, 0)


def rating_of(fighter: Fighter, score: str) -> int:
    """A score, or the sides of an action die."""
    return fighter.build.die(score) if score in ACTION_DICE else score_of(fighter, score)


def roll_for(game: Game, fighter: Fighter, check: Check) -> "CheckRoll":
    roll = DieCheck(fighter.id, check) if check.score in ACTION_DICE else game.combat.check(fighter, check)
    assert isinstance(roll, CheckRoll)
    return roll


def ask(game: Game, checks: Sequence[tuple[Fighter, Check]], gathering: Gathering | None = None) -> None:
    """Put checks to several fighters at the same time."""
    number = 1 + max((step.number for step in game.table.stack if isinstance(step, Gathering)), default=0)
    for fighter, check in checks:
        check = replace(check, gathering=number if gathering else 0)
        with game.apart(fighter.id):
            if check.score in ACTION_DICE and not check.aside:
                custom.before_roll(game, fighter, check.score)
            game.then(roll_for(game, fighter, check))
    if gathering:
        game.then(replace(gathering, number=number))


class CheckRoll(Roll, frozen=True):
    check: Check

    rule = "R1"

    def lapsed(self, game: Game) -> str:
        return "" if self.check.outsider or game[self.fighter].active else "The check lapses."

    def rating(self, game: Game) -> int:
        outsider = self.check.outsider
        return outsider.rating if outsider else rating_of(game[self.fighter], self.check.score)

    def named(self, game: Game) -> str:
        check = self.check
        difficulty = "" if check.opposed or check.difficulty == "standard" else check.difficulty
        notes = ", ".join(filter(None, (difficulty, check.purpose)))
        return game.table.rules.name_of(check.score) + (f" ({notes})" if notes else "")

    def prompt(self, game: Game) -> list[Said]:
        outsider = self.check.outsider
        return [f"Roll {self.named(game)}{f' for {outsider.name}' if outsider else ''}."]

    def modifiers(self, game: Game) -> list[Modifier]:
        if self.check.outsider:
            return list(self.check.outsider.modifiers)
        fighter, kinds = game[self.fighter], self.check.kinds
        if self.check.aside:
            return passive_modifiers(game.table.rules, fighter, kinds)
        return waiting(game, fighter, kinds)

    def use_modifiers(self, game: Game) -> None:
        if not self.check.aside:
            use_up(game[self.fighter], self.check.kinds)

    def tone(self, game: Game, total: int) -> Tone:
        raise NotImplementedError

    def totalled(self, game: Game, total: int, shown: list[Said]) -> None:
        check, tone = self.check, self.tone(game, total)
        who: Said = check.outsider.name if check.outsider else game[self.fighter]
        said = [who, f" rolls {self.named(game)}: ", *shown]
        said += [] if check.opposed else [". ", OUTCOMES[tone]]
        game.say(check.rule, *said, owner=GUIDE if check.private else "")
        stack = game.table.stack
        for index, step in enumerate(stack):
            if isinstance(step, Gathering) and step.number == check.gathering:
                stack[index] = replace(step, results=(*step.results, Result(self.fighter, total, tone)))


class DieCheck(CheckRoll, frozen=True, tag="check-die"):
    """A check on an action die, or on a score with Strikes."""

    def base(self, game: Game) -> tuple[int, ...]:
        rating = self.rating(game)
        return (rating if self.check.score in ACTION_DICE else min(12, 4 + 2 * rating),)

    def dice(self, game: Game) -> tuple[int, ...]:
        return with_extra(self.base(game), self.modifiers(game))

    def tone(self, game: Game, total: int) -> Tone:
        shift = _SHIFTS[self.check.difficulty]
        return threshold(total, game.house.fail_up_to + shift, game.house.struggle_up_to + shift)

    def rolled(self, game: Game, faces: tuple[int, ...]) -> None:
        total, shown = add_up(self.base(game), faces, self.modifiers(game))
        self.use_modifiers(game)
        self.totalled(game, total, shown)
