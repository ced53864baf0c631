"""The starter foes, weakest first. Each has the numbers for every rule set."""

from collections.abc import Mapping
from typing import Any, Final, NamedTuple

from django.utils.text import slugify

from rules.core.catalog import ATTRIBUTES
from rules.core.fighter import SKILLS, Build, Fighter
from sheets.starter.catalog import equip


class StarterFoe(NamedTuple):
    fighter: Fighter
    notes: str


def _foe(
    name: str,
    temperament: str,
    notes: str,
    *,
    attributes: tuple[int, int, int, int],
    skills: tuple[int, int, int, int, int, int],
    wields: str,
    stows: str = "",
    knows: Mapping[str, int] = {},
    **numbers: Any,
) -> StarterFoe:
    numbers.update(zip((*ATTRIBUTES, *SKILLS), (*attributes, *skills), strict=True))
    build = Build(survives=False, **numbers)
    fighter = Fighter(
        id=slugify(name), name=name, side="foes", build=build, secrecy="rough", temperament=temperament
    )
    return StarterFoe(equip(fighter, wields, stows, knows), notes)


# Attributes: Agility, Strength, Will, Intellect.
# Skills: Melee, Ranged, Evasion, Athletics, Unarmed, Endurance.
# fmt: off
FOES: Final = {foe.fighter.id: foe for foe in (
    _foe("Bilge rat", "skirmisher", "Minion. As long as your arm, and never alone. Send three for each hero.",
         attributes=(2, 0, 1, 0), skills=(1, 0, 2, 1, 0, 0), wields="fangs",
         size="tiny", life=1, ad=2, vigor=0, effort=0),
    _foe("Ditch slinger", "archer", "Minion. Brave behind a hedge, and nowhere else.",
         attributes=(2, 1, 1, 1), skills=(0, 1, 1, 1, 0, 0), wields="sling", stows="dagger",
         size="small", life=2, ad=3, vigor=1, effort=1),
    _foe("Tavern tough", "brute", "Minion. Paid in ale, and only for the first minute of the fight.",
         attributes=(1, 2, 1, 1), skills=(1, 0, 0, 1, 2, 1), wields="club",
         life=2, ad=3, vigor=1, effort=1),
    _foe("Moor hound", "skirmisher", "Minion. Darts in, bites and is gone before the answer comes.",
         attributes=(3, 1, 1, 1), skills=(2, 0, 2, 2, 1, 1), wields="fangs", knows={"footwork": 1},
         size="small", life=3, ad=4, base_movement=20, vigor=1, effort=1),
    _foe("Raider", "brute", "Regular. Hooks shields down with an axe. One is a fair test for a hero.",
         attributes=(2, 3, 2, 1), skills=(2, 1, 1, 2, 1, 1), wields="axe buckler", knows={"power-attack": 1},
         life=4, ad=5, effort=1),
    _foe("Poacher", "archer", "Regular. Picks a spot with a long view and hates to leave it.",
         attributes=(3, 2, 1, 2), skills=(1, 3, 2, 2, 0, 1), wields="bow", stows="dagger",
         knows={"steady-aim": 1, "quickload": 1}, life=3, ad=5, effort=1),
    _foe("Toll guard", "brute", "Regular. Holds the bridge behind a shield. Break it, hook it or go around.",
         attributes=(2, 2, 3, 1), skills=(2, 0, 1, 1, 1, 2), wields="spear shield", stows="dagger",
         knows={"parry": 1}, life=4, armor=1, ad=5, protection=1, effort=2),
    _foe("Debt catcher", "grappler", "Regular. You are worth more alive. Two of them can pin almost anyone.",
         attributes=(2, 3, 3, 2), skills=(2, 0, 1, 3, 3, 2), wields="mancatcher", stows="club",
         knows={"second-wind": 1}, life=4, ad=6, vigor=3, effort=2),
    _foe("Wall arbalist", "archer", "Regular. One dreadful bolt, then a long wind. Rush them in between.",
         attributes=(2, 2, 2, 2), skills=(1, 3, 1, 1, 1, 1), wields="crossbow", stows="arming-sword",
         knows={"covering-fire": 2, "quickload": 1}, life=4, armor=1, ad=6, protection=1, effort=1),
    _foe("Silk-glove duellist", "skirmisher", "Elite. Takes your weapon first, then offers terms.",
         attributes=(4, 3, 2, 3), skills=(4, 1, 3, 2, 1, 2), wields="sicklesword", stows="dagger",
         knows={"parry": 2, "breach": 2, "footwork": 2}, life=5, ad=8, protection=1, base_movement=16),
    _foe("Oathless knight", "brute", "Elite. Rusted plate and a mace that has ended many shields.",
         attributes=(2, 4, 4, 2), skills=(3, 0, 1, 2, 2, 4), wields="heavy-mace shield", stows="arming-sword",
         knows={"power-attack": 2, "brace-reaction": 2, "parry": 1},
         life=7, armor=2, ad=8, protection=2, vigor=3, base_movement=12),
    _foe("Weir strangler", "grappler", "Elite. River weed, until it moves and drags you to the water.",
         attributes=(1, 4, 3, 0), skills=(2, 0, 0, 4, 4, 3), wields="tendril", knows={"second-wind": 2},
         size="large", life=9, ad=8, protection=1, vigor=4, base_movement=8),
    _foe("Barrow bear", "brute", "Elite. Slept too long among the dead. Swats weapons out of hands.",
         attributes=(2, 5, 3, 1), skills=(3, 0, 1, 3, 3, 3), wields="claws", knows={"power-attack": 1},
         size="large", life=10, armor=1, ad=9, protection=1, vigor=4, base_movement=16),
    _foe("Cairn colossus", "brute", "Monster. A hilltop that stood up, and a fight for a whole party.",
         attributes=(1, 7, 5, 1), skills=(4, 0, 0, 4, 3, 5), wields="huge-limb",
         knows={"power-attack": 3, "brace-reaction": 2, "breach": 2},
         size="huge", life=20, armor=2, ad=14, protection=2, vigor=6, base_movement=10),
)}
# fmt: on
