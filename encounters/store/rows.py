"""Writing fighters to their rows, in the same number of queries for one as for two hundred."""

from collections.abc import Iterable, Mapping, Sequence
from copy import copy
from typing import Any

from django.core.exceptions import ValidationError
from django.db import connection, models

from encounters.store.records import Difference
from rules.core.fighter import Fighter
from rules.core.refusal import Refusal
from sheets.models import Armament, Campaign, CarriedArmament, Character, KnownTechnique, Technique
from sheets.models.fields import one_line


def create(
    campaign: Campaign, fighters: Sequence[Fighter], columns: Sequence[Mapping[str, Any]]
) -> dict[str, Character]:
    """New rows with their gear loaded, by id, in the order given."""
    for fighter in fighters:
        _check_names(fighter)
    rows = Character.objects.bulk_create(
        Character(campaign=campaign, **{**Character.columns(fighter), **extra})
        for fighter, extra in zip(fighters, columns, strict=True)
    )
    by_id = {str(row.pk): fighter for row, fighter in zip(rows, fighters, strict=True)}
    _add_carried(by_id)
    _add_known(by_id)
    return _reread(by_id)


def update(
    rows: Mapping[str, Character], fighters: Mapping[str, Fighter], changes: Mapping[str, Difference]
) -> dict[str, Character]:
    """Write what changed, and return those characters' rows as they now stand."""
    fresh = {key: copy(rows[key]) for key in changes}
    columns: dict[str, None] = {}
    edited, carried, known, regeared = {}, [], [], set()
    for key, changed in changes.items():
        if "name" in changed or "alias" in changed:
            _check_names(fighters[key])
        for path, (_, value) in changed.items():
            kind, _, name = path.partition("/")
            if kind not in ("carried", "known"):
                setattr(fresh[key], path, value)
                columns[path], edited[key] = None, fresh[key]
                continue
            regeared.add(key)
            if kind == "carried" and kind not in changed:
                row = next(copy(row) for row in rows[key].carried.all() if row.key == name)
                if row.armament.slug != value["armament"]:
                    row.armament = Armament.objects.get(slug=value["armament"])
                row.carry, row.load_left, row.ammo = value["carry"], value["load_left"], value["ammo"]
                carried.append(row)
            elif kind == "known" and kind not in changed:
                skill = next(copy(row) for row in rows[key].known.all() if row.technique.slug == name)
                skill.rank, skill.spent = value["rank"], value["spent"]
                known.append(skill)
    _update_many(list(edited.values()), columns)
    _update_many(carried, ["armament", "carry", "load_left", "ammo"])
    _update_many(known, ["rank", "spent"])
    # Where the list itself changed it is written anew, which keeps its order.
    if relisted := {key: fighters[key] for key in changes if "carried" in changes[key]}:
        CarriedArmament.objects.filter(character__in=relisted).delete()
        _add_carried(relisted)
    if relisted := {key: fighters[key] for key in changes if "known" in changes[key]}:
        KnownTechnique.objects.filter(character__in=relisted).delete()
        _add_known(relisted)
    return fresh | _reread(regeared) if regeared else fresh


def _check_names(fighter: Fighter) -> None:
    try:
        one_line(fighter.name + fighter.alias)
    except ValidationError as error:
        raise Refusal(error.messages[0]) from None


def _reread(keys: Iterable[str]) -> dict[str, Character]:
    return {str(row.pk): row for row in Character.objects.with_gear().filter(pk__in=list(keys))}


def _update_many(rows: Sequence[models.Model], names: Iterable[str]) -> None:
    """`bulk_update` builds a CASE for each value, which takes far longer than the write itself."""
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


def _ids(model: type[Armament | Technique], slugs: set[str]) -> dict[str, int]:
    ids = dict(model.objects.filter(slug__in=slugs).values_list("slug", "pk"))
    if slugs - ids.keys():
        raise Refusal(f"That {model.kind} is no longer in the catalog.")
    return ids


def _add_carried(fighters: Mapping[str, Fighter]) -> None:
    ids = _ids(
        Armament, {c.armament.slug for fighter in fighters.values() for c in fighter.armaments.values()}
    )
    CarriedArmament.objects.bulk_create(
        CarriedArmament(
            character_id=int(key),
            armament_id=ids[carried.armament.slug],
            key=carried.key,
            carry=carried.carry,
            load_left=carried.load_left,
            ammo=carried.ammo,
            position=position,
        )
        for key, fighter in fighters.items()
        for position, carried in enumerate(fighter.armaments.values())
    )


def _add_known(fighters: Mapping[str, Fighter]) -> None:
    ids = _ids(Technique, {slug for fighter in fighters.values() for slug in fighter.techniques})
    KnownTechnique.objects.bulk_create(
        KnownTechnique(character_id=int(key), technique_id=ids[slug], rank=known.rank, spent=known.spent)
        for key, fighter in fighters.items()
        for slug, known in fighter.techniques.items()
    )
