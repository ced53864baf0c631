"""The keys of `Passing.marks` and `Passing.next_turn`. They are stored, so their text never changes."""

from typing import Final, NewType

Mark = NewType("Mark", str)

ACTIONS: Final = Mark("actions")  # How many Major Actions are spent.
MOVED: Final = Mark("moved")  # Metres of the turn's movement that are spent.
SPRINTED: Final = Mark("sprinted")  # Metres that Sprints have added.
WALKED: Final = Mark("walked")  # They have moved by choice.
DISPLACED: Final = Mark("displaced")  # They have changed place, by choice or not.
DISENGAGED: Final = Mark("disengaged")
COVERED: Final = Mark("covered")  # Covering Fire halves their Base Movement.
ESCALATED: Final = Mark("escalated")  # They have spent Impact to Escalate.
HURT: Final = Mark("hurt")  # They have spent Impact to Hurt.
LOST_TURNS: Final = Mark("lost turns")  # Turns in a row that ended with them fallen since their start acted.
BEATEN: Final = Mark("beaten")  # They were out of the fight when it ended (I3).
# A hold denies them this type of action (G6).
DENIED: Final = {kind: Mark(f"deny {kind}") for kind in ("attack", "shove", "technique")}


def skill_uses(skill: str) -> Mark:
    """How many proactive uses of this skill are spent (X3)."""
    return Mark(f"skill {skill}")


def worked(held: str) -> Mark:
    """They have won a grapple action against this fighter (G8)."""
    return Mark(f"worked {held}")


def used(word: str) -> Mark:
    """They have used the action or technique that has this word."""
    return Mark(word)
