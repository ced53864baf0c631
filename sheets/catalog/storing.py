"""Write thousands of catalog entries in one short transaction, by preparing every value before it."""

from collections.abc import Container, Iterator, Sequence
from typing import Any

from django.db import connection, connections

from sheets.models import CatalogEntry

Statement = tuple[str, list[list[Any]]]  # SQL, and the values for each time that it runs.


def stored_rows(model: type[CatalogEntry]) -> list[Any]:
    """The site's entries as the database has them, to tell quickly whether any has changed."""
    with connection.cursor() as cursor:
        cursor.execute(f"SELECT * FROM {model._meta.db_table} WHERE campaign_id IS NULL ORDER BY id")
        return list(cursor.fetchall())


def statements(
    model: type[CatalogEntry],
    new: Sequence[CatalogEntry],
    changed: Sequence[CatalogEntry],
    names: Container[str],
) -> Iterator[Statement]:
    """Plain SQL: the ORM would build its own under the lock. `names` are the changed fields."""
    database, table = connections["default"], model._meta.db_table
    fields = [field for field in model._meta.concrete_fields if not field.primary_key]

    def values(entry: CatalogEntry, chosen: Sequence[Any]) -> list[Any]:
        return [field.get_db_prep_save(getattr(entry, field.attname), database) for field in chosen]

    columns = ", ".join(database.ops.quote_name(str(field.column)) for field in fields)
    places = ", ".join(["%s"] * len(fields))
    yield f"INSERT INTO {table} ({columns}) VALUES ({places})", [values(entry, fields) for entry in new]
    if not changed:
        return
    fields = [field for field in fields if field.name in names]
    assignments = ", ".join(f"{database.ops.quote_name(str(field.column))} = %s" for field in fields)
    yield f"UPDATE {table} SET {assignments} WHERE id = %s", [[*values(e, fields), e.pk] for e in changed]


def execute(prepared: Sequence[Statement]) -> None:
    with connection.cursor() as cursor:
        for sql, rows in prepared:
            cursor.executemany(sql, rows)
