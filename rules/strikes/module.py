"""Turns, Life and the order of play with Strikes (T2, T3)."""

from typing import Final

from rules.core import custom
from rules.core.actions import ACTION, actions_left
from rules.core.checks import Check, DieCheck
from rules.core.dice import DieRoll
from rules.core.events import Said, Secret
from rules.core.fighter import Fighter
from rules.core.forms import Words
from rules.core.game import Game
from rules.core.looks import Term
from rules.core.module import Attack, Combat, Price
from rules.core.passives import with_passives
from rules.core.turns import take_place
from rules.strikes.strike import EvadeRoll, Strike, wound

BEFORE_FOES, FOES, AFTER_FOES = 2, 1, 0
_WHOLE_TURN: Final = Price(major=True, ad=0)


class Strikes(Combat):
    name = "strikes"
    dice = ("attack",)
    terms = (
        Term("A turn", "T3", "One action. Moving is an action too."),
        Term("Life", "K3", "What a hit takes. At 0 a hero is dying."),
        Term("Guard", "K2", "An attack must beat it to hit. Hits and blocks wear it down."),
    )
    harm_name = "Lethal damage"
    pools = ("life",)

    def numbers(self, game: Game, fighter: Fighter) -> list[tuple[str, int]]:
        return [("Armor", self.armor(game, fighter))]

    def allowances(self, game: Game, fighter: Fighter) -> tuple[str, ...]:
        return ("1 action" if actions_left(game, fighter) else "Action spent",)

    def actions_in_turn(self, game: Game) -> int:
        return 1

    def price(self, fighter: Fighter, price: Price) -> Price:
        return _WHOLE_TURN

    def describe(self, price: Price) -> str:
        return "Action"

    def move_price(self) -> Price:
        return ACTION

    def attack(self, game: Game, attack: Attack, words: Words) -> None:
        strike, target = Strike(attack.attacker, attack), game[attack.target]
        if target.passing.evading:
            custom.before_roll(game, target, "maneuver", attack.attacker)
            game.then(EvadeRoll(target.id, strike))
        else:
            game.then(strike)

    def harm(self, game: Game, fighter: Fighter, amount: int, mental: bool = False) -> None:
        wound(game, fighter, amount)

    def armor(self, game: Game, fighter: Fighter) -> int:
        return with_passives(game.table.rules, fighter, "armor")

    def check(self, fighter: Fighter, check: Check) -> DieCheck:
        return DieCheck(fighter.id, check)

    def life(self, fighter: Fighter) -> tuple[int, int]:
        return fighter.current("life"), fighter.build.life

    def heal(self, fighter: Fighter, amount: int) -> int:
        return fighter.regain("life", amount)

    def rest(self, game: Game, fighter: Fighter, heals: bool) -> None:
        if heals:
            self.heal(fighter, game.house.rest_life)

    def roll_order(self, game: Game, fighter: Fighter) -> None:
        if fighter.side == "foes":
            take_place(game, fighter, FOES)
        elif not fighter.active:
            take_place(game, fighter, AFTER_FOES)
        else:
            custom.before_roll(game, fighter, "maneuver")
            game.then(SeizeMoment(fighter.id))


class SeizeMoment(DieRoll, frozen=True, tag="strikes-order"):
    rule = "T2"
    die = "maneuver"
    essential = True

    def prompt(self, game: Game) -> list[Said]:
        return ["Roll Maneuver to act before the foes."]

    def totalled(self, game: Game, total: int, shown: list[Said]) -> None:
        foes = [foe for foe in game.table.fighters.values() if foe.side == "foes" and foe.active]
        highest = max((foe.current("awareness") for foe in foes), default=0)
        first = total > highest
        against = Secret(f" against Awareness {highest}", tuple(foe.id for foe in foes))
        when = "before" if first else "after"
        game.say(
            "T2", game[self.fighter], " rolls Maneuver: ", *shown, against, f", and acts {when} the foes."
        )
        take_place(game, game[self.fighter], BEFORE_FOES if first else AFTER_FOES)
