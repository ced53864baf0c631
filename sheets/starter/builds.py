"""Heroes that a new player can pick and play at once, in any rule set."""

from typing import Final, NamedTuple

from rules.core.fighter import Build, Fighter
from sheets.starter.catalog import equip


class StarterBuild(NamedTuple):
    fighter: Fighter  # Shared: copy it before changing it.
    pitch: str


def _hero(
    name: str, pitch: str, build: Build, wielded: str, stowed: str, ranks: dict[str, int]
) -> StarterBuild:
    return StarterBuild(
        equip(Fighter(id=name.lower(), name=name, build=build), wielded, stowed, ranks), pitch
    )


# Each spends 11 points on the four attributes and 12 on the six skills.
# fmt: off
BUILDS: Final = {build.fighter.id: build for build in (
    _hero(
        "Warden", "Sword and shield. Stand in front, turn blows aside and outlast them.",
        Build(agility=2, strength=3, will=4, intellect=2, life=6, armor=1, protection=1,
              melee=3, ranged=1, evasion=1, athletics=2, unarmed=2, endurance=3),
        "arming-sword shield", "dagger", {"parry": 2, "brace-reaction": 2},
    ),
    _hero(
        "Duellist", "Hook the blade from their hand, grab them with your free one, and dance away.",
        Build(agility=4, strength=3, will=2, intellect=2, base_movement=16, protection=1,
              melee=4, ranged=1, evasion=3, athletics=2, unarmed=1, endurance=1),
        "sicklesword", "dagger buckler", {"footwork": 2, "breach": 2, "parry": 1},
    ),
    _hero(
        "Breaker", "A heavy mace that splinters shields, and the strength to finish the job.",
        Build(agility=2, strength=5, will=3, intellect=1, vigor=3, life=7, armor=1, protection=1,
              melee=3, ranged=1, evasion=1, athletics=3, unarmed=2, endurance=2),
        "heavy-mace", "javelins", {"power-attack": 2, "breach": 1, "second-wind": 1},
    ),
    _hero(
        "Archer", "Keep your distance, pick your mark and have the next arrow ready.",
        Build(agility=4, strength=2, will=2, intellect=3, base_movement=16,
              melee=1, ranged=4, evasion=3, athletics=2, unarmed=1, endurance=1),
        "bow", "dagger", {"steady-aim": 2, "quickload": 2, "covering-fire": 1},
    ),
    _hero(
        "Wrestler", "Take hold, pin them down and win without drawing blood.",
        Build(agility=2, strength=4, will=4, intellect=1, vigor=4, effort=4, life=7, protection=1,
              melee=2, ranged=0, evasion=1, athletics=3, unarmed=4, endurance=2),
        "dagger", "mancatcher", {"second-wind": 2, "brace-reaction": 2},
    ),
    _hero(
        "Captain", "Open with a crossbow bolt, then take up the spear and talk them into yielding.",
        Build(agility=2, strength=2, will=3, intellect=4, armor=1, protection=1,
              melee=2, ranged=3, evasion=2, athletics=2, unarmed=1, endurance=2),
        "crossbow", "spear buckler", {"covering-fire": 2, "quickload": 1, "parry": 1},
    ),
)}
# fmt: on
