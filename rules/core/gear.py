"""Wielding, stowing, dropping and mending armaments (T7), and what that does to Guard (B15)."""

from typing import ClassVar

from rules.core.actions import SMALL, Action, Timing
from rules.core.events import outward
from rules.core.fighter import Carried, Carry, Fighter
from rules.core.forms import Field, Option, Words
from rules.core.game import Game
from rules.core.limits import MAX_ARMAMENTS
from rules.core.looks import ARMAMENT, Look
from rules.core.module import Price


def set_carry(game: Game, fighter: Fighter, carried: Carried, carry: Carry) -> None:
    """Guard is stored as a loss from its maximum, so both fall together when an armament goes."""
    raised = carry == "wielded" and carried.carry != "wielded"
    if raised and (game.table.fighting or fighter.state in ("dying", "detached", "stable")):
        fighter.spent.guard += carried.armament.guard_bonus
    if carry != "dropped":
        fighter.passing.dropped.pop(carried.key, None)
    elif carried.carry != "dropped" and game.table.fighting:
        fighter.passing.dropped[carried.key] = fighter.place
    carried.carry = carry
    fighter.fit()


def fits(fighter: Fighter, carried: Carried) -> bool:
    return carried.armament.natural or carried.armament.hands <= fighter.free_hands


def free_hands(game: Game, fighter: Fighter) -> None:
    """After a catalog edit, stow whatever no longer has the hands that it needs."""
    for carried in fighter.armaments.values():
        if carried.armament.natural and carried.carry != "wielded":
            set_carry(game, fighter, carried, "wielded")
    for carried in reversed(fighter.wielded):
        if fighter.free_hands < 0 and carried.armament.hands and not carried.armament.natural:
            set_carry(game, fighter, carried, "stowed")


class Handle(Action):
    rule, group = "T7", "gear"
    timing: Timing = "turn or outside"
    base_price: Price | None = SMALL
    sources: ClassVar[tuple[Carry, ...]]
    result: ClassVar[Carry]
    verb: ClassVar[str]

    def handled(self, fighter: Fighter) -> list[Carried]:
        return [c for c in fighter.armaments.values() if c.carry in self.sources and not c.armament.natural]

    def options(self, game: Game, fighter: Fighter) -> list[Option]:
        return [
            Option(
                f"with {carried.key}",
                carried.armament.name,
                "" if self.result != "wielded" or fits(fighter, carried) else "Your hands are full.",
                value=carried.key,
            )
            for carried in self.handled(fighter)
        ]

    def concerns(self, game: Game, fighter: Fighter) -> bool:
        return bool(self.handled(fighter))

    def fields(self, game: Game, fighter: Fighter) -> list[Field]:
        empty = f"You have nothing to {self.label.lower()}."
        return [Field("with", "Armament", tuple(self.options(game, fighter)), empty=empty, style=ARMAMENT)]

    def perform(self, game: Game, fighter: Fighter, words: Words) -> None:
        carried = fighter.armaments[words.value("with")]
        set_carry(game, fighter, carried, self.result)
        game.say(
            "T7", fighter, f" {self.verb}: ", outward(fighter, carried.armament.name, "an armament"), "."
        )


class Wield(Handle):
    word, label, verb = "wield", "Wield", "wields"
    look = Look("Take a stowed armament in hand.", icon="sword", seldom=True)
    sources, result = ("stowed",), "wielded"


class Stow(Handle):
    word, label, verb = "stow", "Stow", "stows"
    look = Look("Put an armament away.", icon="backpack", seldom=True)
    sources, result = ("wielded",), "stowed"


class Drop(Handle):
    word, label, verb = "drop", "Drop", "drops"
    look = Look("Let an armament fall where you stand.", icon="arrow-down-to-line", seldom=True, confirm=True)
    timing = "any time"
    base_price = None
    sources, result = ("wielded",), "dropped"


class Mend(Handle):
    word, label, verb = "mend", "Mend", "mends"
    look = Look("Repair a broken armament.", icon="hammer")
    timing = "outside"
    sources, result = ("broken",), "stowed"


class PickUp(Handle):
    """Pick up a dropped armament, stowing it if hands are full. Another's is "with KEY of FIGHTER"."""

    word, label, verb = "pick-up", "Pick up", "picks up"
    look = Look("Take up an armament that you dropped.", icon="arrow-up-from-line", urgency=20)
    sources = ("dropped",)

    def concerns(self, game: Game, fighter: Fighter) -> bool:
        return bool(self.options(game, fighter))

    def lying(self, game: Game, fighter: Fighter) -> dict[str, tuple[Fighter, Carried]]:
        """Each dropped armament and its owner, by its word."""
        owners = [fighter]
        if len(fighter.armaments) < MAX_ARMAMENTS and any(
            f.passing.dropped or f.passing.found for f in game.table.fighters.values()
        ):
            owners += [
                other for other in game.others(fighter) if other.passing.dropped or other.passing.found
            ]
        return {
            f"with {carried.key}" + ("" if owner is fighter else f" of {owner.id}"): (owner, carried)
            for owner in owners
            for carried in owner.armaments.values()
            if (carried.carry == "dropped" and not carried.armament.natural)
            # What a fighter took from another can be taken back once they have fallen.
            or (not owner.active and carried.key in owner.passing.found and carried.carry != "broken")
        }

    def options(self, game: Game, fighter: Fighter) -> list[Option]:
        options = []
        for word, (owner, carried) in self.lying(game, fighter).items():
            lies = owner.passing.dropped.get(carried.key, owner.place)
            ground = game.ground
            there = (lies,) if carried.key in owner.passing.dropped else ground.body(owner)
            if fighter.side == "heroes" and owner.side == "foes" and not ground.shows(game.table, there):
                continue
            far = game.table.fighting and not game.forced and not ground.touches(ground.body(fighter), there)
            barred = "It lies too far away." if far else ""
            options.append(Option(word, carried.armament.name, barred, value=carried.key))
        return options

    def perform(self, game: Game, fighter: Fighter, words: Words) -> None:
        owner, carried = self.lying(game, fighter)[words.picked["with"][0].word]
        if owner is not fighter:
            set_carry(game, owner, carried, "stowed")
            del owner.armaments[carried.key]
            first = owner.passing.found.pop(carried.key, owner.id)
            found, carried = carried, fighter.give(carried.armament)
            carried.ammo, carried.load_left = found.ammo, found.load_left
            if first != fighter.id and game.table.fighting:
                fighter.passing.found[carried.key] = first
        set_carry(game, fighter, carried, "wielded" if fits(fighter, carried) else "stowed")
        game.say("T7", fighter, " picks up: ", outward(fighter, carried.armament.name, "an armament"), ".")
