"""Work out what a file would change in a catalog, then change all of it or none."""

import copy
import hashlib
import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, NamedTuple

from django.core.exceptions import ValidationError

from sheets.background import short_write
from sheets.catalog import storing
from sheets.catalog.cells import fold, is_name, quoted
from sheets.catalog.columns import Catalog, Difference
from sheets.catalog.table import MAX_ERRORS, Refused, Row, Table
from sheets.models import Armament, CatalogEntry, Site
from sheets.signals import catalog_imported, catalog_importing


class Change(NamedTuple):
    row: int
    entry: CatalogEntry
    new: bool
    differences: list[Difference]  # For a new entry, from the defaults.

    def __str__(self) -> str:
        return "; ".join(f"{each.field} {each.after}" if self.new else str(each) for each in self.differences)


@dataclass
class Plan:
    changes: list[Change]
    unchanged: int
    notes: list[str]

    @property
    def summary(self) -> str:
        new = sum(change.new for change in self.changes)
        return f"{new} new, {len(self.changes) - new} changed, {self.unchanged} unchanged"

    @property
    def digest(self) -> str:
        """Differs if the same file would now do something else."""
        effects = [(change.entry.slug, change.new, change.differences) for change in self.changes]
        return hashlib.sha256(ascii(effects).encode()).hexdigest()


def plan_import(table: Table, catalog: Catalog) -> Plan:
    """Writes nothing, so a preview never holds up play."""
    matcher = _Matcher(table, catalog)
    blank = catalog.model()
    plan = Plan([], 0, list(table.notes))
    errors: list[str] = []
    for row in table.rows:
        before = None
        try:
            values = _values(row, catalog)
            before = matcher.match(row.number, values, plan.notes)
            entry = _changed(catalog, before, row, values)
        except ValidationError as error:
            errors += _faults(error, row, table, before)
            if len(errors) > MAX_ERRORS:
                break
            continue
        if before is None:
            entry.slug = entry.slug or entry.free_slug(matcher.taken)
            matcher.taken.add(entry.slug)
            given = [each for each in catalog.differences(blank, entry) if each.field not in ("slug", "name")]
            plan.changes.append(Change(row.number, entry, True, given))
        elif differences := catalog.differences(before, entry):
            plan.changes.append(Change(row.number, entry, False, differences))
        else:
            plan.unchanged += 1
    if errors:
        raise Refused(*errors)
    return plan


def run_import(table: Table, catalog: Catalog, expected: str | None = None) -> Plan:
    """With `expected`, the digest of a preview, do only what that preview showed."""
    model = catalog.model
    while True:
        planned_on = storing.stored_rows(model)
        plan = plan_import(table, catalog)
        if expected is not None and expected != plan.digest:
            raise Refused("The catalog has changed since the preview. Choose the file again.")
        new, changed = ([c.entry for c in plan.changes if c.new == wanted] for wanted in (True, False))
        names = {each.field for change in plan.changes if not change.new for each in change.differences}
        statements = list(storing.statements(model, new, changed, names))
        with short_write():
            Site.objects.select_for_update().get_or_create(pk=1)  # One import at a time.
            if storing.stored_rows(model) == planned_on:
                for armament in _with_new_length(plan):
                    armament.supply_ammunition()
                storing.execute(statements)
                # No sheet has a new entry yet, so nobody needs to hear of it.
                catalog_importing.send(model, kind=model.kind, slugs={entry.slug for entry in changed})
                break
    catalog_imported.send(model)
    ids = dict(model._default_manager.values_list("slug", "pk"))
    for entry in new:
        entry.pk = ids.get(entry.slug)
    return plan


def _with_new_length(plan: Plan) -> Iterator[Armament]:
    for _, entry, new, differences in plan.changes:
        if isinstance(entry, Armament) and not new and any(each.field == "length" for each in differences):
            yield entry


