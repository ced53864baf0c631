"""The version of what is stored as JSON, and the steps that bring an older one up to date.

One number covers the database and the exports. docs/upgrades.md says how to raise it.
"""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any, Final

from django.apps.registry import Apps
from django.db.backends.base.schema import BaseDatabaseSchemaEditor
from django.db.migrations import RunPython

Records = dict[str, Any]


@dataclass(frozen=True, kw_only=True)
class Upgrade:
    """From one version to the next. Each part leaves things as they are unless it is given."""

    # A table's or a character's records: all of them, or only the changed ones for a side of a journal entry.
    records: Callable[[Records], Records] = dict
    # What a whole sheet gains. A side of a journal entry must not, or undo would write it back.
    new_on_sheets: Records = field(default_factory=dict)
    event: Callable[[Records], Records] = dict
    # An export as a whole. The records and events in it are left to the parts above.
    file: Callable[[Records], Records] = dict


def _event_with_kind(event: Records) -> Records:
    """Version 1 told these two events from others only by their words."""
    kinds = {("T2", "The encounter begins."): "begin", ("T4", "Something is in the way, and "): "discovery"}
    for (rule, words), kind in kinds.items():
        if event["rule"] == rule and event["parts"][:1] == [words]:
            return event | {"kind": kind}
    return event


UPGRADES: Final[list[Upgrade]] = [
    Upgrade(
        event=_event_with_kind,
        new_on_sheets={
            "owned": [],
            "coin": 0,
            "skills": {},
            "counters": {},
            "experience_spent": 0,
            "request": [],
            "breaks": False,
            "boss": False,
            "surrendered": False,
        },
    )
]  # The first turns version 1 into version 2.


def current() -> int:
    return len(UPGRADES) + 1


def since(version: int) -> list[Upgrade]:
    if version > current():
        raise ValueError("This was stored by a newer version of Standfast.")
    return UPGRADES[version - 1 :]


def upgraded(records: Records, version: int, *, whole_sheet: bool = False) -> Records:
    for step in since(version):
        records = step.records(records)
        if whole_sheet:
            records = step.new_on_sheets | records
    return records


def upgraded_file(data: Records, version: int) -> Records:
    """It has not been checked yet, so a step may fail on it."""
    for step in since(version):
        for entry in (entry for each in data.get("encounters", ()) for entry in each["journal"]):
            entry["events"] = list(map(step.event, entry["events"]))
        data = step.file(data) | {"version": current()}
    return data


def migration_to(version: int) -> RunPython:
    """Each version needs a migration: it brings the backup, and makes older releases refuse the database.

    Records name their version and are upgraded as they are read. Events do not, so they are rewritten here.
    """

    def rewrite_events(apps: Apps, editor: BaseDatabaseSchemaEditor) -> None:
        change = UPGRADES[version - 2].event
        if change is dict:
            return
        # A restore migrates a database that is not the default one.
        entries = apps.get_model("encounters", "Entry").objects.using(editor.connection.alias)
        for key, events in entries.values_list("pk", "events").iterator():
            entries.filter(pk=key).update(events=list(map(change, events)))

    return RunPython(rewrite_events)
