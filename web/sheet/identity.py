"""Who a character is: their portrait, name and calling, what is written about them, and their counters."""

from encounters.visibility import TableView
from encounters.visibility.identity import (
    counters_of,
    experience_of,
    identity_of,
    request_of,
    spends_by_request,
)
from web.play.requests import request_markup
from web.render_cache import draw, region, url


def identity_regions(view: TableView, key: str) -> dict[str, str]:
    me, who, campaign = view.fighter(key), identity_of(view, key), view.campaign
    own = view.viewer.controls(key)
    person = draw(
        "sheet/person",
        campaign=campaign,
        key=key,
        name=me.name,
        portrait=me.portrait,
        player=me.player,
        calling=who.calling,
    )
    passages = (
        *((name.capitalize(), getattr(who, name)) for name in ("look", "background", "ideals", "bonds")),
        *((name, text) for _, name, text in who.texts),
    )
    identity = draw(
        "sheet/identity",
        origin=who.origin,
        passages=tuple((name, text) for name, text in passages if text),
        edit=url("character-notes", campaign, key) if view.keeps(key) else "",
        experience=experience_of(view, key),
        spend=url("edit-character", campaign, key) if spends_by_request(view, key) else "",
        asked=request_markup(campaign, request_of(view, key), guide=view.viewer.guide),
    )
    counters = draw(
        "sheet/counters",
        counters=tuple(counter for counter in counters_of(view, key) if counter.most),
        action=url("set-counter", campaign, key) if own else "",
    )
    return {
        **region("person", person, "person"),
        **region("counters", counters, "counters"),
        **region("identity", identity, "panels"),
        **region("notes", draw("sheet/notes", notes=who.notes), "panels"),
    }
