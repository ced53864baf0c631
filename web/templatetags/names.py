"""Names that tell namesakes apart."""

from typing import Any

from django import template

from encounters.visibility import look
from sheets.models import Character
from sheets.search import labelled_entries
from web.filters import initial

register = template.Library()
register.filter("labelled", labelled_entries)
register.filter(initial)


@register.simple_tag(takes_context=True)
def name_of(context: template.Context, character: Character) -> str:
    """A character's row, called as the log calls them. The campaign is read once for a page."""
    if character.kind != Character.Kind.HERO or not character.campaign_id:
        return character.name
    page: dict[Any, Any] = context.render_context.dicts[0]
    key = f"hero names {character.campaign_id}"
    if key not in page:
        page[key] = look(character.campaign_id).hero_names
    return str(page[key].get(str(character.pk), character.name))
