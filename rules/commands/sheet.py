"""Changes to what is written on a sheet. A player makes them for their own hero."""

from typing import Any, Final

import msgspec
from msgspec.structs import replace

from rules.commands.base import Command, named, several, within
from rules.core.catalog import Armament, Technique
from rules.core.events import GUIDE, title
from rules.core.fighter import BUILD_FIELDS, TEMPERAMENTS, Build, Carry, Condition, Known, Side
from rules.core.game import Game
from rules.core.gear import fits, free_hands, set_carry
from rules.core.harm import fall_if_spent
from rules.core.limits import MAX_AMMO, MAX_ARMAMENTS, MAX_NAME, MAX_RANK, build_faults
from rules.core.refusal import Refusal, refuse

MAX_TECHNIQUES: Final = 40
MAX_EXPERIENCE: Final = 1_000_000


def edited(build: Build, fields: dict[str, Any]) -> Build:
    old = msgspec.structs.asdict(build)
    for name in fields.keys() - set(BUILD_FIELDS):
        raise Refusal(f"A sheet has no “{name[:40]}”.")
    try:
        build = msgspec.convert(old | fields, Build)
    except msgspec.ValidationError as error:
        raise Refusal(f"That does not fit the sheet: {error}.") from None
    refuse(" ".join(build_faults(build).values()))
    return build


class EditSheet(Command, frozen=True, tag="edit-sheet"):
    """Edit a sheet. `build` holds only the fields that change, so that two people's edits both land."""

    fighter: str
    build: dict[str, Any] = {}
    name: str | None = None
    temperament: str | None = None
    side: Side | None = None
    breaks: bool | None = None
    boss: bool | None = None

    def needs_guide(self) -> bool:
        return (self.side, self.breaks, self.boss) != (None, None, None)

    def run(self, game: Game) -> None:
        fighter = game[self.fighter]
        old, alive = msgspec.structs.asdict(fighter.build), game.combat.life(fighter)[0]
        fighter.build = edited(fighter.build, self.build)
        changes = [
            f"{title(name)} {_shown(old[name])} → {_shown(new)}"
            for name, new in self.build.items()
            if new != old[name]
        ]
        if self.name is not None and (name := named("A name", self.name, MAX_NAME)) != fighter.name:
            game.say(
                "T1", fighter, " has a new name.", owner=fighter.id if fighter.side == "heroes" else GUIDE
            )
            fighter.name = name
        if self.temperament not in (None, fighter.temperament):
            if self.temperament not in ("", *TEMPERAMENTS):
                raise Refusal(f"A temperament is one of {', '.join(TEMPERAMENTS)}.")
            fighter.temperament = self.temperament or ""
        fighter.breaks = fighter.breaks if self.breaks is None else self.breaks
        fighter.boss = fighter.boss if self.boss is None else self.boss
        if self.side not in (None, fighter.side):
            fighter.side = self.side or fighter.side
            if fighter.side == "heroes":
                fighter.secrecy = "full"  # Only foes have secrets.
            changes.append(f"now with the {fighter.side}")
        fighter.fit()
        if changes:
            game.say("T1", fighter, f"’s sheet: {', '.join(changes)}.", owner=fighter.id)
        fall_if_spent(game, fighter, alive)


def _shown(value: object) -> str:
    return "derived" if value is None else {"True": "yes", "False": "no"}.get(str(value), str(value))


class Acquire(Command, frozen=True, tag="acquire"):
    """Gain an armament. It is wielded if hands are free, except in a fight, where that is an action."""

    fighter: str
    armament: Armament

    guide_only = False

    def run(self, game: Game) -> None:
        fighter = game[self.fighter]
        if len(fighter.armaments) >= MAX_ARMAMENTS:
            raise Refusal(f"A fighter carries at most {MAX_ARMAMENTS} armaments.")
        carried = fighter.give(self.armament)
        if not game.table.fighting and fits(fighter, carried):
            set_carry(game, fighter, carried, "wielded")
        game.say("T7", fighter, f" gains: {self.armament.name}.", owner=fighter.id)


