"""Telling apart fighters who go by one name."""

import re
from collections.abc import Iterable, Sequence
from typing import Final

from rules.core.fighter import Fighter
from rules.core.limits import MAX_NAME

STRANGER: Final = "Stranger"  # The disguise of a foe who has none of their own.


def numbered(name: str, count: int, taken: Iterable[str]) -> list[str]:
    """Names that go on from the highest in use. One who is alone of their name needs no number."""
    stem = name[: MAX_NAME - 5].rstrip()
    pattern = re.compile(rf"{re.escape(name)}|{re.escape(stem)} ([0-9]{{1,4}})")
    highest = max((int(found[1] or 1) for found in map(pattern.fullmatch, taken) if found), default=0)
    if count == 1 and not highest:
        return [name]
    return [f"{stem} {highest + number}"[:MAX_NAME] for number in range(1, count + 1)]


def _stem(name: str) -> str:
    return re.sub(r" [0-9]{1,4}$", "", name)


def disguise(foes: Sequence[Fighter], alias: str, everyone: Iterable[Fighter]) -> None:
    """Give each an alias that nobody else wears. One who already has a number under it keeps that."""
    chosen = {foe.id for foe in foes}
    taken = [each.alias for each in everyone if each.secrecy == "disguised" and each.id not in chosen]
    # A form offers an alias with its number, which is not part of the disguise.
    worn = alias in taken or any(foe.alias == alias for foe in foes)
    stem = _stem(alias) if worn else alias
    new = []
    for foe in foes:
        if stem in (foe.alias, _stem(foe.alias)) and foe.alias not in taken:
            taken.append(foe.alias)
        else:
            new.append(foe)
    for foe, name in zip(new, numbered(stem, len(new), taken), strict=True):
        foe.alias = name
