"""Shove as a contest, for rule sets without Braces, and what any Shove can do to a hold (G11)."""

from typing import Final

from rules.control.contest import Contest, ContestAction
from rules.control.impact import direction_field, drag
from rules.core.actions import targets
from rules.core.conditions import afflict
from rules.core.events import Said
from rules.core.fighter import Condition, Fighter
from rules.core.forms import PASS, Field, Form, Option, Words
from rules.core.game import Game
from rules.core.holds import end_hold_between, push
from rules.core.looks import EFFECT, Look
from rules.core.module import Module
from rules.core.steps import Choice

EFFECTS: Final = {
    "break-hold": "Break the hold",
    "prone": "Force Prone",
    "drag": "Drag the hold",
    "separate": "Push them away",
    PASS: "Nothing more",
}


def follow_through(game: Game, shover: Fighter, target: Fighter, words: Words) -> None:
    if "break-hold" in words or "separate" in words:
        end_hold_between(game, "G11", shover, target)
    if "prone" in words:
        afflict(game, target, Condition("prone"), "G11")
    if "drag" in words:
        drag(game, shover, target, words, "G11")
    if "separate" in words:
        push(game, "G11", shover, [target], words.value("direction"))


class ContestShove(ContestAction):
    word, label, rule, verb = "shove", "Shove", "G11", "Shove"
    look = Look("Push a foe off balance, or out of a hold.", icon="arrow-big-right-dash")

    def bar(self, game: Game, fighter: Fighter) -> str:
        return "A hold denies you a Shove." if fighter.denied("shove") else ""

    def choices(self, game: Game, fighter: Fighter) -> list[Field]:
        def bars(target: Fighter) -> str:
            if not target.active:
                return "They are already out of the fight."
            return "" if game.forced or game.close(fighter, target) else "Out of range."

        return [targets(game.others(fighter), bars, "Nobody whom you could Shove is Close.")]

    def stands(self, game: Game, contest: Contest) -> bool:
        shover = game[contest.actor]
        return not self.bar(game, shover) and (contest.forced or game.close(shover, game[contest.subject]))

    def won(self, game: Game, contest: Contest, margin: int) -> None:
        game.then(Shoved(contest.actor, contest.subject, contest.forced))


class Shoved(Choice, frozen=True, tag="shove-effect"):
    target: str
    forced: bool = False

    rule = "G11"

    def lapsed(self, game: Game) -> str:
        shover = game[self.fighter]
        able = shover.active and (self.forced or game.close(shover, game[self.target]))
        return "" if able else "The Shove lapses."

    def prompt(self, game: Game) -> list[Said]:
        return ["Your Shove on ", game[self.target], " wins. What does it do?"]

    def form(self, game: Game) -> Form:
        in_hold = self.target in game.table.partners(self.fighter)
        options = tuple(
            Option(w, label) for w, label in EFFECTS.items() if in_hold or w not in ("break-hold", "drag")
        )
        return Form(
            (
                Field("effect", "Effect", options, default=PASS, style=EFFECT),
                direction_field(game, "drag", "separate"),
            )
        )

    def chosen(self, game: Game, words: Words) -> None:
        follow_through(game, game[self.fighter], game[self.target], words)


class Shoving(Module):
    name = "contest-shove"
    actions = (ContestShove(),)
