"""The few queries that every action makes, built once. The ORM takes longer to build one than to run it."""

from collections.abc import Callable, Collection, Iterable, Sequence
from typing import Any, Final, Generic, TypeVar

from django.db import DEFAULT_DB_ALIAS, connection, connections, models
from django.db.backends.base.base import BaseDatabaseWrapper

from sheets.models import Campaign, Member

Row = TypeVar("Row", bound=models.Model)
Converter = tuple[int, Any, Callable[..., Any]]


class Lookup(Generic[Row]):
    """Finds the one row that meets an SQL condition, as a new instance."""

    def __init__(self, model: type[Row], condition: str) -> None:
        self.model, self.fields = model, model._meta.concrete_fields
        self.sql = f"SELECT {_columns(self.fields)} FROM {model._meta.db_table} WHERE {condition}"
        self._known: dict[str, list[Converter]] = {}  # By kind of database.

    def _converters(self, database: BaseDatabaseWrapper) -> list[Converter]:
        if database.vendor not in self._known:
            columns: list[Any] = [field.get_col(self.model._meta.db_table) for field in self.fields]
            self._known[database.vendor] = [
                (index, column, convert)
                for index, column in enumerate(columns)
                for convert in database.ops.get_db_converters(column) + column.get_db_converters(database)
            ]
        return self._known[database.vendor]

    def find(self, *values: Any, locking: bool = False) -> Row | None:
        database = connections[DEFAULT_DB_ALIAS]
        lock = " FOR UPDATE" if locking and database.features.has_select_for_update else ""
        with database.cursor() as cursor:
            cursor.execute(self.sql + lock, values)
            found = cursor.fetchall()
        if not found:
            return None
        row = list(found[0])
        for index, column, convert in self._converters(database):
            row[index] = convert(row[index], column, database)
        return self.model.from_db(DEFAULT_DB_ALIAS, [field.attname for field in self.fields], row)


def insert(row: Row) -> Row:
    """Store a new row and give it its id. Its model's `save` is not called."""
    fields = [field for field in row._meta.concrete_fields if not field.primary_key]
    places = ", ".join(["%s"] * len(fields))
    with connection.cursor() as cursor:
        cursor.execute(
            f"INSERT INTO {row._meta.db_table} ({_columns(fields)}) VALUES ({places}) RETURNING id",
            _values(row, fields),
        )
        row.pk = cursor.fetchall()[0][0]
    return row


def update(rows: Sequence[models.Model], names: Collection[str]) -> None:
    """Store these fields of each row. `bulk_update` would build a CASE for each value."""
    if not rows:
        return
    meta = rows[0]._meta
    fields = [field for field in meta.concrete_fields if field.name in names]
    assignments = ", ".join(f'"{field.column}" = %s' for field in fields)
    values = [[*_values(row, fields), row.pk] for row in rows]
    with connection.cursor() as cursor:
        cursor.executemany(f"UPDATE {meta.db_table} SET {assignments} WHERE id = %s", values)


def _columns(fields: Iterable["models.Field[Any, Any]"]) -> str:
    return ", ".join(f'"{field.column}"' for field in fields)


def _values(row: models.Model, fields: Iterable["models.Field[Any, Any]"]) -> list[Any]:
    database = connections[DEFAULT_DB_ALIAS]
    return [field.get_db_prep_save(getattr(row, field.attname), database) for field in fields]


CAMPAIGN: Final = Lookup(Campaign, "id = %s")
SEAT: Final = Lookup(Member, "campaign_id = %s AND user_id = %s")
