"""A hero's card on the Party page. Few of sixty change between visits, so each is drawn through the cache."""

from typing import Any

from django import template
from django.utils.safestring import SafeString

from web.render_cache import draw

register = template.Library()


@register.simple_tag
def party_card(card: Any) -> SafeString:
    row = card.character
    return draw(
        "characters/party_card",
        campaign=row.campaign_id,
        seen=card.seen,
        portrait=row.portrait.name,
        lent=bool(row.lent_to_id),
        benched=row.benched,
        fight=card.fight,
        experience=card.experience,
        calling=card.calling,
        own=card.own,
    )
