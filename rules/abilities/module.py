"""Where abilities meet the rest of the game. It is the last module, so its steps follow the others'."""

from collections.abc import Iterator
from typing import Final

from rules.abilities.actions import UseAbility, UseTechnique, is_used
from rules.abilities.running import begin
from rules.abilities.stored import ability_of
from rules.abilities.targets import allows
from rules.abilities.triggers import acting_conditions, triggers
from rules.core import custom, marks
from rules.core.actions import Action
from rules.core.catalog import Technique
from rules.core.fighter import Fighter
from rules.core.game import Game
from rules.core.module import Attack, Module
from rules.core.orders import Order
from rules.core.steps import Step

# Two fighters who each fall and raise the other as their turns start would otherwise never stop.
MAX_LOST_TURNS: Final = 10


class Abilities(Module):
    name = "abilities"
    actions = (UseTechnique(),)

    def own_actions(self, game: Game, fighter: Fighter) -> list[Action]:
        return [UseAbility(game, fighter, known) for known in custom.customs(game, fighter) if is_used(known)]

    def orders(self, game: Game, fighter: Fighter) -> Iterator[Order]:
        for known in custom.customs(game, fighter):
            ability = ability_of(known.technique)
            if ability.when == "roll" or (ability.when != "use" and not ability.automatic):
                yield Order(
                    f"use {known.technique.slug}", known.technique.name, "T10" if ability.roll else "A5"
                )

    def on_declared(self, game: Game, fighter: Fighter, technique: Technique, target: str) -> None:
        ability = ability_of(technique)
        other = fighter if ability.targets.who == "self" else game.table.fighters.get(target)
        taken = (other.id,) if other and allows(ability.targets, fighter, other) else ()
        begin(game, fighter, technique.name, ability, taken)

    def on_turn_start(self, game: Game, fighter: Fighter) -> None:
        steps = self._at(game, fighter, "turn-start")
        if steps and fighter.marked(marks.LOST_TURNS) >= MAX_LOST_TURNS:
            game.say("A5", fighter, " is spared what happens as a turn starts, so that play can go on.")
        elif steps:
            fighter.mark(marks.LOST_TURNS)
            game.then(*steps)

    def on_turn_end(self, game: Game, fighter: Fighter) -> None:
        if not fighter.active and (lost := fighter.marked(marks.LOST_TURNS)):
            fighter.passing.next_turn[marks.LOST_TURNS] = lost
        game.then(*self._at(game, fighter, "turn-end"))

    def _at(self, game: Game, fighter: Fighter, when: str) -> list[Step]:
        return (
            [*acting_conditions(game, fighter, when), *triggers(game, fighter, when)]
            if fighter.active
            else []
        )

    def on_attack_wounded(self, game: Game, attacker: Fighter, target: Fighter) -> None:
        game.after(*triggers(game, attacker, "hit", target.id), *triggers(game, target, "hurt", attacker.id))

    def on_attack_stopped(self, game: Game, attack: Attack, blocked: bool, blocker: str) -> None:
        if blocked and not attack.armament.ranged:
            game.then(*triggers(game, game[attack.target], "block", attack.attacker))

    def on_exchange_defended(self, game: Game, attack: Attack, blocked: bool) -> None:
        if "guard" not in game.rule_set.pools:  # With no armament to pick, Full Guard is the whole block.
            self.on_attack_stopped(game, attack, blocked, "")

    def on_out_of_fight(self, game: Game, fighter: Fighter) -> None:
        game.after(*triggers(game, fighter, "fall"))
