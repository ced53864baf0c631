"""Small ways of setting text, for pages and fragments alike."""

from django.utils.html import format_html_join

from sheets.text import graphemes


def initial(name: str) -> str:
    """Unlike `first`, it never cuts a flag or an accent off."""
    return "".join(graphemes(name)[:1])


def unbroken(listed: str) -> str:
    """A list, such as a cost, that wraps at its commas before it wraps anywhere else."""
    *most, last = listed.split(", ")
    parts = [*(f"{part}," for part in most), last]
    return format_html_join(" ", '<span class="unbroken">{}</span>', zip(parts)) if most else listed
