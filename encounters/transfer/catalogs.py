"""Finding a file's catalog entries here. The site's own entries are never changed."""

from collections.abc import Iterable, Sequence
from copy import copy
from typing import Any

import msgspec
from msgspec.structs import replace

from encounters.transfer.documents import Document, Entry
from encounters.transfer.id_mapping import IdMapping
from encounters.transfer.reading import Unreadable, validate
from encounters.transfer.sheet_fields import import_fields
from rules.codec import to_data
from rules.core.ability import Ability
from sheets.background import batches, short_write
from sheets.models import Campaign, Condition, Technique
from sheets.models.catalog import BUILT_IN, AbilityEntry
from sheets.models.gear import GEAR
from sheets.starter.catalog import TECHNIQUES


def described(rows: Iterable[Any], shape: type[Any]) -> list[Any]:
    beside = [name for name in ("retired", "one_off") if name in shape.__struct_fields__]
    return [
        shape(
            **msgspec.structs.asdict(row.to_rules()),
            **{name: getattr(row, name) for name in beside},
            shared=row.campaign_id is None,
        )
        for row in rows
    ]


class CatalogImport:
    """Gives each entry the slug of an equal one that the campaign has, or else of a new one of its own."""

    def __init__(self, campaign: Campaign, *, may_add: bool = True) -> None:
        self.campaign, self.may_add = campaign, may_add
        self.copied: list[str] = []  # The names of the other site's entries that became the campaign's.
        self.added: list[str] = []
        self.restored: list[str] = []  # The slugs of shipped techniques that the site had deleted.
        self.mapping = IdMapping()

    def id_mapping(self, document: Document) -> IdMapping:
        """Fields and conditions come first, because abilities name them."""
        mapping = self.mapping
        mapping.sheet_fields, added = import_fields(
            self.campaign, document.sheet_fields, may_add=self.may_add
        )
        self.added += added
        self._import(Condition, document.conditions, mapping.conditions)
        for kind in GEAR:
            self._import(kind.catalog, getattr(document, kind.attribute), getattr(mapping, kind.attribute))
        return mapping

    def _import(self, model: Any, entries: Sequence[Entry], slugs: dict[str, str]) -> None:
        """Fills in `slugs`."""
        rows = {}
        for entry in entries:
            if entry.slug in rows:
                raise Unreadable(f"The {model.kind} “{entry.slug}” is listed twice.")
            rows[entry.slug] = self._checked(model, entry)
        if not rows:
            return
        here = self._namesakes(model, entries)
        if model is Technique:
            slugs |= {slug: self._built_in(slug, here) for slug in BUILT_IN if rows.pop(slug, None)}
        entries = [entry for entry in entries if entry.slug in rows]
        equal = self._equals(entries, rows, here)
        slugs |= {slug: row.slug for slug, row in equal.items()}
        taken = set(model.objects.values_list("slug", flat=True))
        while True:
            for slug in [slug for slug in rows if slug not in slugs]:
                slugs[slug] = rows[slug].free_slug(taken)
                taken.add(slugs[slug])
            # A condition that names one that turned out to differ, differs too.
            unequal = [slug for slug, row in equal.items() if self._renamed(rows[slug]) != _values(row)]
            if not unequal:
                break
            for slug in unequal:
                del equal[slug], slugs[slug]
        self._add(model, [(each, rows[each.slug]) for each in entries if each.slug not in equal], slugs)

    def _namesakes(self, model: Any, entries: Sequence[Entry]) -> dict[str, Any]:
        """Only a namesake can be equal, and a site's catalog may be long."""
        visible = model.objects.visible_to(self.campaign)
        if not self.may_add:
            visible = visible if model is Condition else visible.filter(retired=False)
            visible = visible.filter(guide_only=False) if issubclass(model, AbilityEntry) else visible
        found = {row.slug: row for row in visible.filter(slug__in=BUILT_IN)}
        for names in batches(sorted({entry.name for entry in entries}), 500):
            found |= {row.slug: row for row in visible.filter(name__in=names)}
        return found

    def _equals(self, entries: Sequence[Entry], rows: dict[str, Any], here: dict[str, Any]) -> dict[str, Any]:
        """Conditions name each other before they have slugs here, so for now their abilities are left out."""

        def likeness(row: Any, values: Any) -> object:
            if isinstance(row, Condition):
                return replace(values, ability=Ability())
            return values, getattr(row, "one_off", False)

        alike: dict[object, dict[str, Any]] = {}
        for row in here.values():
            alike.setdefault(likeness(row, _values(row)), {})[row.slug] = row
        equal = {}
        for entry in entries:
            unused = alike.get(likeness(rows[entry.slug], self._renamed(rows[entry.slug])), {})
            if fit := [slug for slug, row in unused.items() if _may_stand_in(row, entry)]:
                equal[entry.slug] = unused.pop(entry.slug if entry.slug in fit else fit[0])
        return equal

    def _renamed(self, row: Any) -> object:
        """The values of a file's entry, with this campaign's slugs in its ability."""
        row = copy(row)
        if isinstance(row, AbilityEntry):
            row.ability = self.mapping.within(row.ability)
        return _values(row)

    def _add(self, model: Any, new: Sequence[tuple[Entry, Any]], slugs: dict[str, str]) -> None:
        for entry, row in new:
            row.slug = slugs[entry.slug]
            if isinstance(row, AbilityEntry):
                row.ability = self.mapping.within(row.ability)
            if getattr(row, "one_off", False):
                continue  # Anyone may type one in.
            self._check_may_add(row.name)
            self.added.append(row.name)
            if entry.shared:
                self.copied.append(row.name)
        for batch in batches([row for _, row in new], 100):
            with short_write():
                model.objects.bulk_create(batch)

    def _checked(self, model: Any, entry: Entry) -> Any:
        values = {name: value for name, value in to_data(entry).items() if hasattr(model, name)}
        row = model(campaign=self.campaign, **values)
        validate(row, f"The {model.kind} “{entry.name[:60]}”")
        if getattr(row, "one_off", False) and _values(row) != _values(model(name=row.name)):
            raise Unreadable(f"The one-off item “{entry.name}” can have only a name.")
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


def _may_stand_in(row: Any, entry: Entry) -> bool:
    """What a Guide made stays theirs to edit, even where the site has the same."""
    return not getattr(row, "built_in", False) and bool(row.campaign_id or entry.shared)
