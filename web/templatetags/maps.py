"""A template cannot name a key that has a hyphen, and the map's regions all do."""

from django import template

register = template.Library()


@register.filter
def part(regions: dict[str, str], name: str) -> str:
    return regions[name]
