"""What a new install starts with: armaments, techniques, a bestiary and heroes to pick from."""

from django.db import transaction

from sheets.models import Armament, Character, Site, Technique
from sheets.starter.bestiary import FOES
from sheets.starter.catalog import ARMAMENTS, TECHNIQUES


@transaction.atomic
def install() -> None:
    """Add each starter entry once in the life of an install, so that edits and deletions last."""
    site = Site.objects.select_for_update().get_or_create(pk=1)[0]
    before = set(site.installed)

    def is_new(kind: str, slug: str) -> bool:
        new = f"{kind}:{slug}" not in before
        if new:
            site.installed.append(f"{kind}:{slug}")
        return new

    # A conflict is an admin's entry that took the slug first.
    armaments = [Armament.from_rules(each) for each in ARMAMENTS.values() if is_new("armament", each.slug)]
    Armament.objects.bulk_create(armaments, ignore_conflicts=True)
    techniques = [
        Technique.from_rules(each) for each in TECHNIQUES.values() if is_new("technique", each.slug)
    ]
    Technique.objects.bulk_create(techniques, ignore_conflicts=True)
    for slug, foe in FOES.items():
        if is_new("foe", slug):
            Character.create_from(foe.fighter, campaign=None, kind=Character.Kind.BESTIARY, notes=foe.notes)
    if len(site.installed) > len(before):
        site.save(update_fields=["installed"])
