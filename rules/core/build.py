"""What is written on a sheet, and the numbers derived from it (K1)."""

from operator import attrgetter
from typing import Final

from msgspec import Struct

SIZES: Final = ("tiny", "small", "medium", "large", "huge")
SKILLS: Final = ("melee", "ranged", "evasion", "athletics", "unarmed", "endurance")
ACTION_DICE: Final = ("attack", "brace", "compel", "maneuver")


class Pairs(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """The two attributes behind each defence, and behind the die that goes with it (K1, T12)."""

    guard: tuple[str, str] = ("agility", "strength")
    stamina: tuple[str, str] = ("strength", "will")
    spirit: tuple[str, str] = ("will", "intellect")
    awareness: tuple[str, str] = ("intellect", "agility")


_DEFENCE_OF: Final = dict(zip(ACTION_DICE, Pairs.__struct_fields__, strict=True))
_ADJUSTMENTS: Final = {name: attrgetter(f"{name}_override", f"{name}_bonus") for name in _DEFENCE_OF.values()}


class Build(Struct, frozen=True, kw_only=True):
    """What is written on the sheet. It serves every rule set, so a campaign can change its own."""

    size: str = "medium"
    agility: int = 2
    strength: int = 2
    will: int = 2
    intellect: int = 2
    vigor: int = 2
    base_movement: int = 14
    life: int = 5
    armor: int = 0
    ad: int = 8
    md: int = 0
    protection: int = 0
    effort: int = 3
    melee: int = 2
    ranged: int = 2
    evasion: int = 2
    athletics: int = 2
    unarmed: int = 2
    endurance: int = 2
    guard_bonus: int = 0
    stamina_bonus: int = 0
    spirit_bonus: int = 0
    awareness_bonus: int = 0
    # An override replaces the pair and its bonus. Armaments still add to an overridden Guard.
    guard_override: int | None = None
    stamina_override: int | None = None
    spirit_override: int | None = None
    awareness_override: int | None = None
    attack_die: int | None = None
    brace_die: int | None = None
    compel_die: int | None = None
    maneuver_die: int | None = None
    survives: bool = True  # B9: rolls to Survive instead of going down.
    pairs: Pairs = Pairs()  # Not written on the sheet: a table gives its own to whoever sits at it.

    def pair(self, name: str) -> int:
        """The sum behind a defence or an action die."""
        first, second = getattr(self.pairs, _DEFENCE_OF.get(name, name))
        total: int = getattr(self, first) + getattr(self, second)
        return total

    def defence(self, name: str) -> int:
        override: int | None
        override, bonus = _ADJUSTMENTS[name](self)
        return max(0, self.pair(name) + bonus) if override is None else override

    def die(self, name: str) -> int:
        override: int | None = getattr(self, f"{name}_die")
        return override or min(12, max(4, (self.pair(name) + 4) // 2 * 2))

    def score(self, name: str) -> int:
        """An attribute or a skill, by name."""
        score: int = getattr(self, name)
        return score


BUILD_FIELDS: Final = tuple(name for name in Build.__struct_fields__ if name != "pairs")
