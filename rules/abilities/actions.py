"""Each ability that a fighter can use is an action of its own (A1). So is each item, which builds on this."""

from typing import Final

from msgspec.structs import replace

from rules.abilities.icons import ability_icon
from rules.abilities.running import begin
from rules.abilities.stored import ability_of
from rules.abilities.targets import area_of, taken_by, target_fields
from rules.core import custom, marks
from rules.core.ability import Ability, Targets
from rules.core.actions import ACTION, SMALL, Action, real_price
from rules.core.attacks import bars_melee
from rules.core.effects import Attack, Heal
from rules.core.fighter import Fighter, Known
from rules.core.forms import Field, Need, Option, Words
from rules.core.game import Game
from rules.core.looks import CUSTOM_TECHNIQUE, TARGET, Look
from rules.core.steps import Step

PRICES: Final = {"free": None, "small": SMALL, "action": ACTION}
UNHURT: Final = "Already at full health."


def ability_word(slug: str) -> str:
    return f"ability-{slug}"


def _unhurt(game: Game, fighter: Fighter) -> bool:
    left, most = game.combat.life(fighter)
    return left == most


class Usable(Action):
    """What an ability and an item share. One is made for each fighter, as they stand."""

    def __init__(self, word: str, name: str, text: str, ability: Ability) -> None:
        self.word, self.label, self.ability = word, name, ability
        self.base_price = PRICES[ability.action]
        self.timing = "turn or outside" if self.base_price or ability.aggressive else "any time"
        self.intent, self.area = ability.intent, area_of(ability.targets)
        self.group = "attack" if ability.aggressive and ability.targets.who != "self" else "other"
        self.look = Look(text, icon=ability_icon(ability), confirm=True)

    def spend(self, game: Game, fighter: Fighter) -> None:
        raise NotImplementedError

    @property
    def once_a_turn(self) -> bool:
        return self.base_price is None and self.ability.aggressive

    def bar(self, game: Game, fighter: Fighter) -> str:
        ability = self.ability
        if self.once_a_turn and fighter.marked(marks.used(self.word)) and not game.forced:
            return "It is once a turn."
        if any(self._is_rolling(step, fighter) for step in game.table.stack):
            return "Finish using it first."
        if ability.effects and all(isinstance(effect, Attack) for effect in ability.effects):
            return bars_melee(game, fighter)
        return ""

    def _is_rolling(self, step: Step, fighter: Fighter) -> bool:
        use = getattr(step, "use", None)
        waits = self.ability.resist or any(isinstance(effect.amount, str) for effect in self.ability.effects)
        return bool(waits and use and use.name == self.label and fighter.id in step.involves())

    def fields(self, game: Game, fighter: Fighter) -> list[Field]:
        field, *rest = target_fields(game, fighter, self.ability)
        heals = [effect.on for effect in self.ability.effects if isinstance(effect, Heal)]
        if heals and not self.area and self.intent != "harms":
            options = tuple(
                replace(option, warning=UNHURT)
                if _unhurt(game, game[option.fighter] if "target" in heals else fighter)
                and game[option.fighter].side == fighter.side
                else option
                for option in field.options
            )
            field = replace(field, options=options)
        return [field, *rest]

    def perform(self, game: Game, fighter: Fighter, words: Words) -> None:
        targets = taken_by(game, fighter, self.ability.targets, words)
        if game.table.fighting:
            fighter.mark(marks.used(self.word))
        self.spend(game, fighter)
        begin(game, fighter, self.label, self.ability, targets)


class UseAbility(Usable):
    rule = "A1"

    def __init__(self, game: Game, fighter: Fighter, known: Known) -> None:
        technique, self.known = known.technique, known
        text = "" if technique.guide_only and fighter.side == "heroes" else technique.text
        super().__init__(ability_word(technique.slug), technique.name, text, ability_of(technique))
        self.source = technique.slug
        uses = "" if technique.unlimited else "1 Use"
        self.also_costs = ", ".join(filter(None, (custom.cost_note(game, fighter, technique), uses)))

    def bar(self, game: Game, fighter: Fighter) -> str:
        price = real_price(game, fighter, self.base_price)
        return custom.bars(game, fighter, self.known, price.ad if price else 0) or super().bar(game, fighter)

    def spend(self, game: Game, fighter: Fighter) -> None:
        custom.charge(game, fighter, self.known)


def is_used(known: Known) -> bool:
    """Whether it is used by itself, as a trigger, a passive and one that goes with a roll are not."""
    ability = ability_of(known.technique)
    return ability.when == "use" and bool(ability.effects or not ability.passive)


class UseTechnique(Action):
    """One action for all the abilities that T10's flat form can express. Programs send it; screens don't."""

    word, label, rule = "use", "Use a technique", "T10"
    look = Look("Use one of your campaign’s own techniques.", unlisted=True)
    prominence = "seldom"
    timing = "any time"
    base_price = None

    def usable(self, game: Game, fighter: Fighter) -> dict[str, Ability]:
        abilities = {
            k.technique.slug: ability_of(k.technique) for k in custom.customs(game, fighter) if is_used(k)
        }
        return {
            slug: ability
            for slug, ability in abilities.items()
            if ability.action == "free"
            and not (ability.aggressive or ability.resist)
            and ability.targets in (Targets(), Targets(who="any", range="any"))
        }

    def concerns(self, game: Game, fighter: Fighter) -> bool:
        return bool(self.usable(game, fighter))

    def fields(self, game: Game, fighter: Fighter) -> list[Field]:
        usable = self.usable(game, fighter)
        options = tuple(custom.option(game, fighter, fighter.techniques[slug]) for slug in usable)
        empty = "You have no technique to use now."
        fields = [Field("use", "Technique", options, empty=empty, style=CUSTOM_TECHNIQUE)]
        if aimed := tuple(f"use {slug}" for slug, ability in usable.items() if ability.targets.who != "self"):
            needs = (Need(aimed, "That technique takes no target."),)
            everyone = [*game.others(fighter), fighter]
            aims = tuple(Option(f"target {one.id}", "", needs=needs, fighter=one.id) for one in everyone)
            fields.append(Field("target", "Target", aims, style=TARGET))
        return fields

    def perform(self, game: Game, fighter: Fighter, words: Words) -> None:
        known = fighter.techniques[words.value("use")]
        custom.charge(game, fighter, known)
        begin(game, fighter, known.technique.name, ability_of(known.technique), (words.target or fighter.id,))
