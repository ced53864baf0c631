"""Tags for forms that change play."""

import secrets

from django import template
from django.utils.html import format_html

from web.play.order import gauges

register = template.Library()
register.filter(gauges)


@register.simple_tag
def command_id() -> str:
    """However often this copy of the form is sent, it acts once."""
    return format_html('<input type="hidden" name="command_id" value="{}">', secrets.token_hex(12))
