"""The Guide rules (T11)."""

from typing import Final, Literal, NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from rules.commands.base import Command, named, several, within
from rules.core import grants
from rules.core.catalog import POOLS, ROLLS
from rules.core.conditions import (
    afflict,
    condition_for,
    condition_word,
    for_rounds,
    lift,
)
from rules.core.events import GUIDE, secret, signed, title
from rules.core.fighter import Condition, Fighter, Modifier, Secrecy, State
from rules.core.game import Game
from rules.core.harm import fall_if_spent
from rules.core.holds import begin_hold, end_holds, engage, place, set_state
from rules.core.limits import DIE_SIDES, MAX_CONDITIONS, MAX_NAME
from rules.core.names import disguise
from rules.core.refusal import Refusal
from rules.core.scene import FARTHEST
from rules.core.steps import Step

# The first two are used up; the rest last until the Guide lifts them or the encounter ends.
GRANTS: Final = {
    grants.FREE_ACTION: "A free action",
    grants.CONTACT: "Contact for a Shove",
    grants.NO_ACCESS: "Cannot be reached to Restrain",
    grants.ALLOW_ARMAMENTS: "Long and ranged armaments count as medium in a hold",
    grants.NO_RESISTING["athletics"]: "Cannot resist with Athletics",
    grants.NO_RESISTING["endurance"]: "Cannot resist with Endurance",
    grants.NO_RESISTING["evasion"]: "Cannot resist with Evasion",
    grants.RULED_OUT["attack"]: "The hold rules out attacks",
    grants.RULED_OUT["shove"]: "The hold rules out Shoves",
    grants.RULED_OUT["technique"]: "The hold rules out techniques",
}
MODIFIED_ROLLS: Final = ("", *ROLLS, "shove", "check")


class Harm(Command, frozen=True, tag="harm"):
    fighters: tuple[str, ...]
    amount: int
    mental: bool = False

    def run(self, game: Game) -> None:
        within("Harm", self.amount, 1, 999)
        for fighter in several(game, self.fighters):
            game.then(Ruled(fighter.id, self.amount, self.mental))


class Ruled(Step, frozen=True, tag="ruled-harm"):
    """The Guide's harm to one fighter, whose rolls are over before the next is harmed."""

    fighter: str
    amount: int
    mental: bool = False

    def run(self, game: Game) -> None:
        game.say("T11", "The Guide deals harm to ", game[self.fighter], ".", kind="ruling")
        game.combat.harm(game, game[self.fighter], self.amount, self.mental)


class Change(Struct, frozen=True):
    """A new current value. With `was`, it is refused if someone else has changed that value meanwhile."""

    name: str  # A pool, "stamina_max", "ad_used", "ad_wounded", "md_used", "md_wounded" or "uses SLUG".
    value: int
    was: int | None = None


class Adjustable(NamedTuple):
    """A number that `Adjust` can set: part of a pool, or the Uses of a technique."""

    label: str
    value: int
    pool: str = ""
    part: Literal["current", "max", "used", "wounded"] = "current"
    technique: str = ""


def adjustables(fighter: Fighter) -> dict[str, Adjustable]:
    """Everything that `Adjust` can set, as it stands, by the name that a `Change` gives."""
    found = {
        pool: Adjustable(title(pool), fighter.current(pool), pool)
        for pool in POOLS
        if pool not in ("ad", "md")
    }
    found["stamina_max"] = Adjustable("Maximum Stamina", fighter.maximum("stamina"), "stamina", "max")
    for pool in ("ad", "md"):
        for part in ("used", "wounded"):
            name = f"{pool}_{part}"
            found[name] = Adjustable(f"{title(part)} {title(pool)}", getattr(fighter.spent, name), pool, part)
    for slug, known in fighter.techniques.items():
        found[f"uses {slug}"] = Adjustable(f"{known.technique.name} Uses", known.uses, technique=slug)
    return found


