"""Items and coin on the pages around play."""

from typing import Any

from django import template

from encounters.visibility.belongings import Belongings, belongings_from
from sheets.models import Member
from web.belongings.editor import editor_context
from web.belongings.stash import stash_context
from web.characters.access import Subject

register = template.Library()


@register.inclusion_tag("belongings/editor.html")
def belongings_editor(subject: Subject) -> dict[str, Any]:
    return editor_context(subject.member, subject.key)


@register.inclusion_tag("belongings/stash.html")
def party_stash(member: Member, stocking: str = "") -> dict[str, Any]:
    return stash_context(member) | {"stocking": stocking}


@register.inclusion_tag("belongings/print.html")
def printed_belongings(subject: Subject) -> dict[str, Belongings]:
    return {"belongings": belongings_from(subject.fighter, subject.rules, guide=subject.member.is_guide)}
