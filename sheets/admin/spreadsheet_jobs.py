"""The long parts of a catalog's import and export. Each runs apart from the server, and returns little."""

from collections.abc import Mapping
from typing import Any, Final, NamedTuple

from django.contrib.admin.models import ADDITION, CHANGE, LogEntry
from django.contrib.admin.options import get_content_type_for_model
from django.db.models.sql import Query

from sheets.background import batches, short_write
from sheets.catalog.columns import CATALOGS, Catalog
from sheets.catalog.exporting import export
from sheets.catalog.importing import plan_import, run_import
from sheets.catalog.reading import read_table
from sheets.catalog.table import Refused

MAX_PREVIEWED: Final = 1000


class Upload(NamedTuple):
    """A file that waits for its columns to be mapped, or for its preview to be confirmed."""

    name: str
    data: bytes
    headings: list[str]
    mapping: Mapping[str, str] | None = None
    digest: str = ""  # Of the plan that was previewed.

    def read_as(self, name: str) -> Catalog:
        return CATALOGS[name] if self.mapping is None else CATALOGS[name].mapped(dict(self.mapping))


def preview(name: str, upload: Upload) -> tuple[dict[str, Any], list[str], str]:
    """What the page shows, the file's headings, and the plan's digest if it has one."""
    catalog, table = upload.read_as(name), None
    try:
        table = read_table(upload.data, upload.name, catalog)
        plan = plan_import(table, catalog)
    except Refused as refusal:
        return {"reasons": refusal.reasons}, table.found if table else refusal.headings, ""
    # Changes to what exists come first: they are the ones that can do harm.
    shown = sorted(plan.changes, key=lambda change: change.new)[:MAX_PREVIEWED]
    outline = {"summary": plan.summary, "notes": plan.notes}
    return {"plan": outline, "shown": shown, "more": len(plan.changes) - len(shown)}, table.found, plan.digest


def confirm(name: str, upload: Upload, user_id: int) -> str:
    """Import, write the admin's history, and return the summary."""
    catalog = upload.read_as(name)
    plan = run_import(read_table(upload.data, upload.name, catalog), catalog, upload.digest)
    for changes in batches(plan.changes, 200):
        history = [
            LogEntry(
                user_id=user_id,
                content_type=get_content_type_for_model(catalog.model),
                object_id=str(change.entry.pk),
                object_repr=change.entry.name,
                action_flag=ADDITION if change.new else CHANGE,
                change_message=f"Imported from {upload.name}: {str(change) or 'the defaults'}.",
            )
            for change in changes
        ]
        with short_write():
            LogEntry.objects.bulk_create(history)
    return plan.summary


def exported(name: str, file_format: str, query: Query) -> bytes:
    entries = CATALOGS[name].model._default_manager.all()
    entries.query = query
    return export(CATALOGS[name], file_format, entries)
