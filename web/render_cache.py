"""Cached rendering. Most of a screen is the same after an action as before it."""

import zlib
from collections.abc import Hashable
from functools import cache, lru_cache
from typing import Any

from django.urls import reverse
from django.utils.safestring import SafeString
from jinja2 import Template

from web.direction import isolate_html
from web.fragments import environment


@lru_cache(maxsize=16384)
def url(name: str, *args: int | str) -> str:
    return reverse(name, args=args)


_jinja = environment(url)


@cache
def _template(name: str) -> Template:
    template = _jinja.get_template(f"{name}.jinja")
    template.globals = _jinja.globals  # Its own is a ChainMap, which is slow to copy for each drawing.
    return template


def draw_uncached(template: str, **context: Any) -> SafeString:
    """For what is large, or is never the same twice."""
    return SafeString(isolate_html(_template(template).render(context).strip()))


@lru_cache(maxsize=8192)
def draw(template: str, **context: Hashable) -> SafeString:
    """The context is frozen data, so the same context always gives the same text."""
    return draw_uncached(template, **context)


def region(name: str, html: str, classes: str = "") -> dict[str, str]:
    """Wrap markup that is already safe. An empty region takes no room."""
    return {name: SafeString(f'<div id="{name}" class="{classes}"{"" if html else " hidden"}>{html}</div>')}


def checksum(html: str) -> str:
    """How a page tells its socket which regions it has. It is short, and no secret hangs on it."""
    return f"{zlib.crc32(html.encode()):08x}"
