"""Odds as plain data."""

from fractions import Fraction
from typing import NamedTuple

from msgspec import Struct

from rules.core.events import Tone

Spread = tuple[tuple[int, Fraction], ...]  # Each possible total with its chance, lowest first.


class Chance(NamedTuple):
    label: str
    tone: Tone  # As whoever began the action sees it.
    chance: Fraction


class Expected(NamedTuple):
    """The mean of something that a fighter loses or gains, such as "Wounds"."""

    label: str
    fighter: str
    mean: Fraction


class Odds(Struct, frozen=True, kw_only=True):
    title: str
    actor: str  # Who began the action.
    roll: type | None = None  # The kind of step, if these are the odds of one summed roll.
    chances: tuple[Chance, ...] = ()
    expected: tuple[Expected, ...] = ()
    assumed: tuple[str, ...] = ()
    owners: frozenset[str] = frozenset()  # Everyone whose numbers went into it.
    if_blocked: "Odds | None" = None  # The break or disarm roll that a block would bring.
    follows: bool = False  # It is a roll of its own, which comes after the choice that it is shown for.

    def chance(self, label: str) -> Fraction:
        return sum((each.chance for each in self.chances if each.label == label), Fraction(0))


def ordered(chances: dict[tuple[str, Tone], Fraction]) -> tuple[Chance, ...]:
    """Best first."""
    rank = ("success", "struggle", "failure").index
    listed = [Chance(label, tone, chance) for (label, tone), chance in chances.items()]
    return tuple(sorted(listed, key=lambda each: (rank(each.tone), each.label)))
