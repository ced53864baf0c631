"""Foes are copies: each has a row of its own, and a number that it keeps."""

from collections.abc import Sequence
from typing import Final

from encounters.store import rows
from encounters.store.draft import Draft
from encounters.store.plans import inherited
from rules.commands.sheet import Refit
from rules.core.fighter import Fighter
from rules.core.refusal import Refusal
from rules.core.table import Table
from rules.engine import apply
from sheets.models import Character

MAX_FOES: Final = 20_000


def fitted(draft: Draft, fighters: Sequence[Fighter]) -> list[Fighter]:
    """The catalog may have changed since a bestiary entry, a plan or a starter build was written."""
    table = Table(rules=draft.snapshot.rules, fighters={str(n): each for n, each in enumerate(fighters)})
    return list(apply(table, Refit())[0].fighters.values())


def create_foes(draft: Draft, fighters: Sequence[Fighter], models: Sequence[Character]) -> list[Fighter]:
    """Give each fighter a new row, after its model's. They come back under their new ids."""
    if draft.snapshot.campaign.characters.filter(kind="foe").count() + len(fighters) > MAX_FOES:
        raise Refusal(
            f"A campaign’s encounters hold at most {MAX_FOES:,} foes in all. Delete an old one first."
        )
    new = rows.create(draft.snapshot.campaign, fitted(draft, fighters), [inherited(row) for row in models])
    draft.new_foes.update(new)
    return [row.to_fighter() for row in new.values()]
