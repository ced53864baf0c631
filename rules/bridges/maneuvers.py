"""Evade and Outflank (K10, K11): Maneuver actions, which need Braces, that bear on Strikes."""

from msgspec.structs import replace

from rules.braces.general import Maneuver
from rules.core.actions import Action, bars_rules, still_able
from rules.core.attacks import AttackAction, bars_melee, free_attack
from rules.core.custom import Outlay
from rules.core.dice import OUTCOMES, DieRoll, against
from rules.core.events import Said
from rules.core.fighter import Fighter, Modifier
from rules.core.forms import Field, Form, Words, whether
from rules.core.game import Game
from rules.core.looks import Look
from rules.core.module import Module
from rules.core.steps import Choice


class Evade(Action):
    word, label, rule, group = "evade", "Evade", "K10", "defend"
    look = Look("Until your next turn, take a Maneuver roll off every attack on you.", icon="wind")

    def perform(self, game: Game, fighter: Fighter, words: Words) -> None:
        fighter.passing.evading = True
        game.say("K10", fighter, " is Evading.")


class Outflank(AttackAction):
    word, label, rule = "outflank", "Outflank", "K11"
    look = Look(
        "Roll Maneuver. Succeed, and you attack with your Agility added. Fail, and they attack you.",
        hostile=True,
        icon="redo-2",
    )
    rolls = ("maneuver",)
    also_costs = "1 Awareness"

    def bar(self, game: Game, fighter: Fighter) -> str:
        return bars_melee(game, fighter) if fighter.current("awareness") else "It costs 1 Awareness."

    def fields_among(self, game: Game, fighter: Fighter, others: list[Fighter]) -> list[Field]:
        aims, *rest = super().fields_among(game, fighter, others)
        foes = tuple(option for option in aims.options if game[option.fighter].side != fighter.side)
        return [replace(aims, options=foes), *rest]

    def outlays(self, fighter: Fighter) -> list[Outlay]:
        return [Outlay("awareness", 1)]

    def perform(self, game: Game, fighter: Fighter, words: Words) -> None:
        fighter.lose("awareness", 1)
        game.then(OutflankRoll(fighter.id, words.target, words.value("with")))


class OutflankRoll(DieRoll, frozen=True, tag="outflank"):
    target: str
    key: str = ""  # The armament for the attack.

    rule = "K11"
    die = "maneuver"

    def lapsed(self, game: Game) -> str:
        return "" if still_able(game, game[self.fighter], Outflank.word) else "The Outflank lapses."

    def prompt(self, game: Game) -> list[Said]:
        return ["Roll Maneuver to Outflank ", game[self.target], "."]

    def totalled(self, game: Game, total: int, shown: list[Said]) -> None:
        fighter, target = game[self.fighter], game[self.target]
        tone, working = against(total, target, "awareness", "intellect")
        said = (fighter, " pays 1 Awareness to Outflank ", target, ". Maneuver: ", *shown, ". ")
        game.say("K11", *said, working, OUTCOMES[tone])
        if tone == "struggle":
            game.then(Foil(target.id, self))
        else:
            self.decided(game, tone == "success")

    def decided(self, game: Game, success: bool) -> None:
        fighter, target = game[self.fighter], game[self.target]
        if not success:
            free_attack(game, target, fighter, "K11")
            return
        bonus = Modifier("Agility", fighter.build.agility, roll="melee", owner=fighter.id, declared=True)
        fighter.passing.modifiers.append(bonus)
        free_attack(game, fighter, target, "K11", self.key)


class Foil(Choice, frozen=True, tag="resist-outflank"):
    roll: OutflankRoll

    rule = "K11"
    order = "resist"

    def involves(self) -> set[str]:
        return self.roll.involves()

    def lapsed(self, game: Game) -> str:
        return self.roll.lapsed(game)

    def prompt(self, game: Game) -> list[Said]:
        return ["Pay 1 Awareness to foil ", game[self.roll.fighter], "’s Outflank, and attack them for free?"]

    def form(self, game: Game) -> Form:
        fighter = game[self.fighter]
        barred = "" if fighter.active and fighter.current("awareness") else "You cannot pay."
        return Form((whether("resist", "Resist (1 Awareness)", "Let it work", barred),))

    def chosen(self, game: Game, words: Words) -> None:
        fighter = game[self.fighter]
        if "resist" in words:
            fighter.lose("awareness", 1)
            game.say("K11", fighter, " pays 1 Awareness and resists: ", OUTCOMES["failure"])
        else:
            game.say("K11", fighter, " does not resist: ", OUTCOMES["success"])
        self.roll.decided(game, "resist" not in words)


class Maneuvers(Module):
    name = "maneuvers"
    actions = (Evade(), Outflank())

    def bars_action(self, game: Game, fighter: Fighter, action: Action) -> str:
        """Whatever bars a Maneuver bars these."""
        return (
            bars_rules(game, fighter, game.rule_set.actions[Maneuver.word]) if action in self.actions else ""
        )

    def on_turn_start(self, game: Game, fighter: Fighter) -> None:
        fighter.passing.evading = False
