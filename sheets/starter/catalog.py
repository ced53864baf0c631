"""The starter armaments and techniques."""

from collections.abc import Mapping
from typing import Final

from rules import starter
from rules.core.catalog import Armament, LoadStep, Technique
from rules.core.fighter import Fighter, Known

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

TECHNIQUES: Final = {slug: Technique(slug=slug, name=name, text=text) for slug, name, text in (
    ("parry", "Parry", "Declare it with a Boosted Full Guard: your total is 1 higher."),
    ("breach", "Breach",
     "When a Boosted melee attack that you started meets Full Guard, your total is 1 higher. "
     "Declare it before the dice."),
    ("footwork", "Footwork",
     "Once a turn, win or lose, follow your own Boosted melee attack with 6 m of extra movement "
     "(3 m if Slowed). It provokes as usual."),
    ("steady-aim", "Steady Aim",
     "Stay where you are for your whole turn, and reroll one Miss of a Boosted shot."),
    ("quickload", "Quickload",
     "Straight after a Boosted shot, take the first loading step for 1 AD less. "
     "If one Minor Action loads the armament, this works outside your turn too."),
    ("covering-fire", "Covering Fire",
     "Win with a Boosted shot, and the target's Base Movement is halved on their next turn."),
    ("brace-reaction", "Brace (reaction)",
     "As Physical Wounds are about to land, pay 2 AD to take one fewer."),
    ("power-attack", "Power Attack",
     "Declare it with a Boosted melee blow whose vital is Strength. If it wins, Strike Rating is 2 higher."),
    ("second-wind", "Second Wind",
     "Once a turn, as a Minor Action: pay 1 AD and an Athletics use, then make up to 2 Used AD Ready."),
)}
# fmt: on


def equip(fighter: Fighter, wielded: str, stowed: str = "", ranks: Mapping[str, int] = {}) -> Fighter:
    """Hand out starter gear. Armaments are slugs with spaces between."""
    for slug in wielded.split():
        fighter.give(ARMAMENTS[slug], "wielded")
    for slug in stowed.split():
        fighter.give(ARMAMENTS[slug])
    fighter.techniques = {slug: Known(technique=TECHNIQUES[slug], rank=rank) for slug, rank in ranks.items()}
    return fighter
