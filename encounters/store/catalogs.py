"""Catalog entries by slug, as the rules see them."""

from collections.abc import Iterable

from encounters.store.formats import Records
from encounters.store.records import slugs_in
from rules.core import catalog
from sheets.models import Armament, Campaign, Technique


def gear_for(
    campaign: Campaign, fighters: Iterable[Records]
) -> tuple[dict[str, catalog.Armament], dict[str, catalog.Technique]]:
    """What still exists of all that these fighters' records refer to, retired or not."""
    slugs = [slugs_in(records) for records in fighters]
    armaments = Armament.objects.visible_to(campaign).filter(slug__in={s for each, _ in slugs for s in each})
    techniques = Technique.objects.visible_to(campaign).filter(
        slug__in={s for _, each in slugs for s in each}
    )
    return {row.slug: row.to_rules() for row in armaments}, {row.slug: row.to_rules() for row in techniques}
