"""Catalog entries, as the engine sees them."""

from typing import Final

from msgspec import Struct
from msgspec.structs import force_setattr

from rules.core.ability import Ability, Cost

LENGTHS: Final = ("short", "medium", "long", "ranged")
TRAITS: Final = ("breaking", "hook", "loading", "natural", "reach", "shield", "snare")
ATTRIBUTES: Final = ("agility", "strength", "will", "intellect")
POOLS: Final = ("guard", "stamina", "spirit", "awareness", "life", "effort", "ad", "md")
# The kinds of roll that a custom technique can be declared with.
ROLLS: Final = ("attack", "melee", "ranged", "response", "brace", "compel", "maneuver", "contest")


class LoadStep(Struct, frozen=True):
    major: bool
    cost: int


class Armament(Struct, frozen=True, kw_only=True):
    slug: str
    name: str
    length: str = "medium"  # Empty for one that does not attack, such as a shield.
    hands: int = 1
    guard_bonus: int = 0
    durability: int | None = None  # None cannot be broken.
    guard_damage: int = 1
    damage: int = 0
    vital: str = ""  # One of ATTRIBUTES, or empty.
    cap: int = 0
    range: int = 0
    shots: int = 10  # The ammunition that a ranged one comes with.
    traits: tuple[str, ...] = ()
    loading: tuple[LoadStep, ...] = ()

    @property
    def ranged(self) -> bool:
        return self.length == "ranged"

    @property
    def melee(self) -> bool:
        return self.length not in ("", "ranged")

    @property
    def natural(self) -> bool:
        return "natural" in self.traits


class Technique(Struct, frozen=True, kw_only=True):
    """A shipped technique is recognised by its slug. A custom one has an `ability`, or T10's flat fields."""

    slug: str
    name: str
    text: str = ""
    unlimited: bool = False
    cost_pool: str = ""
    cost: int = 0
    roll: str = ""  # One of ROLLS: the technique is declared with such a roll, not used by itself.
    bonus: int = 0
    edge: int = 0
    advantage_die: int = 0  # Its sides.
    pool: str = ""
    amount: int = 0  # Above zero restores the pool, below zero drains it.
    condition: str = ""
    rounds: int = 0  # How long the condition lasts; zero is until removed.
    on_target: bool = False
    guide_only: bool = False  # A8.
    ability: Ability | None = None  # It takes the place of the flat fields, and sets `unlimited` and `roll`.

    def __post_init__(self) -> None:
        if self.ability:
            force_setattr(self, "unlimited", self.ability.uses == "unlimited")
            force_setattr(self, "roll", self.ability.roll)

    @property
    def costs(self) -> Cost:
        if self.ability:
            return self.ability.cost
        return ((self.cost_pool, self.cost),) if self.cost_pool and self.cost else ()


UNARMED: Final = Armament(
    slug="unarmed", name="Unarmed", length="short", hands=0, vital="strength", cap=3, traits=("natural",)
)