class Adjust(Command, frozen=True, tag="adjust"):
    fighter: str
    changes: tuple[Change, ...] = ()
    state: State | None = None

    def run(self, game: Game) -> None:
        fighter = game[self.fighter]
        before, alive = adjustables(fighter), game.combat.life(fighter)[0]
        for change in sorted(self.changes, key=lambda change: change.name != "stamina_max"):
            if change.name not in before:
                raise Refusal(f"There is no “{change.name[:40]}” to adjust.")
            number = before[change.name]
            if change.was not in (None, number.value):
                raise Refusal(f"{number.label} has changed to {number.value} meanwhile. Look again.")
            self._set(fighter, number, change)
            text = f": {number.label} {number.value} → {change.value}"
            game.say("T11", "The Guide adjusts ", fighter, secret(fighter, text), ".", kind="ruling")
        fighter.fit()
        if self.state and self.state != fighter.state:
            game.say("T11", "The Guide rules on ", fighter, ".", kind="ruling")
            fighter.surrendered &= self.state != "active"
            set_state(game, fighter, self.state, "T11")
        else:
            fall_if_spent(game, fighter, alive)

    def _set(self, fighter: Fighter, number: Adjustable, change: Change) -> None:
        label, pool, value = number.label, number.pool, change.value
        if number.technique:
            known = fighter.techniques[number.technique]
            within(label, value, 0, known.rank)
            known.spent = known.rank - value
        elif number.part in ("used", "wounded"):
            within(label, value, 0, fighter.maximum(pool))
            setattr(fighter.spent, change.name, value)
        else:
            top = fighter.build.defence(pool) if number.part == "max" else fighter.maximum(pool)
            within(label, value, 0, top + (fighter.build.strength if pool == "guard" else 0))
            setattr(fighter.spent, change.name, top - value)


def _condition(game: Game, text: str, listed: bool) -> Condition:
    if not listed:
        return Condition(condition_word(named("A condition", text, 40)))
    if condition := condition_for(game, text):
        return condition
    raise Refusal("That condition is not in this campaign’s catalog.")


class Afflict(Command, frozen=True, tag="afflict"):
    """Set a condition: until `whose` turn (or their own) starts or ends, for `rounds`, or for good."""

    fighters: tuple[str, ...]
    condition: str
    until: Literal["", "start", "end"] = ""
    whose: str = ""
    rounds: int = 0
    listed: bool = False  # `condition` is the slug of a catalog condition (A7), and not free text.

    def run(self, game: Game) -> None:
        untimed = _condition(game, self.condition, self.listed)
        within("Rounds", self.rounds, 0, 99)
        if (self.until or self.rounds) and game.table.phase == "outside":
            raise Refusal("Turns and rounds run only in an encounter.")
        game.say("T11", "The Guide sets a condition.", kind="ruling", owner=GUIDE)
        for fighter in several(game, self.fighters):
            condition = for_rounds(game, fighter, untimed, self.rounds)
            if self.until:
                condition = replace(untimed, until=self.until, fighter=game[self.whose or fighter.id].id)
            afflict(game, fighter, condition, "T8")


class Relieve(Command, frozen=True, tag="relieve"):
    """Lift a condition, by its word or by its slug in the catalog."""

    fighters: tuple[str, ...]
    condition: str

    def run(self, game: Game) -> None:
        word = condition_word(self.condition)
        for fighter in several(game, self.fighters):
            for condition in list(fighter.conditions):
                if word in (condition.word, condition.entry):
                    lift(game, fighter, condition, "T8", ruling=True)


class Modify(Command, frozen=True, tag="modify"):
    """A modifier on the fighter's next roll of a kind. With nothing in it, it clears those that wait."""

    fighter: str
    bonus: int = 0
    edge: int = 0
    die: int = 0
    roll: str = ""
    label: str = ""

    def run(self, game: Game) -> None:
        fighter = game[self.fighter]
        within("A bonus", self.bonus, -20, 20)
        within("Edge", self.edge, -10, 10)
        if abs(self.die) not in (0, *DIE_SIDES) or self.roll not in MODIFIED_ROLLS:
            raise Refusal("Pick a real die and a kind of roll from the list.")
        waiting = fighter.passing.modifiers
        if not (self.bonus or self.edge or self.die):
            waiting[:] = [modifier for modifier in waiting if modifier.declared]
            game.say(
                "T11", "The Guide clears the modifiers on ", fighter, ".", kind="ruling", owner=fighter.id
            )
            return
        within("The number of waiting modifiers", len(waiting) + 1, 1, MAX_CONDITIONS)
        label = named("A reason", self.label or "Guide", 40)
        waiting.append(Modifier(label, self.bonus, self.edge, self.die, self.roll))
        parts = [
            signed(self.bonus) if self.bonus else "",
            f"{signed(self.edge)} Edge" if self.edge else "",
            f"a d{abs(self.die)} of {'advantage' if self.die > 0 else 'disadvantage'}" if self.die else "",
        ]
        roll = f"{self.roll} roll".strip()
        text = f"’s next {roll} has {', '.join(filter(None, parts))} ({label})."
        game.say("T11", fighter, text, kind="ruling", owner=fighter.id)


