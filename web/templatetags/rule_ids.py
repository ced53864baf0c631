"""The id of the rule that explains a word, which is its anchor in the reference."""

from django import template

from rules.reference.links import TECHNIQUE_RULES, TRAIT_RULES

register = template.Library()


@register.filter
def trait_rule(trait: str) -> str:
    return TRAIT_RULES.get(trait, "T7")


@register.filter
def technique_rule(slug: str) -> str:
    return TECHNIQUE_RULES.get(slug, "T10")
