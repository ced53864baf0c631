"""The range of every number on a sheet. Forms, imports and rulings all check against these."""

from typing import Final

from rules.core.catalog import ATTRIBUTES
from rules.core.fighter import ACTION_DICE, SIZES, SKILLS, Build

DEFENCES: Final = ("guard", "stamina", "spirit", "awareness")
DIE_SIDES: Final = (4, 6, 8, 10, 12)
MAX_FIGHTERS: Final = 200
MAX_ARMAMENTS: Final = 30
MAX_CONDITIONS: Final = 20
MAX_RANK: Final = 10
MAX_AMMO: Final = 999
MAX_NAME: Final = 60
MAX_TEXT: Final = 2000
MAX_ITEMS: Final = 100  # Kinds of item on one fighter.
MAX_STASH: Final = 200  # Kinds of item in the stash, and armaments likewise.
MAX_QUANTITY: Final = 9999
MAX_COIN: Final = 999_999
MAX_SKILL: Final = 12  # In one of the campaign's own.
MAX_COUNTER: Final = 99
SCORES: Final = (*ATTRIBUTES, "vigor", *SKILLS)

BUILD_RANGES: Final[dict[str, tuple[int, int]]] = {
    **dict.fromkeys((*ATTRIBUTES, "vigor"), (0, 12)),
    **dict.fromkeys(SKILLS, (0, 5)),
    **{f"{name}_bonus": (-20, 20) for name in DEFENCES},
    **{f"{name}_override": (0, 99) for name in DEFENCES},
    "base_movement": (0, 100),
    "life": (1, 999),
    "armor": (0, 20),
    "ad": (1, 30),
    "md": (0, 30),
    "protection": (0, 20),
    "effort": (0, 20),
}


def build_faults(build: Build) -> dict[str, str]:
    """What is wrong with a build, by field."""
    faults = {}
    for name, (low, high) in BUILD_RANGES.items():
        value = getattr(build, name)
        if value is not None and not low <= value <= high:
            faults[name] = f"{name.replace('_', ' ').capitalize()} must be from {low} to {high}."
    for name in ACTION_DICE:
        if getattr(build, f"{name}_die") not in (None, *DIE_SIDES):
            faults[f"{name}_die"] = f"The {name.capitalize()} die must be a d4, d6, d8, d10 or d12."
    if build.size not in SIZES:
        faults["size"] = f"Size must be one of {', '.join(SIZES)}."
    return faults
