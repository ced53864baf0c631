"""The keys of `Passing.grants`: the Guide's rulings (T11). They are stored, so their text never changes."""

from typing import Final

FREE_ACTION: Final = "free-action"
CONTACT: Final = "contact"
NO_ACCESS: Final = "no-access"
ALLOW_ARMAMENTS: Final = "allow-armaments"
NO_RESISTING: Final = {skill: f"no-{skill}" for skill in ("athletics", "endurance", "evasion")}
RULED_OUT: Final = {kind: f"no-{kind}" for kind in ("attack", "shove", "technique")}
