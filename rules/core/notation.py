"""Dice notation, such as "4d6kh3 + 1 for Strength"."""

import re
from collections.abc import Sequence
from functools import lru_cache
from typing import Final, NamedTuple

from msgspec import Struct

from rules.core.events import Die, Said, signed
from rules.core.refusal import Refusal, within

MAX_DICE: Final = 40
MAX_SIDES: Final = 100
MAX_LENGTH: Final = 100
HOW: Final = "Write dice like 2d6+1."

_TERM: Final = re.compile(
    r" *(?P<sign>[+-] *[+-]?|^) *"
    r"(?:(?P<count>[0-9]{0,4})d(?P<sides>[0-9]{1,4}|%)(?P<explode>!)?(?:k(?P<end>[hl]?)(?P<keep>[0-9]{0,3}))?"
    r"|(?P<flat>[0-9]{1,3}))(?=[ +#\[-]|$)",
    re.IGNORECASE | re.ASCII,
)
_PIECE: Final = re.compile(r"[ +-]*([^ +-]+)")
# Other programs' notation. Taken for a label, it would give a wrong total without a word.
_NO_LABEL: Final = re.compile(
    r"[\W\d_]|([a-z]{1,2} ?[<>=]?\d|d%)|(kh|kl|dh|dl|adv|dis|advantage|disadvantage|plus|minus|keep|drop)\b",
    re.IGNORECASE,
)


class Term(Struct, frozen=True, omit_defaults=True):
    """Like dice that are rolled together."""

    count: int
    sides: int
    minus: bool = False
    keep: int = 0  # Only so many of the highest, or below 0 of the lowest.
    explode: bool = False  # Each highest face adds another die.

    @property
    def plain(self) -> bool:
        return not (self.minus or self.keep or self.explode)

    def owed(self, faces: Sequence[int]) -> int:
        """How many more dice to roll, after these."""
        extra = min(faces.count(self.sides), MAX_DICE) if self.explode else 0
        return self.count + extra - len(faces)

    def kept(self, faces: Sequence[int]) -> set[int]:
        """The places of the faces that count."""
        ranked = sorted(range(len(faces)), key=faces.__getitem__, reverse=self.keep > 0)
        return set(ranked[: abs(self.keep) or None])


class Notation(NamedTuple):
    terms: tuple[Term, ...]
    bonus: int = 0
    label: str = ""

    @property
    def dice(self) -> tuple[int, ...]:
        return tuple(term.sides for term in self.terms for _ in range(term.count))


@lru_cache(maxsize=512)
def parse(notation: str) -> Notation:
    text = " ".join(notation.split())
    if len(text) > MAX_LENGTH or not text.replace("\u200d", "").isprintable():
        raise Refusal(f"A roll is up to {MAX_LENGTH} visible characters. {HOW}")
    sums = re.sub("[−–]", "-", text)
    terms, bonus, at = [], 0, 0
    while found := _TERM.match(sums, at):
        at, minus = found.end(), found["sign"].count("-") == 1
        if found["flat"]:
            bonus += -int(found["flat"]) if minus else int(found["flat"])
        else:
            terms.append(_term(found, minus))
    rest = text[at:].strip()
    marked = rest.startswith("#") or (rest.startswith("[") and rest.find("]") == len(rest) - 1)
    if rest and not (at and (marked or not _NO_LABEL.match(rest))):
        piece = _PIECE.match(sums, at)
        raise Refusal(f"“{piece[1] if piece else rest}” is not understood. {HOW}")
    if late := not marked and re.search(r"[+-] *[0-9]*d?[0-9]\w*", sums[at:], re.IGNORECASE):
        raise Refusal(f"“{late[0]}” comes after the label. Put the label last.")
    if not terms:
        raise Refusal(f"There are no dice in that. {HOW}")
    within("The number of dice", sum(term.count for term in terms), 1, MAX_DICE)
    return Notation(tuple(terms), bonus, rest.strip("#[] ") if marked else rest)


def dice_in(amount: int | str) -> tuple[tuple[int, ...], int]:
    """The sides of each die and the bonus, in an amount: a number, or dice that are only added."""
    if isinstance(amount, int):
        return (), amount
    roll = parse(amount)
    if roll.label or not all(term.plain for term in roll.terms):
        raise Refusal(f"Here dice can only be added. {HOW}")
    return roll.dice, roll.bonus


def _term(found: re.Match[str], minus: bool) -> Term:
    count, sides = int(found["count"] or 1), 100 if found["sides"] == "%" else int(found["sides"])
    within("A die’s sides", sides, 2, MAX_SIDES)
    within("The number of dice", count, 1, MAX_DICE)
    keep = 0
    if found["keep"] is not None:
        keep = int(found["keep"] or 1)
        within("The number of dice to keep", keep, 1, count)
    return Term(count, sides, minus, -keep if found["end"] in ("l", "L") else keep, bool(found["explode"]))


def working(thrown: Sequence[tuple[Term, Sequence[int]]], bonus: int) -> tuple[int, list[Said]]:
    """The total of each term's faces, and how the log shows it."""
    total = bonus
    shown: list[Said] = []
    for term, faces in thrown:
        kept = term.kept(faces)
        total += sum(faces[place] for place in kept) * (-1 if term.minus else 1)
        if shown or term.minus:
            shown.append(" − " if term.minus else " + ")
        shown += [Die(term.sides, face, discarded=place not in kept) for place, face in enumerate(faces)]
    if bonus:
        shown.append(f" {signed(bonus)} (bonus)")
    return total, [*shown, f" = {total}".replace("-", "−")]
