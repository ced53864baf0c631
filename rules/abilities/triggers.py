"""Abilities that answer a moment (A5), and conditions that act on their bearer (A7)."""

from msgspec.structs import replace

from rules.abilities.running import begin
from rules.abilities.targets import bars_reach, in_area, in_turn_order
from rules.core import custom
from rules.core.ability import ANSWERS_ATTACK, Ability
from rules.core.conditions import bars_reaction
from rules.core.events import Said
from rules.core.fighter import Fighter
from rules.core.forms import PASS, Field, Form, Option, Words
from rules.core.game import Game
from rules.core.looks import ANSWER
from rules.core.orders import order_of, when
from rules.core.passives import borne
from rules.core.steps import Choice, Step


class Triggered(Step, frozen=True, tag="triggered"):
    """It lies beneath all that a trigger causes, and while it does, nothing sets off another."""

    def run(self, game: Game) -> None:
        pass


def triggers(game: Game, fighter: Fighter, when: str, other: str = "") -> list["Trigger"]:
    slugs = [
        slug
        for slug, known in fighter.techniques.items()
        if (it := known.technique.ability) and it.when == when
    ]
    if not slugs or not game.table.fighting or any(isinstance(step, Triggered) for step in game.table.stack):
        return []
    return [Trigger(fighter.id, slug, when, other) for slug in slugs]


class Trigger(Choice, frozen=True, tag="trigger"):
    """It asks only if the ability has Uses or a cost, and can go ahead."""

    technique: str
    when: str
    target: str = ""  # The other fighter in the attack that it answers.

    rule = "A5"

    @property
    def word(self) -> str:
        return f"use {self.technique}"

    def ability(self, game: Game) -> Ability | None:
        """None if it cannot happen now."""
        fighter = game[self.fighter]
        known = fighter.techniques.get(self.technique)
        ability = known.technique.ability if known else None
        if not known or not ability or ability.when != self.when or fighter.active == (self.when == "fall"):
            return None
        if not ability.automatic and (
            custom.bars(game, fighter, known) or (self.when != "fall" and bars_reaction(fighter))
        ):
            return None
        on_self = ability.targets.burst and any(effect.on == "self" for effect in ability.effects)
        return ability if on_self or self.targets(game, ability) else None

    def targets(self, game: Game, ability: Ability) -> tuple[str, ...]:
        fighter, aim = game[self.fighter], ability.targets
        if self.when in ANSWERS_ATTACK:
            beyond = aim.range is not None and bars_reach(game, fighter, game[self.target], aim.range)
            return () if beyond else (self.target,)
        return in_turn_order(game, in_area(game, fighter, aim, fighter) if aim.burst else [fighter])

    def prompt(self, game: Game) -> list[Said]:
        name = game[self.fighter].techniques[self.technique].technique.name
        return [f"Use {name} on ", game[self.target], "?"] if self.target else [f"Use {name}?"]

    def form(self, game: Game) -> Form:
        fighter, ability = game[self.fighter], self.ability(game)
        if ability is None or ability.automatic:
            return Form()
        option = custom.option(game, fighter, fighter.techniques[self.technique])
        answers = replace(option, rule=self.rule), Option(PASS, "Let it pass")
        return Form(
            (Field("answer", "Your answer", answers, default=PASS, style=ANSWER),), intent=ability.intent
        )

    def standing(self, game: Game, form: Form) -> list[str] | None:
        order = order_of(game[self.fighter], self.word)
        return None if order == "ask" else [self.word] if order == "always" else []

    def as_orders(self, game: Game, form: Form, words: Words) -> dict[str, str]:
        return {self.word: when(self.word in words)}

    def chosen(self, game: Game, words: Words) -> None:
        ability = self.ability(game)
        if ability and (ability.automatic or self.word in words):
            game.then(Fired(self.fighter, self.technique, self.targets(game, ability)), Triggered())


class Fired(Step, frozen=True, tag="fired"):
    """A trigger is paid for only once `Triggered` is down, since its price may be its owner's last Life."""

    fighter: str
    technique: str
    targets: tuple[str, ...]

    def run(self, game: Game) -> None:
        fighter = game[self.fighter]
        known = fighter.techniques[self.technique]
        custom.charge(game, fighter, known)
        begin(game, fighter, known.technique.name, known.technique.ability or Ability(), self.targets)


def acting_conditions(game: Game, fighter: Fighter, when: str) -> list["ConditionActs"]:
    if not fighter.conditions:
        return []
    ending = {
        c.entry for c in fighter.conditions if (f"turn-{c.until}", c.fighter) == ("turn-end", fighter.id)
    }
    return [
        ConditionActs(fighter.id, entry.slug, when == "turn-end" and entry.slug in ending)
        for entry in borne(game.table.rules, fighter)
        if entry.ability.when == when and entry.ability.effects
    ]


class ConditionActs(Step, frozen=True, tag="condition-acts"):
    fighter: str
    entry: str
    last: bool = False  # It may have ended with this very turn, and still acts.

    def run(self, game: Game) -> None:
        fighter, entry = game[self.fighter], game.table.rules.condition(self.entry)
        if entry and fighter.active and (self.last or entry in borne(game.table.rules, fighter)):
            game.say("A7", fighter, f" feels the effect of being {entry.name}.")
            begin(game, fighter, entry.name, entry.ability, (fighter.id,))
