"""The part of a catalog that a form offers. An imported catalog may hold thousands of entries."""

from collections.abc import Iterable
from typing import Final, NamedTuple

from django.db.models import F

from rules.core.house import Rules
from rules.sheet import idle_techniques
from sheets.models import Armament, Campaign, Member, Technique
from sheets.models.catalog import CatalogQuerySet, Entry
from sheets.search import search
from sheets.text import natural

SHOWN: Final = 150


class Picker(NamedTuple):
    kind: str
    entries: list[Armament] | list[Technique]
    more: bool
    query: str


def armaments(campaign: Campaign) -> CatalogQuerySet[Armament]:
    return Armament.objects.available_to(campaign).exclude(slug="unarmed")


def techniques(member: Member, rules: Rules, known: Iterable[str] = ()) -> CatalogQuerySet[Technique]:
    return Technique.objects.offered_to(member).exclude(slug__in=[*idle_techniques(rules), *known])


def techniques_heading(rules: Rules) -> str:
    return "Abilities" if idle_techniques(rules) else "Abilities and techniques"


def foremost(entries: CatalogQuerySet[Entry], most: int = SHOWN) -> list[Entry]:
    """The campaign's own come first and then the oldest, which are the starter entries."""
    first = entries.order_by(F("campaign").asc(nulls_last=True), "pk")[:most]
    return sorted(first, key=lambda entry: natural(entry.name))


def picker(entries: CatalogQuerySet[Armament] | CatalogQuerySet[Technique], query: str = "") -> Picker:
    found = search(entries, query, "name")
    return Picker(entries.model.kind, foremost(found), found.count() > SHOWN, query)  # type: ignore[misc]
