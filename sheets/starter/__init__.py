"""What a new install starts with: the shipped packs' catalogs and bestiary."""

from typing import Any, Final

from django.db import transaction

from rules.packs.reading import entry_from
from rules.packs.renaming import Rename, renamed, renamed_fighter
from rules.starter import STARTER
from sheets.models import Armament, Character, Condition, Item, Site, Technique
from sheets.models.catalog import BUILT_IN

# The model for each kind of entry in a pack's catalog.
CATALOG_MODELS: Final[dict[str, Any]] = {
    "armament": Armament,
    "condition": Condition,
    "ability": Technique,
    "item": Item,
}


@transaction.atomic
def install() -> None:
    """Add each starter entry once in the life of an install, so that edits and deletions last."""
    site = Site.objects.select_for_update().get_or_create(pk=1)[0]
    before = {line.partition(">")[0] for line in site.installed}
    for kind, model in CATALOG_MODELS.items():
        if new := [e for slug, e in STARTER.entries(kind).items() if f"{model.kind}:{slug}" not in before]:
            _add_entries(site, kind, new)
    for slug, foe in STARTER.foes.items():
        if f"foe:{slug}" not in before:
            site.installed.append(f"foe:{slug}")
            fighter = renamed_fighter(foe.fighter, site_slugs(site))
            Character.create_from(fighter, campaign=None, kind=Character.Kind.BESTIARY, **foe.writings)
    if len(site.installed) > len(before):
        site.save(update_fields=["installed"])


def _add_entries(site: Site, kind: str, entries: list[Any]) -> None:
    """Where somebody's own entry took a slug first, ours goes beside it under another, which is noted."""
    model, slugs = CATALOG_MODELS[kind], []
    taken = set(model.objects.values_list("slug", flat=True))
    for entry in entries:
        slug = entry.slug
        if slug in taken and slug not in BUILT_IN:
            slug = model(name=entry.name).free_slug(taken | STARTER.entries(kind).keys())
            taken.add(slug)
        slugs.append(slug)
        site.installed.append(f"{model.kind}:{entry.slug}" + (f">{slug}" if slug != entry.slug else ""))
    rename = site_slugs(site)
    entries = [e if e.slug in BUILT_IN else entry_from(kind, renamed(kind, e, rename)) for e in entries]
    rows = [model.from_rules(entry, slug=slug) for entry, slug in zip(entries, slugs, strict=True)]
    model.objects.bulk_create(rows, ignore_conflicts=True)


def site_slugs(site: Site) -> Rename:
    """From a shipped entry's slug to the one that it was given at this site."""
    moved = dict(line.split(">") for line in site.installed if ">" in line)

    def rename(kind: str, slug: str) -> str:
        return moved.get(f"{CATALOG_MODELS[kind].kind}:{slug}", slug) if kind in CATALOG_MODELS else slug

    return rename
