"""How an encounter stood before it began, kept so that it can be run again with fresh foes."""

from collections.abc import Mapping
from typing import Any

from msgspec.structs import replace

from encounters.store import formats
from encounters.store.formats import Records
from encounters.store.records import table_from, table_records
from encounters.store.snapshots import Snapshot, is_hero
from rules.core.table import Table
from sheets.models import Character
from sheets.models.character import WRITINGS
from sheets.models.records import catalogs_for, fighter_from, fighter_records


def plan_of(table: Table, characters: Mapping[str, Character]) -> Records:
    foes = {
        key: fighter_records(each) for key, each in table.fighters.items() if not is_hero(characters[key])
    }
    return {"version": formats.current(), "table": table_records(replace(table, stack=[])), "foes": foes}


def table_of(plan: Records, snapshot: Snapshot) -> Table:
    """The planned table, still under the ids of the foes that it was made from."""
    records = formats.upgraded(plan["table"], plan["version"])
    foes = {
        key: formats.upgraded(each, plan["version"], whole_sheet=True) for key, each in plan["foes"].items()
    }
    catalogs = catalogs_for(snapshot.campaign, foes.values())
    fighters = snapshot.fighters | {key: fighter_from(key, each, catalogs) for key, each in foes.items()}
    return table_from(records, snapshot.rules, (fighters[key] for key in records["cast"] if key in fighters))


def inherited(row: Character) -> dict[str, Any]:
    """The columns, beyond a fighter's own values, that a foe takes from the row that it is copied from."""
    source = row.source_id if row.kind == Character.Kind.FOE else row.pk
    return {
        "kind": Character.Kind.FOE,
        "source_id": source,
        **{name: getattr(row, name) for name in WRITINGS},
        "portrait": row.portrait.name,
    }
