"""The starter armaments and techniques."""

from collections.abc import Mapping
from typing import Final

from rules import starter
from rules.core.catalog import Armament, LoadStep
from rules.core.fighter import Fighter, Known
from rules.exchanges import techniques

# fmt: off
ARMAMENTS: Final = starter.ARMAMENTS | {armament.slug: armament for armament in (
    Armament(slug="rapier", name="Rapier", guard_bonus=1, durability=3, damage=2, vital="agility", cap=3),
    Armament(slug="greatsword", name="Greatsword", length="long", hands=2, guard_bonus=2, durability=5,
             damage=4, vital="strength", cap=3),
    Armament(slug="maul", name="Maul", length="long", hands=2, durability=6, guard_damage=3, damage=4,
             vital="strength", cap=4, traits=("breaking",)),
    Armament(slug="billhook", name="Billhook", length="long", hands=2, guard_bonus=1, durability=4, damage=3,
             vital="strength", cap=3, traits=("hook", "reach")),
    Armament(slug="quarterstaff", name="Quarterstaff", length="long", hands=2, guard_bonus=3, durability=4,
             damage=1, vital="agility", cap=3),
    Armament(slug="whip", name="Whip", length="long", durability=2, damage=1, vital="agility", cap=2,
             traits=("hook", "reach", "snare")),
    Armament(slug="buckler", name="Buckler", length="", guard_bonus=2, durability=4, guard_damage=0,
             traits=("shield",)),
    Armament(slug="javelins", name="Javelins", length="ranged", range=20, shots=3, durability=3, damage=2,
             vital="strength", cap=3),
    Armament(slug="longbow", name="Longbow", length="ranged", range=100, hands=2, durability=3, damage=3,
             vital="strength", cap=3, traits=("loading",), loading=(LoadStep(major=False, cost=2),)),
    Armament(slug="fangs", name="Fangs", length="short", hands=0, damage=2, vital="agility", cap=2,
             traits=("natural",)),
    Armament(slug="claws", name="Claws", length="short", hands=0, damage=2, vital="strength", cap=4,
             traits=("hook", "natural")),
    Armament(slug="tendril", name="Tendril", length="short", hands=0, damage=1, vital="strength", cap=3,
             traits=("natural", "reach", "snare")),
)}
# fmt: on

TECHNIQUES: Final = {word: technique.entry() for word, technique in techniques.TECHNIQUES.items()}


def equip(fighter: Fighter, wielded: str, stowed: str = "", ranks: Mapping[str, int] = {}) -> Fighter:
    """Hand out starter gear. Armaments are slugs with spaces between."""
    for slug in wielded.split():
        fighter.give(ARMAMENTS[slug], "wielded")
    for slug in stowed.split():
        fighter.give(ARMAMENTS[slug])
    fighter.techniques = {slug: Known(technique=TECHNIQUES[slug], rank=rank) for slug, rank in ranks.items()}
    return fighter
