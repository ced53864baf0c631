"""Write thousands of catalog entries in one short transaction, by preparing every value before it."""

from collections.abc import Container, Iterator, Sequence
from typing import Any

from django.db import connection, connections
from django.db.models import Model

from sheets.models import CatalogEntry

Statement = tuple[str, list[list[Any]]]  # SQL, and the values for each time that it runs.


def stored_rows(model: type[CatalogEntry]) -> list[Any]:
    """The site's entries as the database has them, to tell quickly whether any has changed."""
    with connection.cursor() as cursor:
        cursor.execute(f"SELECT * FROM {model._meta.db_table} WHERE campaign_id IS NULL ORDER BY id")
        return list(cursor.fetchall())


def statements(
    model: type[Model], new: Sequence[Model], changed: Sequence[Model], names: Container[str]
) -> Iterator[Statement]:
    """Plain SQL: the ORM would build its own under the lock. `names` are the changed fields."""
    yield _insertion(model, new)
    if changed:
        fields = [field for field in _fields(model) if field.name in names]
        assignments = ", ".join(f"{connection.ops.quote_name(field.column)} = %s" for field in fields)
        rows = [[*_values(row, fields), row.pk] for row in changed]
        yield f"UPDATE {model._meta.db_table} SET {assignments} WHERE id = %s", rows


def _insertion(model: type[Model], new: Sequence[Model]) -> Statement:
    fields = _fields(model)
    columns = ", ".join(connection.ops.quote_name(field.column) for field in fields)
    places = ", ".join(["%s"] * len(fields))
    rows = [_values(row, fields) for row in new]
    return f"INSERT INTO {model._meta.db_table} ({columns}) VALUES ({places})", rows


def _fields(model: type[Model]) -> list[Any]:
    return [field for field in model._meta.concrete_fields if not field.primary_key]


def _values(row: Model, fields: Sequence[Any]) -> list[Any]:
    database = connections["default"]
    return [field.get_db_prep_save(getattr(row, field.attname), database) for field in fields]


def execute(prepared: Sequence[Statement]) -> None:
    with connection.cursor() as cursor:
        for sql, rows in prepared:
            cursor.executemany(sql, rows)
