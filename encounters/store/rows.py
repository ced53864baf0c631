"""Writing fighters to their rows, in the same number of queries for one as for two hundred."""

from collections.abc import Iterable, Mapping, Sequence
from copy import copy
from typing import Any

from django.core.exceptions import ValidationError
from django.db import connection, models

from encounters.store.records import Difference
from rules.core.fighter import Fighter
from rules.core.refusal import Refusal
from sheets.models import Campaign, Character
from sheets.models.fields import one_line
from sheets.models.gear import GEAR, GEAR_BY_PATH, GearKind
from sheets.models.records import fighter_columns


def create(
    campaign: Campaign, fighters: Sequence[Fighter], columns: Sequence[Mapping[str, Any]]
) -> dict[str, Character]:
    """New rows with their gear loaded, by id, in the order given."""
    for fighter in fighters:
        _check_names(fighter)
    rows = Character.objects.bulk_create(
        Character(campaign=campaign, **{**fighter_columns(fighter), **extra})
        for fighter, extra in zip(fighters, columns, strict=True)
    )
    by_id = {str(row.pk): fighter for row, fighter in zip(rows, fighters, strict=True)}
    for kind in GEAR:
        kind.insert(by_id)
    return _reread(by_id)


def update(
    rows: Mapping[str, Character], fighters: Mapping[str, Fighter], changes: Mapping[str, Difference]
) -> dict[str, Character]:
    """Write what changed, and return those characters' rows as they now stand."""
    fresh = {key: copy(rows[key]) for key in changes}
    columns: dict[str, None] = {}
    edited, regeared = {}, set()
    for key, changed in changes.items():
        if "name" in changed or "alias" in changed:
            _check_names(fighters[key])
        for path, (_, value) in changed.items():
            if path.partition("/")[0] in GEAR_BY_PATH:
                regeared.add(key)
            else:
                setattr(fresh[key], path, value)
                columns[path], edited[key] = None, fresh[key]
    _update_many(list(edited.values()), columns)
    if not regeared:
        return fresh
    for kind in GEAR:
        _update_gear(kind, rows, fighters, changes)
    return fresh | _reread(regeared)


def _update_gear(
    kind: GearKind,
    rows: Mapping[str, Character],
    fighters: Mapping[str, Fighter],
    changes: Mapping[str, Difference],
) -> None:
    # Where the list itself changed it is written anew, which keeps its order.
    if relisted := {key: fighters[key] for key in changes if kind.path in changes[key]}:
        kind.model.objects.filter(character__in=relisted).delete()
        kind.insert(relisted)
    edited = []
    for key in changes.keys() - relisted.keys():
        pieces = getattr(fighters[key], kind.attribute)
        for row in getattr(rows[key], kind.path).all():
            if f"{kind.path}/{kind.key_of(row)}" in changes[key]:
                row, piece = copy(row), pieces[kind.key_of(row)]
                if kind.slug_of(row) != kind.slug_of(piece):
                    setattr(row, kind.entry, kind.catalog.objects.get(slug=kind.slug_of(piece)))
                for name in kind.columns:
                    setattr(row, name, getattr(piece, name))
                edited.append(row)
    _update_many(edited, [kind.entry, *kind.columns])


def _check_names(fighter: Fighter) -> None:
    try:
        one_line(fighter.name + fighter.alias)
    except ValidationError as error:
        raise Refusal(error.messages[0]) from None


def _reread(keys: Iterable[str]) -> dict[str, Character]:
    return {str(row.pk): row for row in Character.objects.with_gear().filter(pk__in=list(keys))}


def _update_many(rows: Sequence[models.Model], names: Iterable[str]) -> None:
    """Plain SQL, because `bulk_update` builds a CASE for each value.

    Measured on SQLite, CPU time, three columns: 0.05 ms against 2.3 ms for 2 rows, 3 against 77 for 120.
    """
    if not rows:
        return
    meta, quote = rows[0]._meta, connection.ops.quote_name
    fields = [field for field in meta.concrete_fields if field.name in names]
    assignments = ", ".join(f"{quote(str(field.column))} = %s" for field in fields)
    values = [
        [*(field.get_db_prep_save(getattr(row, field.attname), connection) for field in fields), row.pk]
        for row in rows
    ]
    with connection.cursor() as cursor:
        cursor.executemany(f"UPDATE {quote(meta.db_table)} SET {assignments} WHERE id = %s", values)
