"""A secret link as a QR code with a copy button."""

from typing import Any

from django import template
from django.urls import reverse

from sheets.models import Campaign, Member
from web.people.forms import LinkForm
from web.people.links import is_loopback, origins, qr_code

register = template.Library()


@register.inclusion_tag("people/link.html", takes_context=True)
def shared_link(context: template.Context, path: str, label: str) -> dict[str, Any]:
    url, *others = (origin + path for origin in origins(context.get("request")))
    local = is_loopback(url)
    return {"label": label, "url": url, "others": others, "qr": None if local else qr_code(url)}


@register.inclusion_tag("people/link.html", takes_context=True)
def invite_link(context: template.Context, campaign: Campaign) -> dict[str, Any]:
    link = shared_link(context, reverse("join", args=[campaign.invite_token]), "Invite link")
    return link | {"campaign": campaign, "addresses": origins(context.get("request"))[1:]}


@register.inclusion_tag("people/link.html", takes_context=True)
def seat_link(context: template.Context, member: Member) -> dict[str, Any]:
    if member.user.has_usable_password():
        return {"account": member.user.first_name or member.user.username}
    return shared_link(context, reverse("seat", args=[member.seat_token]), f"Seat link for {member.name}")


@register.simple_tag
def link_form() -> LinkForm:
    return LinkForm()
