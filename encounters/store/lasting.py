"""What was worked out for the screens, kept from one action to the next while what it came from is the same.

Only play hands it on. Any other change makes a new snapshot, which starts with none.
"""

from collections.abc import Callable, Collection, Hashable
from typing import Any, TypeVar

T = TypeVar("T")
Owner = str | int  # A fighter's id, or an encounter's.


class Lasting:
    def __init__(self) -> None:
        self._owned: dict[Owner, dict[Hashable, tuple[object, Any]]] = {}

    def get(self, owner: Owner, name: Hashable, given: object, work_out: Callable[[], T]) -> T:
        """`given` is all that the result follows from. Each name keeps only its latest result."""
        results = self._owned.setdefault(owner, {})
        kept = results.get(name)
        result: T = kept[1] if kept and kept[0] == given else work_out()
        results[name] = given, result
        return result

    def only(self, owners: Collection[Owner]) -> "Lasting":
        handed = Lasting()
        handed._owned = {owner: results for owner in owners if (results := self._owned.get(owner))}
        return handed
