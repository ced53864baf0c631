"""Importing one encounter: its table, its plan and its journal, under this install's ids."""

from collections.abc import Iterator, Mapping
from datetime import datetime
from itertools import islice
from typing import Final

from encounters.models import Appearance, Encounter, Entry
from encounters.store import formats
from encounters.store.advances import advanced
from encounters.store.formats import Records
from encounters.store.records import Changes, Difference, state_of
from encounters.transfer.checking import check_gear, check_sheet, check_table, upgraded, whole_sheet
from encounters.transfer.documents import EncounterData, EntryData, StrictStruct
from encounters.transfer.id_mapping import IdMapping
from encounters.transfer.reading import Unreadable, convert, validate
from rules.codec import to_data
from rules.core.events import Event
from sheets.background import short_write
from sheets.models import Campaign
from sheets.models.gear import GEAR
from sheets.models.records import missing_gear

_YEARS: Final = range(1970, 9000)


class _Plan(StrictStruct, kw_only=True):
    version: int
    table: Records
    foes: dict[str, Records]


def new_encounter(campaign: Campaign, data: EncounterData) -> Encounter:
    """Not yet saved, and with no table."""
    what = f"The encounter “{data.name[:60]}”"
    row = Encounter(
        campaign=campaign,
        name=data.name,
        notes=data.notes,
        status=data.status,
        created=_dated(data.created, what),
    )
    validate(row, what)
    return row


def _dated(moment: datetime, what: str) -> datetime:
    if moment.year not in _YEARS:
        raise Unreadable(f"{what} is dated in the year {moment.year}.")
    return moment


class History:
    def __init__(
        self, id_mapping: IdMapping, members: Mapping[int, int], rosters: Mapping[int, set[str] | None]
    ) -> None:
        """`rosters` has those who appear at each encounter, and None for the camp."""
        self.id_mapping, self.members, self.rosters = id_mapping, members, rosters
        self.characters = set(id_mapping.fighters.values())

    def restore(self, row: Encounter, data: EncounterData, journal: Iterator[EntryData]) -> None:
        what = f"The encounter “{data.name}”"
        row.state = self._state(row.pk, data.state, what) if data.state else {}
        row.plan = self._plan(row.pk, data.plan, f"{what}, in its plan") if data.plan else {}
        roster = self.rosters[row.pk] or ()
        with short_write():
            row.save(update_fields=["state", "plan"])
            Appearance.objects.bulk_create(Appearance(encounter=row, character_id=int(key)) for key in roster)
        entries = (
            self._entry(row, entry, f"{what}, in step {number} of its journal")
            for number, entry in enumerate(journal, 1)
        )
        while batch := list(islice(entries, 50)):
            with short_write():
                Entry.objects.bulk_create(batch)

    def _table(self, encounter_id: int, records: Records, what: str) -> Records:
        check_table(records, what)
        if records.get("stash") and self.rosters.get(encounter_id) is not None:
            raise Unreadable(f"{what} has a stash, which only the table between fights has.")
        records = self.id_mapping.table(records)
        if encounter_id not in self.rosters:
            return records  # It has been deleted, so nothing will be laid from these.
        roster, cast = self.rosters[encounter_id], records.get("cast", [])
        if "phase" in records and (records["phase"] == "outside") != (roster is None):
            raise Unreadable(f"{what} is in a phase that this kind of table cannot be in.")
        if len(set(cast)) < len(cast) or (set(cast) & self.characters) - (roster or set()):
            raise Unreadable(f"{what} has a “cast” that does not match its “appearances”.")
        return records

    def _state(self, encounter_id: int, state: Records, what: str) -> Records:
        records = {path: value for path, value in state.items() if path not in ("version", "asked")}
        stored = upgraded(records, state.get("version"), what)
        records = self._table(encounter_id, stored, what)
        described = {kind: getattr(self.id_mapping, kind.attribute) for kind in GEAR}
        for slug in missing_gear(stored.get("stash") or {}, described):
            raise Unreadable(f"The stash has “{slug}”, which the file does not describe.")
        return state_of(records, convert(state.get("asked"), int, f"{what}, “asked”,"))

    def _plan(self, encounter_id: int, stored: Records, what: str) -> Records:
        plan = convert(stored, _Plan, what)
        table = self._table(encounter_id, upgraded(plan.table, plan.version, what), what)
        if "cast" not in table or table.get("phase") != "prepared" or table.get("stack"):
            raise Unreadable(f"{what} is not a prepared table.")
        foes = {
            self.id_mapping.fighter(key): self.id_mapping.sheet(
                whole_sheet({**sheet, "version": plan.version}, what)
            )
            for key, sheet in plan.foes.items()
        }
        if not foes.keys() <= (self.rosters[encounter_id] or set()):
            raise Unreadable(f"{what} has a foe who does not appear in it.")
        return {"version": formats.current(), "table": table, "foes": foes}

    def _entry(self, encounter: Encounter, data: EntryData, what: str) -> Entry:
        if len(data.label) > 100 or data.member not in (None, *self.members):
            raise Unreadable(f"{what} has too long a label, or a member who is not in the file.")
        changes = self._changes(convert(data.changes, Changes, what), what) if data.changes else {}
        return Entry(
            encounter=encounter,
            member_id=self.members.get(data.member or 0),
            label=data.label,
            status=data.status,
            rolled=data.rolled,
            at=_dated(data.at, what),
            events=self.id_mapping.within(to_data(convert(data.events, list[Event], what))),
            changes=changes,
            advances=bool(advanced(changes)),
        )

    def _changes(self, old: Changes, what: str) -> Records:
        new = Changes(rule_set=old.rule_set)
        for key, changed in old.characters.items():
            before, after = _sides(changed, old.version, what)
            check_sheet(before, what)
            check_sheet(after, what)
            check_gear(before, after, what)
            new.characters[self.id_mapping.fighter(key)] = _paired(
                *map(self.id_mapping.sheet, (before, after))
            )
        for number, changed in old.encounters.items():
            here = self.id_mapping.encounter(number)
            sides = (self._table(here, side, what) for side in _sides(changed, old.version, what))
            new.encounters[here] = _paired(*sides)
        stored: Records = to_data(new)
        return stored


def _sides(changed: Difference, version: int, what: str) -> list[Records]:
    return [upgraded({path: pair[side] for path, pair in changed.items()}, version, what) for side in (0, 1)]


def _paired(before: Records, after: Records) -> Difference:
    return {path: (before.get(path), after.get(path)) for path in before | after}
