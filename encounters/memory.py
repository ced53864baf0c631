"""A cache of markup that is bounded by its length: one question at a crowded table outweighs fifty rows."""

from collections.abc import Callable, Hashable
from functools import wraps
from typing import Final, ParamSpec, TypeVar

P = ParamSpec("P")
Text = TypeVar("Text", bound=str)

_KEY_WEIGHT: Final = 500  # About what an entry costs besides its text.


def remembered(characters: int) -> Callable[[Callable[P, Text]], Callable[P, Text]]:
    """Keep results in two generations of this size. When the newer is full, the older is let go.

    Threads need no lock: at worst something is drawn twice, or a generation runs a little over.
    """

    def decorate(function: Callable[P, Text]) -> Callable[P, Text]:
        newer: dict[Hashable, Text] = {}
        older: dict[Hashable, Text] = {}
        weight = 0

        @wraps(function)
        def recall(*args: P.args, **kwargs: P.kwargs) -> Text:
            nonlocal newer, older, weight
            key = args, *kwargs.items()
            if (text := newer.get(key)) is None:
                if (text := older.pop(key, None)) is None:
                    text = function(*args, **kwargs)
                if weight > characters:
                    newer, older, weight = {}, newer, 0
                newer[key] = text
                weight += len(text) + _KEY_WEIGHT
            return text

        return recall

    return decorate
