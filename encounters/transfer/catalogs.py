"""Finding a file's armaments and techniques here. The site's own entries are never changed."""

from collections.abc import Sequence
from typing import Any

import msgspec
from msgspec.structs import replace

from encounters.transfer.documents import ArmamentData, Document, TechniqueData
from encounters.transfer.id_mapping import IdMapping
from encounters.transfer.reading import Unreadable, validate
from rules.codec import to_data
from sheets.background import batches, short_write
from sheets.models import Campaign, Technique
from sheets.models.catalog import BUILT_IN
from sheets.models.gear import GEAR
from sheets.starter.catalog import TECHNIQUES


def described(rows: Sequence[Any], shape: type[Any]) -> list[Any]:
    return [
        shape(**msgspec.structs.asdict(row.to_rules()), shared=row.campaign_id is None, retired=row.retired)
        for row in rows
    ]


class CatalogImport:
    """Gives each entry the slug of an equal one that the campaign has, or else of a new one of its own."""

    def __init__(self, campaign: Campaign, *, may_add: bool = True) -> None:
        self.campaign, self.may_add = campaign, may_add
        self.copied: list[str] = []  # The names of the other site's entries that became the campaign's.
        self.added: list[str] = []
        self.restored: list[str] = []  # The slugs of shipped techniques that the site had deleted.

    def id_mapping(self, document: Document) -> IdMapping:
        mapping = IdMapping()
        for kind in GEAR:
            setattr(mapping, kind.attribute, self._slugs(kind.catalog, getattr(document, kind.attribute)))
        return mapping

    def _slugs(self, model: Any, entries: Sequence[ArmamentData | TechniqueData]) -> dict[str, str]:
        visible = model.objects.visible_to if self.may_add else model.objects.available_to
        # Only a namesake can be equal, and a site's catalog may be long.
        unused = {row.slug: row for row in visible(self.campaign).filter(slug__in=BUILT_IN)}
        for names in batches(sorted({entry.name for entry in entries}), 500):
            unused |= {row.slug: row for row in visible(self.campaign).filter(name__in=names)}
        alike: dict[object, list[str]] = {}
        for row in unused.values():
            alike.setdefault(_values(row), []).append(row.slug)
        taken = set(model.objects.values_list("slug", flat=True))
        slugs, new = {}, []
        for entry in entries:
            row = self._checked(model, entry)
            if entry.slug in slugs:
                raise Unreadable(f"The {model.kind} “{entry.slug}” is listed twice.")
            if model is Technique and entry.slug in BUILT_IN:
                slugs[entry.slug] = self._built_in(entry.slug, unused)
                continue
            equal = [
                slug
                for slug in alike.get(_values(row), ())
                if slug in unused and _may_stand_in(unused[slug], entry)
            ]
            if equal:
                slugs[entry.slug] = unused.pop(entry.slug if entry.slug in equal else equal[0]).slug
                continue
            self._check_may_add(row.name)
            row.slug = slugs[entry.slug] = row.free_slug(taken)
            taken.add(row.slug)
            new.append(row)
            self.added.append(row.name)
            if entry.shared:
                self.copied.append(row.name)
        for batch in batches(new, 100):
            with short_write():
                model.objects.bulk_create(batch)
        return slugs

    def _checked(self, model: Any, entry: ArmamentData | TechniqueData) -> Any:
        values = {name: value for name, value in to_data(entry).items() if hasattr(model, name)}
        row = model(campaign=self.campaign, **values)
        validate(row, f"The {model.kind} “{entry.name[:60]}”")
        if not entry.slug:
            raise Unreadable(f"The {model.kind} “{entry.name}” needs a slug.")
        return row

    def _built_in(self, slug: str, here: dict[str, Any]) -> str:
        """The rules know these by slug, so there is no copying one. A deleted one comes back retired."""
        if slug not in here:
            self._check_may_add(TECHNIQUES[slug].name)
            self.restored.append(slug)
            Technique.objects.bulk_create(
                [Technique.from_rules(TECHNIQUES[slug], retired=True)], ignore_conflicts=True
            )
        return slug

    def _check_may_add(self, name: str) -> None:
        if not self.may_add:
            raise Unreadable(
                f"The catalog here has no {name} like the one in the file. Ask your Guide to import it."
            )


def _values(row: Any) -> object:
    return replace(row.to_rules(), slug="")


def _may_stand_in(row: Any, entry: ArmamentData | TechniqueData) -> bool:
    """What a Guide made stays theirs to edit, even where the site has the same."""
    return not getattr(row, "built_in", False) and bool(row.campaign_id or entry.shared)