class SetArmament(Command, frozen=True, tag="set-armament"):
    """Restock or discard a carried armament. Setting its state outright is a ruling."""

    fighter: str
    key: str
    ammo: int | None = None
    discard: bool = False
    carry: Carry | None = None
    loaded: bool | None = None

    def needs_guide(self) -> bool:
        return self.carry is not None or self.loaded is not None

    def run(self, game: Game) -> None:
        fighter = game[self.fighter]
        carried = fighter.armaments.get(self.key)
        if carried is None:
            raise Refusal("That armament is no longer carried.")
        changes = []
        if self.ammo is not None:
            within("Ammunition", self.ammo, 0, MAX_AMMO)
            changes.append(f"ammunition {carried.ammo} → {self.ammo}")
            carried.ammo = self.ammo
        if self.loaded is not None:
            carried.load_left = 0 if self.loaded else len(carried.armament.loading)
            changes.append("loaded" if self.loaded else "unloaded")
        if self.carry and self.carry != carried.carry:
            if carried.armament.natural:
                raise Refusal("A natural armament is always wielded.")
            if self.carry == "wielded" and not fits(fighter, carried):
                raise Refusal("There are no free hands for it.")
            set_carry(game, fighter, carried, self.carry)
            changes.append(self.carry)
        if self.discard:
            set_carry(game, fighter, carried, "stowed")
            del fighter.armaments[self.key]
            changes.append("discarded")
        if changes:
            text = f"’s {carried.armament.name}: {', '.join(changes)}."
            game.say("T7", fighter, text, kind="ruling" if self.needs_guide() else "", owner=fighter.id)


class Learn(Command, frozen=True, tag="learn"):
    """Set a technique's Rank. Rank 0 forgets it."""

    fighter: str
    technique: Technique
    rank: int

    guide_only = False

    def run(self, game: Game) -> None:
        within("Rank", self.rank, 0, MAX_RANK)
        fighter, slug = game[self.fighter], self.technique.slug
        known = fighter.techniques.setdefault(slug, Known(technique=self.technique, rank=0))
        within("The number of techniques", len(fighter.techniques), 0, MAX_TECHNIQUES)
        if known.rank != self.rank:
            text = f"’s sheet: {self.technique.name} Rank {known.rank} → {self.rank}."
            game.say("T1", fighter, text, owner=fighter.id)
        known.rank = self.rank
        if not self.rank:
            del fighter.techniques[slug]
        fighter.fit()


class SetOrders(Command, frozen=True, tag="set-orders"):
    fighter: str
    orders: dict[str, str]

    guide_only = False

    def run(self, game: Game) -> None:
        fighter = game[self.fighter]
        known = {order.key: order for module in game.modules for order in module.orders(game, fighter)}
        for key, choice in self.orders.items():
            if key not in known or choice not in dict(known[key].choices):
                raise Refusal("That is not one of this fighter’s standing orders.")
            fighter.orders[key] = choice


class Award(Command, frozen=True, tag="award"):
    fighters: tuple[str, ...]
    experience: int

    def run(self, game: Game) -> None:
        for fighter in several(game, self.fighters):
            if fighter.passing.ally:
                raise Refusal(f"{fighter.name} is an ally, and earns no experience.")
            within("Experience", fighter.experience + self.experience, 0, MAX_EXPERIENCE)
            if fighter.experience + self.experience < fighter.experience_spent:
                raise Refusal(f"{fighter.name} has spent {fighter.experience_spent} experience already.")
            fighter.experience += self.experience
            verb = "gains" if self.experience >= 0 else "loses"
            game.say("T11", fighter, f" {verb} {abs(self.experience)} experience.", kind="ruling")


class Refit(Command, frozen=True, tag="refit"):
    """The catalog or the rules have changed under the table: make what is spent and wielded fit again."""

    def run(self, game: Game) -> None:
        for fighter in game.table.fighters.values():
            free_hands(game, fighter)
            fighter.fit()
            fighter.conditions = [_renamed(game, condition) for condition in fighter.conditions]


def _renamed(game: Game, condition: Condition) -> Condition:
    entry = game.table.rules.condition(condition.entry) if condition.entry else None
    return replace(condition, word=entry.name) if entry else condition
