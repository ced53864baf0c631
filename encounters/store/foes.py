"""Foes are copies: each has a row of its own, and a number that it keeps."""

import re
from collections.abc import Iterable, Sequence

from encounters.store import rows
from encounters.store.draft import Draft
from encounters.store.plans import inherited
from rules.commands.sheet import Refit
from rules.core.fighter import Fighter
from rules.core.limits import MAX_NAME
from rules.core.table import Table
from rules.engine import apply
from sheets.models import Character


def numbered(name: str, count: int, taken: Iterable[str]) -> list[str]:
    """Names that go on from the highest in use. One who is alone of their name needs no number."""
    stem = name[: MAX_NAME - 5].rstrip()
    pattern = re.compile(rf"{re.escape(name)}|{re.escape(stem)} ([0-9]{{1,4}})")
    highest = max((int(found[1] or 1) for found in map(pattern.fullmatch, taken) if found), default=0)
    if count == 1 and not highest:
        return [name]
    return [f"{stem} {highest + number}"[:MAX_NAME] for number in range(1, count + 1)]


def fitted(draft: Draft, fighters: Sequence[Fighter]) -> list[Fighter]:
    """The catalog may have changed since a bestiary entry, a plan or a starter build was written."""
    table = Table(rules=draft.snapshot.rules, fighters={str(n): each for n, each in enumerate(fighters)})
    return list(apply(table, Refit())[0].fighters.values())


def create_foes(draft: Draft, fighters: Sequence[Fighter], models: Sequence[Character]) -> list[Fighter]:
    """Give each fighter a new row, after its model's. They come back under their new ids."""
    new = rows.create(draft.snapshot.campaign, fitted(draft, fighters), [inherited(row) for row in models])
    draft.new_foes.update(new)
    return [row.to_fighter() for row in new.values()]
