"""Tags for forms that change play."""

import secrets

from django import template
from django.utils.html import format_html
from django.utils.safestring import mark_safe

from web.filters import unbroken
from web.render_cache import checksum

register = template.Library()
register.filter(unbroken)


@register.filter
def each(regions: dict[str, str], prefix: str) -> str:
    """The regions of one list, such as the log's cards, in order."""
    return mark_safe("".join(html for name, html in regions.items() if name.startswith(prefix)))


@register.filter
def checksums(regions: dict[str, str]) -> str:
    return "".join(map(checksum, regions.values()))


@register.simple_tag
def command_id() -> str:
    """However often this copy of the form is sent, it acts once."""
    return format_html('<input type="hidden" name="command_id" value="{}">', secrets.token_hex(12))
