"""Cached rendering. Most of a screen is the same after an action as before it."""

import zlib
from collections.abc import Callable, Hashable
from functools import lru_cache, partial
from threading import Lock
from typing import Any, Final, ParamSpec, TypeVar

from cachetools import LRUCache, cached
from cachetools.keys import hashkey
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils.safestring import SafeString, mark_safe

from web.direction import isolate_html

P = ParamSpec("P")
Text = TypeVar("Text", bound=str)

# The bound is on length, because one question at a crowded table outweighs fifty rows.
MAX_LENGTH: Final = 16_000_000
_KEY_WEIGHT: Final = 500  # About what an entry costs besides its text.

_cache: LRUCache[Hashable, str] = LRUCache(MAX_LENGTH, getsizeof=lambda text: len(text) + _KEY_WEIGHT)
_lock = Lock()


def cached_markup(function: Callable[P, Text]) -> Callable[P, Text]:
    """Cache a function from frozen data to markup. All such functions share one cache."""
    wrapper: Callable[P, Text] = cached(_cache, partial(hashkey, function), _lock)(function)
    return wrapper


def draw_uncached(template: str, **context: Any) -> SafeString:
    """A template rendered on one line."""
    lines = isolate_html(render_to_string(f"{template}.html", context)).splitlines()
    return mark_safe(" ".join(filter(None, map(str.strip, lines))))


@cached_markup
def draw(template: str, **context: Hashable) -> SafeString:
    """The context is frozen data, so the same context always gives the same text."""
    return draw_uncached(template, **context)


def region(name: str, html: str, classes: str = "") -> dict[str, str]:
    """Wrap markup that is already safe. An empty region takes no room."""
    return {name: mark_safe(f'<div id="{name}" class="{classes}"{"" if html else " hidden"}>{html}</div>')}


def checksum(html: str) -> str:
    """How a page tells its socket which regions it has. It is short, and no secret hangs on it."""
    return f"{zlib.crc32(html.encode()):08x}"


@lru_cache(maxsize=16384)
def url(name: str, *args: int | str) -> str:
    return reverse(name, args=args)