class Grant(Command, frozen=True, tag="grant"):
    fighter: str
    grant: str
    on: bool = True

    def run(self, game: Game) -> None:
        if self.grant not in GRANTS:
            raise Refusal("Pick a ruling from the list.")
        granted = game[self.fighter].passing.grants
        if self.on:
            granted[self.grant] = granted.get(self.grant, 0) + 1 if self.grant == grants.FREE_ACTION else 1
        else:
            granted.pop(self.grant, None)
        verb = "The Guide rules for " if self.on else "The Guide lifts a ruling on "
        game.say("T11", verb, game[self.fighter], f": {GRANTS[self.grant]}.", kind="ruling")


class Put(Command, frozen=True, tag="put"):
    fighter: str
    x: float
    y: float | None = None

    def run(self, game: Game) -> None:
        fighter = game[self.fighter]
        y = fighter.passing.y if self.y is None else self.y
        within("A position", self.x, -FARTHEST, FARTHEST)
        within("A position", y, -FARTHEST, FARTHEST)
        to = game.ground.snap(game.table, fighter, (self.x, y))
        game.say("T11", "The Guide puts ", fighter, " at ", game.name_place(fighter, to), ".", kind="ruling")
        place(game, [(fighter, to)])


class SetHold(Command, frozen=True, tag="set-hold"):
    """Set how two fighters stand. `level` is the held's Restrained level, where Control is on."""

    holder: str
    held: str
    tie: Literal["hold", "engaged", "free"] = "hold"
    level: int = 1

    def run(self, game: Game) -> None:
        holder, held = game[self.holder], game[self.held]
        within("Restrained", self.level, 1, 3)
        if holder is held or not (holder.active and held.active and game.close(holder, held)):
            raise Refusal("That takes two active fighters who are Close.")
        if not game.table.fighting:
            raise Refusal("No fight is under way.")
        text = {"hold": " holds ", "engaged": " is Engaged with ", "free": " is clear of "}[self.tie]
        game.say("T11", "The Guide rules that ", holder, text, held, ".", kind="ruling")
        if self.tie == "hold":
            begin_hold(game, holder, held, "T11")
            if held.passing.restrained not in (0, self.level):
                held.passing.restrained = self.level
                game.say("T11", held, f" is Restrained {self.level}.", kind="ruling")
            return
        end_holds(game, "T11", holder=holder.id, held=held.id)
        end_holds(game, "T11", holder=held.id, held=holder.id)
        engage(game, holder, held)
        if self.tie == "free":
            game.table.engagements.remove((min(holder.id, held.id), max(holder.id, held.id)))


class Conceal(Command, frozen=True, tag="conceal"):
    """How much the players know of these foes. Those under one disguise are numbered."""

    fighters: tuple[str, ...]
    secrecy: Secrecy
    alias: str = ""

    def run(self, game: Game) -> None:
        foes = several(game, self.fighters)
        if any(foe.side != "foes" for foe in foes):
            raise Refusal("Only foes have secrets.")
        if self.secrecy == "disguised":
            for group in [foes] if self.alias else [[foe] for foe in foes]:
                alias = named("A disguise", self.alias or group[0].alias, MAX_NAME)
                disguise(group, alias, game.table.fighters.values())
                for foe in group:
                    foe.secrecy = "disguised"
        for foe in foes:
            foe.secrecy = self.secrecy
            game.say("T11", foe, f" is now shown as: {self.secrecy}.", kind="ruling", owner=GUIDE)
