"""What an entry does, in a sentence that keeps the Guide's secrets."""

from msgspec.structs import replace

from rules.abilities.telling import sentence
from rules.core.ability import ConditionEntry, Item
from rules.core.catalog import Technique
from rules.core.house import Rules
from sheets.models import Member


def sentence_for(member: Member, entry: Technique | ConditionEntry | Item, rules: Rules) -> str:
    """A8: an open entry may put on a condition that is for the Guide alone."""
    if not member.is_guide:
        veiled = (
            replace(it, name="under a secret condition") if it.guide_only else it for it in rules.conditions
        )
        rules = replace(rules, conditions=tuple(veiled))
    return sentence(entry, rules)
