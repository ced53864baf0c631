"""Who and what uses a catalog entry."""

from collections import defaultdict
from collections.abc import Iterator

import msgspec
from django.db.models import QuerySet

from rules.abilities.faults import references
from rules.core.ability import Ability
from sheets.models import Campaign, Character, Condition, Item, Technique
from sheets.models.gear import GEAR


def holders(kind: str, characters: QuerySet[Character]) -> dict[str, dict[int, str]]:
    """By an entry's slug, the id and name of each of those characters who has or bears it."""
    found: dict[str, dict[int, str]] = defaultdict(dict)
    for slug, pk, name in _held(kind, characters):
        found[slug][pk] = name
    return found


def _held(kind: str, characters: QuerySet[Character]) -> Iterator[tuple[str, int, str]]:
    if kind == Condition.kind:
        for pk, name, borne in characters.exclude(conditions=[]).values_list("pk", "name", "conditions"):
            yield from ((each["entry"], pk, name) for each in borne if each.get("entry"))
    else:
        rows = next(gear.model for gear in GEAR if gear.entry == kind).objects.filter(
            character__in=characters
        )
        yield from rows.values_list(f"{kind}__slug", "character", "character__name")


def entries_naming_conditions(campaign: Campaign | None) -> dict[str, list[str]]:
    """By a condition's slug, the names of the entries that name it. Without a campaign, in all of them."""
    found: dict[str, list[str]] = defaultdict(list)
    for model in (Technique, Condition, Item):
        rows = model.objects.visible_to(campaign) if campaign else model.objects.all()
        for name, ability in rows.filter(ability__icontains='"').values_list("name", "ability"):
            named = references(msgspec.convert(ability, Ability))
            for slug in {slug for _, kind, slug in named if kind == "condition"}:
                found[slug].append(name)
    return found
