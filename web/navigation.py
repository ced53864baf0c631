"""The links at the top of every page."""

from typing import Any, NamedTuple

from django.http import HttpRequest
from django.urls import reverse
from django.utils.functional import SimpleLazyObject

from sheets.models import Member
from web.edition import edition

GUIDE_PAGES = {"dashboard": "Dashboard", "encounters": "Encounters", "party": "Party"}
# What a Guide needs less often is in the menu, under these headings.
GUIDE_MENU = {
    "Library": {"journal": "Journal", "bestiary": "Bestiary", "catalog": "Catalog", "reference": "Reference"},
    "Campaign": {"people": "People", "house-rules": "House rules", "campaign-settings": "Settings"},
}
PLAYER_PAGES = {
    "campaign": "My hero",
    "party": "Party",
    "journal": "Journal",
    "catalog": "Catalog",
    "reference": "Reference",
}


class Link(NamedTuple):
    label: str
    url: str
    current: bool


def navigation(request: HttpRequest) -> dict[str, Any]:
    # Lazy, so that a partial does not pay for links that it never draws.
    return {"nav": SimpleLazyObject(lambda: _navigation(request)), "edition": edition}


def _navigation(request: HttpRequest) -> dict[str, Any]:
    # An error page may be drawn before the request has been given a user.
    user = getattr(request, "user", None)
    if user is None or not user.is_authenticated:
        return {}
    guest = not user.has_usable_password()
    own = {"home": "My campaigns", "account": "Make an account" if guest else "Account"}
    if user.is_staff:
        own["admin:index"] = "Site admin"
    nav = {"name": user.first_name or user.username, "guest": guest, "own_links": _links(request, own)}

    member: Member | None = getattr(request, "member", None)
    if member:
        pages = GUIDE_PAGES if member.is_guide else PLAYER_PAGES
        nav["campaign"] = member.campaign
        nav["name"] = member.name
        nav["links"] = _links(request, pages, member.campaign_id)
        if member.is_guide:
            nav["groups"] = {
                heading: _links(request, group, member.campaign_id) for heading, group in GUIDE_MENU.items()
            }
        nav["own_links"][:0] = _links(request, {"my-seat": "My seat and dice"}, member.campaign_id)
    return nav


def _links(request: HttpRequest, pages: dict[str, str], *args: int) -> list[Link]:
    links = []
    for name, label in pages.items():
        url = reverse(name, args=args)
        # Every page lies under these two, so only an exact match counts for them.
        current = request.path == url if name in ("home", "campaign") else request.path.startswith(url)
        links.append(Link(label, url, current))
    return links
