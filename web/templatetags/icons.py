"""`{% icon "swords" %}` draws a lucide icon."""

from django import template

from web.icons import icon

register = template.Library()
register.simple_tag(icon)
