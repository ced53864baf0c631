"""The id of the rule that explains a word, which is its anchor in the reference."""

from django import template

from rules.reference.links import CONDITION_RULES, TECHNIQUE_RULES, TRAIT_RULES

register = template.Library()


@register.filter
def trait_rule(trait: str) -> str:
    return TRAIT_RULES.get(trait, "T7")


@register.filter
def technique_rule(slug: str) -> str:
    return TECHNIQUE_RULES.get(slug, "T10")


@register.filter
def condition_rule(word: str) -> str:
    return CONDITION_RULES.get(word, "T8")
