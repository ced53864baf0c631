"""The starter armaments that the case format relies on. The catalog loads these and adds more."""

from typing import Final

from rules.core.catalog import UNARMED, Armament, LoadStep

_MINOR = LoadStep(major=False, cost=1)

# fmt: off
ARMAMENTS: Final = {armament.slug: armament for armament in (
    UNARMED,
    Armament(slug="dagger", name="Dagger", length="short", durability=4, damage=1, vital="agility", cap=2),
    Armament(slug="arming-sword", name="Arming sword", guard_bonus=1, durability=5, damage=2,
             vital="strength", cap=3),
    Armament(slug="sicklesword", name="Sicklesword", guard_bonus=1, durability=5, damage=2,
             vital="strength", cap=3, traits=("hook",)),
    Armament(slug="axe", name="Axe", guard_bonus=1, durability=4, damage=3,
             vital="strength", cap=2, traits=("hook",)),
    Armament(slug="club", name="Club", guard_bonus=1, durability=4, damage=1, vital="strength", cap=3),
    Armament(slug="heavy-mace", name="Heavy mace", durability=6, guard_damage=2, damage=3,
             vital="strength", cap=4, traits=("breaking",)),
    Armament(slug="spear", name="Spear", length="long", guard_bonus=1, durability=4, damage=2,
             vital="strength", cap=3, traits=("reach",)),
    Armament(slug="mancatcher", name="Mancatcher", length="long", hands=2, guard_bonus=1, durability=4,
             vital="strength", cap=2, traits=("reach", "snare")),
    Armament(slug="shield", name="Shield", length="", guard_bonus=3, durability=5, guard_damage=0,
             traits=("shield",)),
    Armament(slug="sling", name="Sling", length="ranged", range=40, durability=2, damage=1,
             vital="agility", cap=2),
    Armament(slug="bow", name="Bow", length="ranged", range=60, hands=2, durability=4, damage=2,
             vital="agility", cap=3, traits=("loading",), loading=(_MINOR,)),
    Armament(slug="crossbow", name="Crossbow", length="ranged", range=60, hands=2, durability=4, damage=5,
             traits=("loading",), loading=(LoadStep(major=True, cost=2), _MINOR)),
    Armament(slug="huge-limb", name="Huge limb", length="short", hands=0, guard_damage=2, damage=4,
             vital="strength", cap=5, traits=("breaking", "natural")),
)}
# fmt: on
