"""Icons from the lucide package, as inline SVG."""

import re
from functools import cache

from django.utils.safestring import SafeString, mark_safe
from lucide.templatetags.lucide import lucide


@cache
def icon(name: str) -> SafeString:
    """Stroke and size are left to the stylesheet, which keeps pushes short."""
    shapes = re.sub(r"^<svg[^>]*>|\s*\n\s*| (?=/>)", "", lucide(name))
    return mark_safe(f'<svg class="icon" viewBox="0 0 24 24" aria-hidden="true">{shapes}')
