"""The starter armaments and techniques, from the packs in rules/packs/shipped."""

from collections.abc import Mapping
from typing import Final

from rules.core.fighter import Fighter, Known
from rules.starter import STARTER

ARMAMENTS: Final = STARTER.armaments
TECHNIQUES: Final = STARTER.abilities


def equip(fighter: Fighter, wielded: str, stowed: str = "", ranks: Mapping[str, int] = {}) -> Fighter:
    """Hand out starter gear. Armaments are slugs with spaces between."""
    for slug in wielded.split():
        fighter.give(ARMAMENTS[slug], "wielded")
    for slug in stowed.split():
        fighter.give(ARMAMENTS[slug])
    fighter.techniques = {slug: Known(technique=TECHNIQUES[slug], rank=rank) for slug, rank in ranks.items()}
    return fighter
