"""Breaking and disarming (B13 to B15)."""

from typing import Final

from rules.core import custom
from rules.core.dice import DieRoll
from rules.core.events import Outcome, Said, outward, secret
from rules.core.forms import Field, Form, Option, Words
from rules.core.game import Game
from rules.core.gear import set_carry
from rules.core.looks import ANSWER
from rules.core.module import Attack
from rules.core.orders import order_of
from rules.core.steps import Choice

_LABELS: Final = {"break": "Break it", "disarm": "Hook it away"}


def after_block(game: Game, attack: Attack, blocker: str) -> None:
    carried = game[attack.target].armaments.get(blocker)
    if carried is None or carried.armament.natural:
        return
    traits, durability = attack.armament.traits, carried.armament.durability
    ways = ["break"] if "breaking" in traits and durability is not None else []
    ways += ["disarm"] if "hook" in traits else []
    if ways:
        game.then(PickWay(attack.attacker, attack.target, blocker, durability or 0, tuple(ways)))


def _lapsed(game: Game, fighter: str, target: str, key: str) -> str:
    carried = game[target].armaments.get(key)
    return "" if game[fighter].active and carried and carried.carry == "wielded" else "The chance has passed."


class PickWay(Choice, frozen=True, tag="break-or-disarm"):
    target: str
    key: str
    durability: int
    ways: tuple[str, ...]

    rule = "B14"

    def lapsed(self, game: Game) -> str:
        return _lapsed(game, self.fighter, self.target, self.key)

    def prompt(self, game: Game) -> list[Said]:
        target = game[self.target]
        arm = outward(target, f" ({target.armaments[self.key].armament.name})")
        return [target, " blocked", arm, ". Break it, or hook it away?"]

    def form(self, game: Game) -> Form:
        return Form(
            (
                Field(
                    "answer",
                    "Your answer",
                    tuple(Option(way, _LABELS[way]) for way in self.ways),
                    style=ANSWER,
                ),
            )
        )

    def standing(self, game: Game, form: Form) -> list[str] | None:
        return None if order_of(game[self.fighter], "break") == "ask" else []

    def as_orders(self, game: Game, form: Form, words: Words) -> dict[str, str]:
        return {"break": "always"} if words == form.read([]) else {}

    def chosen(self, game: Game, words: Words) -> None:
        custom.before_roll(game, game[self.fighter], "brace", self.target)
        game.then(Wrench(self.fighter, self.target, self.key, self.durability if "break" in words else None))


class Wrench(DieRoll, frozen=True, tag="wrench"):
    target: str
    key: str
    durability: int | None = None  # The DR to beat; without one, it is a disarm.

    @property
    def rule(self) -> str:  # type: ignore[override]
        return "B14" if self.durability is None else "B13"

    def lapsed(self, game: Game) -> str:
        return _lapsed(game, self.fighter, self.target, self.key)

    def _aim(self, game: Game) -> list[Said]:
        target = game[self.target]
        verb = "hook away " if self.durability is None else "break "
        return [verb, target, "’s ", outward(target, target.armaments[self.key].armament.name, "armament")]

    def prompt(self, game: Game) -> list[Said]:
        return ["Roll Brace to ", *self._aim(game), "."]

    def totalled(self, game: Game, total: int, shown: list[Said]) -> None:
        target = game[self.target]
        carried = target.armaments[self.key]
        breaking = self.durability is not None
        needed = target.current("stamina") if self.durability is None else self.durability
        won = total > needed
        working = f"{'Beats' if won else 'Does not beat'} {'DR' if breaking else 'Stamina'} {needed}: "
        outcome = (
            Outcome("Broken" if breaking else "Disarmed", "success")
            if won
            else Outcome("It holds", "failure")
        )
        said = [game[self.fighter], " tries to ", *self._aim(game), ". Brace: ", *shown, ". "]
        game.say(self.rule, *said, secret(target, working), outcome)
        if won:
            set_carry(game, target, carried, "broken" if breaking else "dropped")
            if bonus := carried.armament.guard_bonus:
                numbers = secret(target, f" of {bonus}, leaving {target.current('guard')}")
                game.say("B15", target, " loses that armament’s Guard bonus", numbers, ".")
