"""Loading (X15)."""

from rules.core.actions import NO_WORDS, SMALL, Action, bars_price, real_price
from rules.core.events import count, outward
from rules.core.fighter import Carried, Fighter
from rules.core.forms import Field, Option, Words
from rules.core.game import Game
from rules.core.looks import ARMAMENT, Look
from rules.core.module import Price


def bars_loading(carried: Carried) -> str:
    if carried.carry != "wielded":
        return "It is not in your hands."
    if not carried.load_left:
        return "It is loaded."
    return "" if carried.ammo else "You have no ammunition."


def next_price(carried: Carried) -> Price:
    step = carried.armament.loading[-carried.load_left]
    return Price(step.major, step.cost)


def take_step(game: Game, fighter: Fighter, carried: Carried) -> None:
    carried.load_left -= 1
    progress = f"{count(carried.load_left, 'step')} to go" if carried.load_left else "ready"
    game.say("X15", fighter, " loads", outward(fighter, f" ({carried.armament.name})"), f": {progress}.")


def fire(carried: Carried) -> None:
    carried.ammo -= 1
    carried.load_left = len(carried.armament.loading)


class Load(Action):
    word, label, rule, group = "load", "Load", "X15", "attack"
    look = Look("Take the next step in loading.", icon="refresh-cw", key="l", urgency=30)
    timing = "turn or outside"

    def _loaders(self, fighter: Fighter) -> list[Carried]:
        return [carried for carried in fighter.wielded if carried.armament.loading]

    def concerns(self, game: Game, fighter: Fighter) -> bool:
        return bool(self._loaders(fighter))

    def price(self, game: Game, fighter: Fighter, words: Words = NO_WORDS) -> Price:
        if words:
            return next_price(fighter.armaments[words.value("with")])
        return min((next_price(c) for c in self._loaders(fighter) if not bars_loading(c)), default=SMALL)

    def fields(self, game: Game, fighter: Fighter) -> list[Field]:
        options = tuple(
            Option(
                f"with {carried.key}",
                carried.armament.name,
                bars_loading(carried)
                or bars_price(game, fighter, real_price(game, fighter, next_price(carried))),
                value=carried.key,
            )
            for carried in self._loaders(fighter)
        )
        return [
            Field("with", "Armament", options, empty="You wield nothing that needs loading.", style=ARMAMENT)
        ]

    def perform(self, game: Game, fighter: Fighter, words: Words) -> None:
        carried = fighter.armaments[words.value("with")]
        if not game.table.fighting:
            carried.load_left = 1  # Between fights there is time for every step.
        take_step(game, fighter, carried)


LOAD = Load()
