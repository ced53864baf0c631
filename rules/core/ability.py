"""What an ability, a catalog condition or an item does, as data (A1 to A7).

The names of the fields are the keys of cases and packs, and each field's type holds its limits.
"""

from __future__ import annotations

from typing import TYPE_CHECKING, Annotated, Final, Literal

from msgspec import Meta, Struct

import rules

if TYPE_CHECKING:
    import rules.core.effects

MAX_EFFECTS: Final = 8
MAX_TARGETS: Final = 20
MAX_METRES: Final = 1000
MAX_COST: Final = 99
MAX_AMOUNT: Final = 999

Difficulty = Literal["easy", "standard", "hard", "heroic"]
When = Literal["use", "roll", "turn-start", "turn-end", "hit", "hurt", "block", "fall"]
ANSWERS_ATTACK: Final = ("hit", "hurt", "block")

Slug = Annotated[str, Meta(max_length=100)]
Metres = Annotated[int, Meta(ge=0, le=MAX_METRES)]
Bonus = Annotated[int, Meta(ge=-20, le=20)]
Edge = Annotated[int, Meta(ge=-10, le=10)]
Cost = tuple[tuple[Slug, Annotated[int, Meta(ge=0, le=MAX_COST)]], ...]  # Each pool or counter, once.


class Part(Struct, frozen=True, kw_only=True, omit_defaults=True, forbid_unknown_fields=True):
    """A piece of a catalog entry. Defaults are not stored, so they never change."""


class Targets(Part, frozen=True, kw_only=True):
    """A2. Without a `range` it is Close, except for a trigger that answers an attack, which has no limit."""

    who: Literal["self", "ally", "enemy", "any"] = "self"
    count: Annotated[int, Meta(ge=1, le=MAX_TARGETS)] = 1
    range: Metres | Literal["any"] | None = None
    burst: Metres = 0
    cone: Metres = 0

    @property
    def area(self) -> bool:
        return bool(self.burst or self.cone)


class Resist(Part, frozen=True, kw_only=True):
    """The check that each target makes (A3)."""

    check: Slug
    difficulty: Difficulty = "standard"


class Passive(Part, frozen=True, kw_only=True):
    """What holds for as long as an entry is known, borne or worn (A6)."""

    armor: Bonus = 0
    protection: Bonus = 0
    movement: Annotated[int, Meta(ge=-100, le=100)] = 0
    bonus: Bonus = 0
    edge: Edge = 0
    roll: Slug = ""
    immune: Annotated[tuple[Slug, ...], Meta(max_length=20)] = ()


class Ability(Part, frozen=True, kw_only=True):
    """The workings of a catalog entry. A condition and an item each use some of them."""

    action: Literal["free", "small", "action"] = "free"
    cost: Cost = ()
    uses: Literal["rest", "encounter", "unlimited"] = "rest"
    when: When = "use"
    roll: Slug = ""  # The kind of roll that it is declared with, if `when` is "roll".
    targets: Targets = Targets()
    resist: Resist | None = None
    # Effects act on fighters, who know abilities, so their union is looked up only when it is decoded.
    effects: Annotated[tuple[rules.core.effects.AnyEffect, ...], Meta(max_length=MAX_EFFECTS)] = ()
    passive: Passive | None = None

    @property
    def aggressive(self) -> bool:
        """Whether it harms, attacks or pushes, which ties even a free one to its user's turn (A1)."""
        return any(effect.aggressive for effect in self.effects)

    @property
    def instant(self) -> bool:
        """Whether all of it lands at once, ahead of any roll that lost Life calls for, as under T10."""
        return not self.resist and all(e.simple and isinstance(e.amount, int) for e in self.effects)

    @property
    def automatic(self) -> bool:
        """Whether, as a trigger, it happens by itself (A5)."""
        return self.uses == "unlimited" and not any(amount for _, amount in self.cost)

    @property
    def intent(self) -> Literal["helps", "harms", ""]:
        """What it means for its targets. With both, it harms."""
        leanings = {effect.leaning for effect in self.effects if effect.on == "target"}
        return "harms" if -1 in leanings else "helps" if 1 in leanings else ""


class ConditionEntry(Part, frozen=True, kw_only=True):
    """A condition in the catalog (A7). Its ability has a `passive`, `when` and `effects`."""

    slug: str
    name: str
    text: str = ""
    guide_only: bool = False
    lasting: bool = False  # A Rest does not end it.
    ability: Ability = Ability()


class Item(Part, frozen=True, kw_only=True):
    """An item in the catalog (I1). Its ability has no `cost`, `uses` or `when`."""

    slug: str
    name: str
    text: str = ""
    guide_only: bool = False
    price: int = 0
    kept: bool = False  # Using it spends none.
    ability: Ability = Ability()

    @property
    def usable(self) -> bool:
        return bool(self.ability.effects) or self.ability.action != "free"


class Skill(Part, frozen=True, kw_only=True):
    """One of the campaign's own skills. A sheet that gives no score has 0."""

    slug: str
    name: str


class Counter(Part, frozen=True, kw_only=True):
    """One of the campaign's own pools, such as Luck. What a Rest refills, Downtime refills too."""

    slug: str
    name: str
    maximum: int = 3  # For a sheet that sets none of its own.
    refill: Literal["rest", "downtime", "never"] = "rest"
