"""What a technique does, in the character editor."""

from django import template

from rules.core.catalog import Technique
from sheets.catalog.sentences import sentence_for
from sheets.models.catalog import BUILT_IN

register = template.Library()


@register.simple_tag(takes_context=True)
def does(context: template.Context, technique: Technique) -> str:
    """A shipped technique has only its text."""
    subject = context["subject"]
    return "" if technique.slug in BUILT_IN else sentence_for(subject.member, technique, subject.rules)
