"""A fighter as flat records, path to plain JSON value. Rows, the journal and exports all load this way.

Each field of `Fighter`, `Build` and `Spent` is stored in the column of `Character` that has its name, so
a new one needs only that column. A new kind of gear needs a model and an entry in `gear.GEAR`.
"""

from collections.abc import Iterable, Mapping
from typing import Any, Final, Literal, get_origin

import msgspec

from rules.core.fighter import BUILD_FIELDS, Build, Fighter, Spent
from sheets.models.campaign import Campaign
from sheets.models.gear import GEAR, GearKind

Records = dict[str, Any]
Catalogs = Mapping[GearKind, Mapping[str, Any]]  # Entries as the rules see them, by slug.

_SPENT: Final = {name: f"spent_{name}" for name in Spent.__struct_fields__}
_ELSEWHERE: Final = {"id", "passing", "build", "spent", *(kind.attribute for kind in GEAR)}
_TYPES: Final = {f.name: f.type for f in msgspec.structs.fields(Fighter) if f.name not in _ELSEWHERE}
_SCALARS: Final = tuple(n for n, t in _TYPES.items() if t in (str, int, bool) or get_origin(t) is Literal)
_JSON: Final = {name: shape for name, shape in _TYPES.items() if name not in _SCALARS}
COLUMNS: Final = (*_SCALARS, *BUILD_FIELDS, *_SPENT.values(), *_JSON)


def fighter_columns(fighter: Fighter) -> Records:
    """The records that are columns of `Character`: all but the gear."""
    return {
        **{name: getattr(fighter, name) for name in _SCALARS},
        **{name: getattr(fighter.build, name) for name in BUILD_FIELDS},
        **{column: getattr(fighter.spent, name) for name, column in _SPENT.items()},
        **{name: msgspec.to_builtins(getattr(fighter, name)) for name in _JSON},
    }


def gear_records(kind: GearKind, pieces: Iterable[Any]) -> Records:
    """Catalog entries are named by slug, so undo never brings back an entry's old numbers."""
    described = {kind.key_of(piece): kind.record_of(piece) for piece in pieces}
    return {kind.path: list(described), **{f"{kind.path}/{key}": each for key, each in described.items()}}


def fighter_records(fighter: Fighter) -> Records:
    records = fighter_columns(fighter)
    for kind in GEAR:
        records |= gear_records(kind, getattr(fighter, kind.attribute).values())
    return records


def gear_from(kind: GearKind, records: Records, catalogs: Catalogs) -> dict[str, Any]:
    return {
        name: kind.struct(**{**records[f"{kind.path}/{name}"], kind.entry: catalogs[kind][slug]})
        for name, slug in kind.slugs_in(records).items()
        if slug in catalogs[kind]
    }


def fighter_from(key: str, records: Records, catalogs: Catalogs) -> Fighter:
    """Gear that the catalogs lack is left out."""
    values = {name: records[name] for name in _SCALARS}
    values |= {name: msgspec.convert(records[name], shape) for name, shape in _JSON.items()}
    values |= {kind.attribute: gear_from(kind, records, catalogs) for kind in GEAR}
    return Fighter(
        id=key,
        build=Build(**{name: records[name] for name in BUILD_FIELDS}),
        spent=Spent(**{name: records[column] for name, column in _SPENT.items()}),
        **values,
    )


def catalogs_for(campaign: Campaign | None, fighters: Iterable[Records], *, retired: bool = True) -> Catalogs:
    """The campaign's catalog entries that these fighters' records refer to."""
    fighters = list(fighters)
    catalogs = {}
    for kind in GEAR:
        entries = kind.catalog.objects
        entries = entries.visible_to(campaign) if retired else entries.available_to(campaign)
        slugs = {slug for records in fighters for slug in kind.slugs_in(records).values()}
        catalogs[kind] = {row.slug: row.to_rules() for row in entries.filter(slug__in=slugs)}
    return catalogs


def missing_gear(records: Records, catalogs: Catalogs) -> list[str]:
    """The slugs in a fighter's records that the catalogs lack."""
    return [slug for kind in GEAR for slug in kind.slugs_in(records).values() if slug not in catalogs[kind]]


def with_catalog_gear(fighter: Fighter, campaign: Campaign | None, *, retired: bool = True) -> Fighter:
    """A copy, out of any fight, with the catalog's own entries. What the campaign lacks is left out."""
    records = fighter_records(fighter)
    return fighter_from(fighter.id, records, catalogs_for(campaign, [records], retired=retired))


def without_secrets(fighter: Fighter) -> Fighter:
    """A copy, less the gear that is for the Guide alone (A8) and the standing orders that name it."""
    fighter = fighter.copy()
    fighter.items = {slug: owned for slug, owned in fighter.items.items() if not owned.item.guide_only}
    secret = {slug for slug, known in fighter.techniques.items() if known.technique.guide_only}
    fighter.techniques = {slug: known for slug, known in fighter.techniques.items() if slug not in secret}
    fighter.orders = {key: word for key, word in fighter.orders.items() if key.split()[-1] not in secret}
    return fighter
