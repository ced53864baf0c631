"""The version of what is stored as JSON, and the steps that bring an older one up to date."""

from collections.abc import Callable
from typing import Any, Final

Records = dict[str, Any]

# UPGRADES[0] turns version 1 into version 2, and so on. A step is given a table's or a character's
# records: all of them for a state or a plan, and only the changed ones for each side of a journal entry.
UPGRADES: Final[list[Callable[[Records], Records]]] = []


def current() -> int:
    return len(UPGRADES) + 1


def upgraded(records: Records, version: int) -> Records:
    if version > current():
        raise ValueError("This was stored by a newer version of Standfast.")
    for step in UPGRADES[version - 1 :]:
        records = step(records)
    return records
