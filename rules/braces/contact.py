"""The two ways to a free Grapple or Shove: Take hold (K6, C4) and Stand Fast (B8)."""

from typing import Final

from msgspec.structs import replace

from rules.braces.grapple import bars_contact, free_grapple
from rules.braces.shove import ShoveRoll, bars_shove, danger_field, free_shove
from rules.core.actions import Action, still_able
from rules.core.attacks import BARE_HANDS, AttackAction, attack_with, begin_attack
from rules.core.catalog import UNARMED, Armament
from rules.core.custom import Outlay
from rules.core.dice import DieRoll
from rules.core.events import Said, secret
from rules.core.fighter import Condition, Fighter
from rules.core.forms import PASS, Field, Form, Need, Option, Words
from rules.core.game import Game
from rules.core.holds import bars_hold
from rules.core.looks import ANSWER, Look
from rules.core.steps import Choice

STANDING_FAST: Final = "Standing Fast"
_WITH_SHOVE: Final = (Need(("shove",), "That goes with a Shove."),)


class TakeHold(AttackAction):
    word, label, rule, group = "take-hold", "Take hold", "K6", "hold"
    look = Look(
        "Reach in with a free hand. If it lands, you Grapple or Shove for free.",
        icon="hand-grab",
        key="t",
        hostile=True,
    )
    rolls = ("attack", "melee")
    skill = "melee"
    harms = False

    def arms(self, fighter: Fighter) -> dict[str, Armament]:
        return {BARE_HANDS: UNARMED}

    def bar(self, game: Game, fighter: Fighter) -> str:
        return super().bar(game, fighter) if fighter.free_hands > 0 else "It needs a free hand."

    def perform(self, game: Game, fighter: Fighter, words: Words) -> None:
        attack = attack_with(fighter, words.target, Words(), game.forced)
        begin_attack(game, replace(attack, take_hold=True), words)


class Contact(Choice, frozen=True, tag="contact"):
    target: str
    penalty: int = 0
    forced: bool = False

    rule = "K6"

    def lapsed(self, game: Game) -> str:
        return bars_contact(game, self.fighter, self.target, self.forced)

    def prompt(self, game: Game) -> list[Said]:
        at = f", at −{self.penalty}" if self.penalty else ""
        return ["You have hold of ", game[self.target], f". Grapple or Shove for free{at}?"]

    def form(self, game: Game) -> Form:
        fighter = game[self.fighter]
        options = (
            Option("grapple", "Grapple", bars_hold(game, fighter, game[self.target]), rule="B2"),
            Option("shove", "Shove", bars_shove(fighter), rule="B7"),
            Option(PASS, "Let go"),
        )
        fields = [Field("answer", "Follow up", options, default=PASS, style=ANSWER)]
        return Form(tuple(fields if bars_shove(fighter) else [*fields, danger_field(_WITH_SHOVE)]))

    def chosen(self, game: Game, words: Words) -> None:
        if "grapple" in words:
            free_grapple(game, game[self.fighter], self.target, self.penalty, self.forced)
        elif "shove" in words:
            free_shove(game, ShoveRoll(self.fighter, self.target, self.penalty, self.forced), words)


class StandFast(Action):
    word, label, rule, group = "stand-fast", "Stand Fast", "B8", "defend"
    look = Look("Gain Guard. Until your next turn, Shove anyone whose melee attack you stop.", icon="shield")
    rolls = ("brace",)
    also_costs = "1 Stamina"

    def bar(self, game: Game, fighter: Fighter) -> str:
        return "" if fighter.current("stamina") else "It costs 1 Stamina."

    def outlays(self, fighter: Fighter) -> list[Outlay]:
        return [Outlay("stamina", 1)]

    def perform(self, game: Game, fighter: Fighter, words: Words) -> None:
        fighter.lose("stamina", 1)
        game.then(StandFastRoll(fighter.id))


def raise_guard(fighter: Fighter, amount: int) -> Said:
    """Guard rises as far as its maximum plus Strength (B8). Returns the words for the log."""
    gained = max(0, min(amount, fighter.spent.guard + fighter.build.strength))
    fighter.spent.guard -= gained
    return secret(fighter, f" Guard rises by {gained} to {fighter.current('guard')}.")


class StandFastRoll(DieRoll, frozen=True, tag="stand-fast"):
    rule = "B8"

    def lapsed(self, game: Game) -> str:
        return "" if still_able(game, game[self.fighter], "stand-fast") else "Stand Fast lapses."

    def prompt(self, game: Game) -> list[Said]:
        return ["Roll Brace to Stand Fast."]

    def totalled(self, game: Game, total: int, shown: list[Said]) -> None:
        fighter = game[self.fighter]
        guard = raise_guard(fighter, total)
        fighter.passing.stood_fast = game.table.round, total
        stance = Condition(STANDING_FAST, "start", fighter.id)
        if stance not in fighter.conditions:
            fighter.conditions.append(stance)
        game.say("B8", fighter, " pays 1 Stamina to Stand Fast, and rolls Brace: ", *shown, ".", guard)


class Rebuff(Choice, frozen=True, tag="free-shove"):
    target: str

    rule = "B8"
    order = "shove"

    def prompt(self, game: Game) -> list[Said]:
        return ["You stopped ", game[self.target], " while Standing Fast. Shove them for free?"]

    def form(self, game: Game) -> Form:
        fighter = game[self.fighter]
        if bars_contact(game, self.fighter, self.target) or bars_shove(fighter):
            return Form()
        answer = Field(
            "answer",
            "Your answer",
            (Option("shove", "Shove"), Option(PASS, "Leave them")),
            default=PASS,
            style=ANSWER,
        )
        return Form((answer, danger_field(_WITH_SHOVE)))

    def chosen(self, game: Game, words: Words) -> None:
        if "shove" in words:
            free_shove(game, ShoveRoll(self.fighter, self.target), words)
