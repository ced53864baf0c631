"""What the screens remember, so that an action redraws only what it changed."""

from collections.abc import Callable, Hashable
from functools import lru_cache, wraps
from typing import Final, ParamSpec, TypeVar

from django.urls import reverse

P = ParamSpec("P")
Text = TypeVar("Text", bound=str)

_KEY_WEIGHT: Final = 500  # About what an entry costs besides its text.


@lru_cache(maxsize=32768)
def url(name: str, *args: int | str) -> str:
    return reverse(name, args=args)


def remembered(characters: int) -> Callable[[Callable[P, Text]], Callable[P, Text]]:
    """Keep results in two generations of this size. When the newer is full, the older is let go.

    The bound is on length, because one question at a crowded table outweighs fifty rows.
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
