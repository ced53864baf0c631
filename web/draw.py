"""Rendering that is remembered. Most of a screen is the same after an action as before it."""

from collections.abc import Hashable

from django.template.loader import render_to_string
from django.utils.safestring import SafeString, mark_safe

from web.render_cache import remembered


@remembered(8_000_000)
def draw(template: str, **context: Hashable) -> SafeString:
    """The context is frozen data, so the same context always gives the same text."""
    lines = render_to_string(f"{template}.html", context).splitlines()
    return mark_safe(" ".join(filter(None, map(str.strip, lines))))


def region(name: str, html: str, classes: str = "") -> dict[str, str]:
    """Wrap markup that is already safe. An empty region takes no room."""
    return {name: mark_safe(f'<div id="{name}" class="{classes}"{"" if html else " hidden"}>{html}</div>')}
