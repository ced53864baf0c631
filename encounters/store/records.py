"""Tables as flat records, like `sheets.models.records`. The journal keeps those that change."""

from collections.abc import Iterable
from typing import Any, Final

import msgspec
from msgspec.structs import asdict, replace

from encounters.store import formats
from encounters.store.formats import Records
from encounters.store.stash import stash_records
from rules import codec
from rules.core.fighter import Fighter, Passing
from rules.core.table import Rules, Table

Difference = dict[str, tuple[Any, Any]]  # Before and after, by path. None stands for no record.

# `asked` is left out so that undo never lowers it: an old form then cannot match a new question.
_WHOLE: Final = tuple(n for n in Table.__struct_fields__ if n not in ("rules", "fighters", "scene", "asked"))
_AT_REST: Final = {name: value for name, value in asdict(Passing()).items() if name != "on_loan"}
# Whether the foes play on is no part of any step, or an undo would set them going again.
UNJOURNALLED: Final = ("playing", "unasked")


class Changes(msgspec.Struct, kw_only=True):
    """What one journal entry did, by the id of each row."""

    version: int = msgspec.field(default_factory=formats.current)
    rule_set: str = ""
    characters: dict[str, Difference] = {}
    encounters: dict[int, Difference] = {}


def difference(before: Records, after: Records) -> Difference:
    pairs = ((path, (before.get(path), after.get(path))) for path in before | after)
    return {path: pair for path, pair in pairs if pair[0] != pair[1]}


def rule_set_of(rules: Rules) -> str:
    return f"{rules.name}+control" if rules.control and rules.name != "combined" else rules.name


def table_records(table: Table) -> Records:
    """The camp has no cast of its own: it holds whoever is in no fight."""
    records = {name: getattr(table, name) for name in _WHOLE}
    records["stash"] = table.stash and stash_records(table.stash)
    if table.phase != "outside":
        records["cast"] = list(table.fighters)
    for name, value in asdict(table.scene).items():
        records[f"scene/{name}"] = value
    for key, fighter in table.fighters.items():
        now = asdict(fighter.passing)
        if passing := {name: now[name] for name, at_rest in _AT_REST.items() if now[name] != at_rest}:
            records[f"passing/{key}"] = passing
    plain: Records = codec.to_data(records)
    return plain


def table_from(records: Records, rules: Rules, fighters: Iterable[Fighter], asked: int = 0) -> Table:
    """Without the stash, whose entries have to be looked up."""
    data = {name: records[name] for name in _WHOLE if name in records and name != "stash"}
    scene = {
        path.removeprefix("scene/"): value for path, value in records.items() if path.startswith("scene/")
    }
    table = codec.table_from({**data, "scene": scene, "asked": asked})
    table.rules = rules
    for fighter in fighters:
        passing = msgspec.convert(records.get(f"passing/{fighter.id}") or {}, Passing)
        table.fighters[fighter.id] = replace(fighter, passing=passing).with_pairs(rules.house.pairs)
    return table


def state_of(records: Records, asked: int) -> Records:
    """What goes in `Encounter.state`."""
    return {**records, "version": formats.current(), "asked": asked}


def records_in(state: Records) -> Records:
    records = {path: value for path, value in state.items() if path not in ("version", "asked")}
    return formats.upgraded(records, state.get("version", formats.current()))


def untimed(fighter: Fighter, passing: Passing) -> Fighter:
    """A hero away from the fight whose turns time their conditions."""
    return replace(fighter, passing=passing, conditions=[c for c in fighter.conditions if not c.until])


def same_values(one: Fighter, other: Fighter) -> bool:
    return one is other or replace(one, passing=other.passing).with_pairs(other.build.pairs) == other
