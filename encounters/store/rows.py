"""Writing fighters to their rows, in the same number of queries for one as for two hundred."""

from collections.abc import Iterable, Mapping, Sequence
from copy import copy
from typing import Any

from django.core.exceptions import ValidationError

from encounters.store.records import Difference
from rules.core.fighter import Fighter
from rules.core.refusal import Refusal
from sheets import queries
from sheets.models import Campaign, Character
from sheets.models.fields import one_line
from sheets.models.gear import GEAR, GEAR_BY_PATH, GearKind
from sheets.models.records import fighter_columns


def create(
    campaign: Campaign, fighters: Sequence[Fighter], columns: Sequence[Mapping[str, Any]]
) -> dict[str, Character]:
    """New rows with their gear loaded, by id, in the order given."""
    for fighter in fighters:
        check_names(fighter)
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
    edited = {}
    for key, changed in changes.items():
        if "name" in changed or "alias" in changed:
            check_names(fighters[key])
        for path, (_, value) in changed.items():
            if path.partition("/")[0] not in GEAR_BY_PATH:
                setattr(fresh[key], path, value)
                columns[path], edited[key] = None, fresh[key]
    queries.update(list(edited.values()), columns)
    stale = [key for kind in GEAR for key in _update_gear(kind, fresh, fighters, changes)]
    return fresh | _reread(stale) if stale else fresh


def _update_gear(
    kind: GearKind,
    rows: Mapping[str, Character],
    fighters: Mapping[str, Fighter],
    changes: Mapping[str, Difference],
) -> list[str]:
    """Returns those whose gear must be read again. For the rest, `rows` is brought up to date."""
    # Where the list itself changed it is written anew, which keeps its order.
    if relisted := {key: fighters[key] for key in changes if kind.path in changes[key]}:
        kind.model.objects.filter(character__in=relisted).delete()
        kind.insert(relisted)
    edited = []
    for key in changes.keys() - relisted.keys():
        pieces = getattr(fighters[key], kind.attribute)
        if not any(path.startswith(f"{kind.path}/") for path in changes[key]):
            continue
        gear = _own_gear(rows[key], kind)
        for index, row in enumerate(gear):
            if f"{kind.path}/{kind.key_of(row)}" in changes[key]:
                row = gear[index] = copy(row)
                piece = pieces[kind.key_of(row)]
                if kind.slug_of(row) != kind.slug_of(piece):
                    setattr(row, kind.entry, kind.catalog.objects.get(slug=kind.slug_of(piece)))
                for name in kind.columns:
                    setattr(row, name, getattr(piece, name))
                edited.append(row)
    queries.update(edited, [kind.entry, *kind.columns])
    return list(relisted)


def _own_gear(row: Any, kind: GearKind) -> list[Any]:
    """The list behind a copied row's gear, made its own: the older snapshot shares the one that it had."""
    gear = copy(getattr(row, kind.path).all())
    gear._result_cache = own = list(gear)
    row._prefetched_objects_cache = {**row._prefetched_objects_cache, kind.path: gear}
    return own


def check_names(fighter: Fighter) -> None:
    try:
        one_line(fighter.name + fighter.alias)
    except ValidationError as error:
        raise Refusal(error.messages[0]) from None


def _reread(keys: Iterable[str]) -> dict[str, Character]:
    return {str(row.pk): row for row in Character.objects.with_gear().filter(pk__in=list(keys))}
