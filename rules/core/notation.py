"""Dice as people write them: "2d6 + d4 − 1"."""

import re
from functools import lru_cache
from typing import Final

from rules.core.refusal import Refusal, within

MAX_DICE: Final = 40
MAX_SIDES: Final = 100
_TERM: Final = re.compile(r"([+-])(?:([0-9]{0,3})d([0-9]{1,3})|([0-9]{1,3}))")


@lru_cache(maxsize=512)
def parse(notation: str) -> tuple[tuple[int, ...], int]:
    """The sides of each die, and the bonus."""
    text = "+" + re.sub(r" *([+-]) *", r"\1", notation.strip().lower().replace("−", "-")).removeprefix("+")
    terms = list(_TERM.finditer(text)) if len(text) <= 60 else []
    if not terms or "".join(term[0] for term in terms) != text or not any(term[3] for term in terms):
        raise Refusal("Write dice like 2d6+1.")
    dice: list[int] = []
    bonus = 0
    for sign, number, sides, flat in (term.groups() for term in terms):
        if flat:
            bonus += int(sign + flat)
            continue
        if sign == "-":
            raise Refusal("Dice can be added, not taken away.")
        within("A die’s sides", int(sides), 2, MAX_SIDES)
        within("The number of dice", int(number or 1), 1, MAX_DICE)
        dice += [int(sides)] * int(number or 1)
    within("The number of dice", len(dice), 1, MAX_DICE)
    return tuple(dice), bonus


def dice_in(amount: int | str) -> tuple[tuple[int, ...], int]:
    """As `parse`, for an amount that may be a plain number."""
    return ((), amount) if isinstance(amount, int) else parse(amount)
