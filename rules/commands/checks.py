"""Checks that a fighter makes, against a difficulty or an opponent, and those that the Guide calls (R)."""

from typing import Final, get_args

from msgspec.structs import replace

from rules.commands.base import Command, named, several
from rules.core import checks
from rules.core.ability import Difficulty
from rules.core.actions import ACTION, bars_price, bars_turn, pay, real_price
from rules.core.checks import Check, CheckRoll, Gathering, Outsider
from rules.core.dice import OUTCOMES
from rules.core.events import GUIDE, Said, Secret, Tone, count
from rules.core.fighter import ACTION_DICE, Fighter
from rules.core.game import Game
from rules.core.limits import SCORES
from rules.core.passives import passive_modifiers
from rules.core.refusal import Refusal, refuse

MAX_PURPOSE: Final = 80
DIFFICULTIES: Final = get_args(Difficulty)


def checkable(game: Game) -> tuple[str, ...]:
    """What a check can be rolled on. `Rules.name_of` names each."""
    dice = ACTION_DICE if "braces" in game.rule_set.names else ()
    return (*SCORES, *(skill.slug for skill in game.table.rules.skills), *dice)


def _ask(game: Game, asked: list[tuple[Fighter, Check]], gathering: Gathering | None = None) -> None:
    """A check is no part of the action under way."""
    with game.apart(f"check {game.table.asked}", aside=True):
        checks.ask(game, asked, gathering)


class _Checking(Command, frozen=True, kw_only=True):
    difficulty: Difficulty = "standard"
    purpose: str = ""
    private: bool = False  # The dice and the result are for the Guide alone.

    def check(self, game: Game, fighter: Fighter, score: str, *, opposed: bool = False) -> Check:
        if score not in checkable(game):
            raise Refusal(f"These rules have no check on “{score[:40]}”.")
        if self.difficulty not in DIFFICULTIES:
            raise Refusal(f"A difficulty is one of {', '.join(DIFFICULTIES)}.")
        busy = [step for step in game.table.stack if fighter.id in step.involves()]
        if any(isinstance(step, CheckRoll) for step in busy):
            raise Refusal("The last check must be rolled first.")
        return Check(
            score=score,
            difficulty=self.difficulty,
            purpose=named("A purpose", self.purpose, MAX_PURPOSE) if self.purpose.strip() else "",
            opposed=opposed,
            private=self.private,
            aside=bool(busy),
        )


class MakeCheck(_Checking, frozen=True, tag="check"):
    """With a `target`, it is opposed: they roll `against`, or else the same score."""

    fighter: str
    score: str
    target: str = ""
    against: str = ""
    action: bool = False  # The Guide says that it takes an action.
    outsider: Fighter | None = None  # An opponent who is not at the table, in place of `target`.

    def needs_guide(self) -> bool:
        return self.action or self.outsider is not None

    def run(self, game: Game) -> None:
        fighter, asked = game[self.fighter], self._asked(game)
        if self.action and game.table.fighting:
            price = real_price(game, fighter, ACTION)
            refuse(bars_turn(game, fighter) or bars_price(game, fighter, price))
            pay(fighter, price)
        name = self.outsider.name if self.outsider else ""
        _ask(game, asked, Opposition(fighter.id, asked[1][0].id, self.private, name) if asked[1:] else None)

    def rolls(self, game: Game) -> list[CheckRoll]:
        """What it would ask for, its maker's first. It changes nothing."""
        return [checks.roll_for(game, fighter, check) for fighter, check in self._asked(game)]

    def _asked(self, game: Game) -> list[tuple[Fighter, Check]]:
        fighter, opposed = game[self.fighter], bool(self.target or self.outsider)
        if not fighter.active:
            raise Refusal(f"You are {fighter.state}.")
        if self.against and not opposed:
            raise Refusal("Say who opposes the check.")
        mine = fighter, self.check(game, fighter, self.score, opposed=opposed)
        if not opposed:
            return [mine]
        opponent = replace(self.outsider, id="") if self.outsider else self._opponent(game, fighter)
        against = self.against or self.score
        theirs = self.check(game, opponent, against, opposed=True)
        if (self.score in ACTION_DICE) != (against in ACTION_DICE):
            raise Refusal("A score is opposed by a score, and an action die by an action die.")
        if self.outsider:
            passives = passive_modifiers(game.table.rules, opponent, theirs.kinds)
            outsider = Outsider(opponent.name, checks.rating_of(opponent, against), tuple(passives))
            theirs = replace(theirs, outsider=outsider, private=True, aside=True)
        return [mine, (opponent, theirs)]

    def _opponent(self, game: Game, fighter: Fighter) -> Fighter:
        opponent = game[self.target]
        if game.table.fighting and opponent is not fighter and opponent not in game.others(fighter):
            raise Refusal("That fighter is not at this table.")
        if opponent is fighter or not opponent.active:
            raise Refusal("An opposed check takes two active fighters.")
        return opponent


class Opposition(Gathering, frozen=True, tag="opposed-check"):
    fighter: str
    target: str
    private: bool = False
    outsider: str = ""  # The name of an opponent who is not at the table.

    rule = "R2"

    @staticmethod
    def tone(mine: int, theirs: int) -> Tone:
        return "success" if mine > theirs else "failure"

    def run(self, game: Game) -> None:
        totals = {result.fighter: result.total for result in self.results}
        if len(totals) == 2:
            mine, theirs = totals[self.fighter], totals[self.target]
            tie = "a tie goes to the one resisting. " if mine == theirs else ""
            other: Said = game[self.target] if self.target else Secret(self.outsider, (GUIDE,), "an opponent")
            said: list[Said] = [game[self.fighter], " against ", other, f": {tie}"]
            outcome = OUTCOMES[self.tone(mine, theirs)]
            game.say("R2", *said, outcome, owner=GUIDE if self.private else "")


class CallCheck(_Checking, frozen=True, tag="call-check"):
    """The Guide asks heroes for one check. Those who are not active are passed over."""

    fighters: tuple[str, ...]
    score: str

    def run(self, game: Game) -> None:
        called = [fighter for fighter in several(game, self.fighters) if fighter.active]
        if not called:
            raise Refusal("A check needs an active fighter.")
        asked = [(fighter, replace(self.check(game, fighter, self.score), called=True)) for fighter in called]
        purpose = f": {asked[0][1].purpose}" if asked[0][1].purpose else "."
        names: list[Said] = [called[0]]
        for fighter in called[1:]:
            names += [" and " if fighter is called[-1] else ", ", fighter]
        score = game.table.rules.name_of(self.score)
        game.say("R3", f"The Guide calls for {score} from ", *names, purpose, kind="ruling")
        _ask(game, asked, GroupResult(self.private) if len(called) > 1 else None)


class GroupResult(Gathering, frozen=True, tag="called-check"):
    private: bool = False

    rule = "R3"

    def run(self, game: Game) -> None:
        if rolled := len(self.results):
            passed = sum(result.tone == "success" for result in self.results)
            outcome = OUTCOMES["success" if 2 * passed >= rolled else "failure"]
            said = f"As a group, with a Success on {passed} of {count(rolled, 'roll')}: "
            game.say("R3", said, outcome, owner=GUIDE if self.private else "")