def _faults(error: ValidationError, row: Row, table: Table, before: CatalogEntry | None) -> Iterator[str]:
    """Blames the columns that the file has, where it can."""
    causes = error.message_dict
    for field in [field for field in causes if field in row.cells] or causes:
        line = f"Row {row.number}, column {quoted(table.headings.get(field, field))}: {causes[field][0]}"
        if field not in row.cells and before:
            line += f" The row matched {quoted(before.name)}, which keeps its {field} as it is."
        yield line


def _values(row: Row, catalog: Catalog) -> dict[str, Any]:
    values, faults = {}, {}
    for column in catalog.columns:
        if text := row.cells.get(column.field):
            try:
                values[column.field] = column.read(text)
            except ValueError as error:
                faults[column.field] = str(error)
    name = values.get("name", "")
    if not name:
        faults["name"] = "Every row needs a name."
    elif "slug" not in values and not is_name(name):
        faults["name"] = f"{quoted(name)} is no name. A name needs a letter, digit or pictograph."
    elif "slug" not in values and re.fullmatch(r"(grand |sub-?)?totals?:?|sum:?|(#|//) .*", fold(name)):
        faults["name"] = f"{quoted(name)} looks like a total or a comment. Delete the row, or give it a slug."
    if faults:
        raise ValidationError(faults)
    return values


def _changed(catalog: Catalog, before: CatalogEntry | None, row: Row, values: dict[str, Any]) -> CatalogEntry:
    entry = copy.copy(before) if before else catalog.model()
    for field in entry._meta.concrete_fields:
        # An empty cell means the default; a column that the file lacks is left alone.
        if field.name in row.cells and field.name not in ("slug", "name"):
            setattr(entry, field.name, field.get_default())
    for name, value in values.items():
        setattr(entry, name, value)
    catalog.complete(entry, before, values, row.cells)
    entry.clean_fields(exclude=["campaign"])
    entry.clean()
    return entry


class _Matcher:
    """Finds each row's entry: by slug, else by name."""

    def __init__(self, table: Table, catalog: Catalog) -> None:
        self.by_slug = {entry.slug: entry for entry in catalog.entries()}
        self.custom = set(
            catalog.model._default_manager.exclude(campaign=None).values_list("slug", flat=True)
        )
        self.given = {row.cells.get("slug", "").lower() for row in table.rows}
        self.slugged = {
            fold(row.cells.get("name", "")): row.number for row in table.rows if row.cells.get("slug")
        }
        self.taken = {*self.by_slug, *self.custom, *self.given}
        self.by_name = defaultdict(list)
        for entry in self.by_slug.values():
            self.by_name[fold(entry.name)].append(entry)
        self.seen: dict[tuple[str, str], int] = {}

    def match(self, number: int, values: dict[str, Any], notes: list[str]) -> CatalogEntry | None:
        """The entry to change, or None to add one. A match by name keeps its own slug and spelling."""
        slug, name = values.get("slug", ""), fold(values["name"])
        if slug in self.custom:
            raise ValidationError({"slug": f"{quoted(slug)} belongs to a campaign's own entry."})
        self._claim(number, "slug" if slug else "name", slug or name)
        if slug in self.by_slug:
            return self.by_slug[slug]
        namesakes = [each for each in self.by_name.get(name, []) if not (slug and each.slug in self.given)]
        if len(namesakes) > 1:
            slugs = ", ".join(entry.slug for entry in namesakes[:5])
            raise ValidationError(
                {"name": f"Several entries have this name. Give one of their slugs: {slugs}."}
            )
        if not namesakes:
            if not slug and name in self.slugged:
                raise _repeat("name", self.slugged[name])
            return None
        entry = namesakes[0]
        self._claim(number, "slug", entry.slug)
        if slug:
            notes.append(
                f"Row {number}: no entry has the slug {quoted(slug)}, so it matched {entry.slug} by name."
            )
        values.update(slug=entry.slug, name=entry.name)
        return entry

    def _claim(self, number: int, field: str, value: str) -> None:
        if (first := self.seen.setdefault((field, value), number)) != number:
            raise _repeat(field, first)


def _repeat(field: str, other_row: int) -> ValidationError:
    return ValidationError({field: f"Row {other_row} is the same entry. Keep one of the two."})
