"""Undo and redo: put back one side of a journal entry, unless something else has since built on it."""

from collections import Counter
from typing import Any

import msgspec
from django.http import Http404

from encounters.models import Entry
from encounters.store import formats
from encounters.store.draft import Draft
from encounters.store.formats import Records
from encounters.store.records import Changes, Difference, rule_set_of
from encounters.store.snapshots import LoadedEncounter, heroes_and_bestiary, is_hero
from rules.codec import stack_from
from rules.core.events import Event, title
from rules.core.fighter import BUILD_FIELDS
from rules.core.refusal import Refusal
from rules.soundness import faults
from sheets.models.gear import GEAR_BY_PATH
from sheets.models.records import catalogs_for, fighter_from, fighter_records, missing_gear


class Rewind:
    """One undo, or with `forward` one redo, worked out on a draft."""

    def __init__(self, draft: Draft, loaded: LoadedEncounter, entry_id: int, *, forward: bool) -> None:
        self.draft, self.snapshot, self.loaded, self.forward = draft, draft.snapshot, loaded, forward
        self.entry = Entry.objects.filter(pk=entry_id)
        stored = self.entry.values_list("changes", flat=True).get()
        self.changes = msgspec.convert(stored, Changes, str_keys=True)
        self.by_guide = bool(draft.member and draft.member.is_guide)

    def run(self) -> None:
        home = self.loaded.encounter.pk
        tables = {key: self._table(key, changed) for key, changed in self.changes.encounters.items()}
        tables.setdefault(home, self.loaded.records)
        tables.setdefault(self.draft.camp, self.snapshot.camp.records)
        if self.by_guide and self.loaded.table.answers_itself:
            tables[home] = tables[home] | {"playing": "stopped"}
        self._restore_fighters()
        self._build_tables(tables)
        for key in tables.keys() - {home, self.draft.camp}:
            said = f"The Guide {'redoes' if self.forward else 'undoes'} a move from this fight to another."
            self.draft.events[key].append(Event("T11", (said,), "ruling"))
        self.entry.update(status=Entry.Status.DONE if self.forward else Entry.Status.UNDONE)
        self.draft.rewound = home

    def _refusal(self, reason: str) -> Refusal:
        return Refusal(f"That cannot be {'redone' if self.forward else 'undone'}: {reason}")

    def _name(self, key: str) -> str:
        return self.snapshot.characters[key].name if self.by_guide else "a fighter"

    def _sides(self, changed: Difference) -> tuple[Records, Records]:
        """What the records must be now, and what they will become."""
        before, after = (
            formats.upgraded({path: pair[side] for path, pair in changed.items()}, self.changes.version)
            for side in (0, 1)
        )
        return (before, after) if self.forward else (after, before)

    def _table(self, key: int, changed: Difference) -> Records:
        try:
            loaded = self.snapshot.load(key)
        except Http404:
            raise self._refusal("the other fight has been deleted.") from None
        if loaded is not self.loaded and not (loaded.encounter.is_fight or loaded.encounter.is_camp):
            raise self._refusal("the other fight is no longer under way.")
        expected, wanted = self._sides(changed)
        if not all(_agree(path, value, loaded.records.get(path)) for path, value in expected.items()):
            which = "this table" if loaded is self.loaded else "the other table"
            raise self._refusal(f"something done elsewhere has changed {which} since.")
        resumes = wanted.get("stack") or wanted.get("phase") == "running"
        if resumes and self.changes.rule_set != rule_set_of(self.snapshot.rules):
            raise self._refusal("it was played under another rule set.")
        stash = wanted.get("stash")
        if stash and missing_gear(stash, catalogs_for(self.snapshot.campaign, [stash])):
            raise self._refusal("something that was in the stash is gone from the catalog.")
        return loaded.records | wanted

    def _restore_fighters(self) -> None:
        restored = {}
        for key, changed in self.changes.characters.items():
            if key not in self.snapshot.fighters:
                raise self._refusal("one of its fighters has been deleted.")
            expected, wanted = self._sides(changed)
            records = fighter_records(self.snapshot.fighters[key])
            for path, value in expected.items():
                if records.get(path) != value:
                    raise self._refusal(f"{self._name(key)}’s {_field(path)} changed elsewhere since.")
            locked = self.snapshot.campaign.builds_locked and not self.by_guide
            if locked and wanted.keys() & {*BUILD_FIELDS, "carried", "known", "skills"}:
                raise self._refusal("the Guide has locked builds.")
            restored[key] = records | wanted
        catalogs = catalogs_for(self.snapshot.campaign, restored.values())
        for key, records in restored.items():
            if missing_gear(records, catalogs):
                raise self._refusal(f"something that {self._name(key)} had is gone from the catalog.")
            fighter = self.draft.fighters[key] = fighter_from(key, records, catalogs)
            if fighter.build == (build := self.snapshot.fighters[key].build):
                fighter.build = build

    def _build_tables(self, tables: dict[int, Records]) -> None:
        snapshot, draft = self.snapshot, self.draft
        everywhere = {fight.encounter.pk: fight.records for fight in snapshot.fights} | tables
        fights = {
            key: records["cast"] for key, records in everywhere.items() if records["phase"] == "running"
        }
        fighting = Counter(key for cast in fights.values() for key in cast)
        for key in {each for other in fights.keys() - tables.keys() for each in fights[other]}:
            if fighting[key] > 1 or key in draft.fighters:
                raise self._refusal(f"{self._name(key)} is now in another fight.")
        fighters = snapshot.fighters | draft.fighters
        for encounter_id, records in tables.items():
            old = snapshot.load(encounter_id).table
            at_camp = [key for key in heroes_and_bestiary(snapshot.characters) if key not in fighting]
            table = snapshot.build_table(
                records, fighters, old.asked, at_camp if old.phase == "outside" else None
            )
            for fault in set(faults(table)) - set(faults(old)):
                raise self._refusal(f"the table would no longer make sense. {fault}")
            draft.tables[encounter_id] = table
        if self.loaded.encounter.is_camp:
            return
        # A hero who has gone back to the camp by another road is no longer this fight's to change.
        here = {*self.loaded.table.fighters, *draft.tables[self.loaded.encounter.pk].fighters}
        for key in draft.fighters.keys() - here - fighting.keys():
            if is_hero(snapshot.characters[key]):
                raise self._refusal(f"{self._name(key)} has left this fight.")


def _agree(path: str, stored: Any, current: Any) -> bool:
    """A step stored by an older version lacks the fields that have been added since."""
    return bool(stored == current or (path == "stack" and stack_from(stored) == stack_from(current)))


def _field(path: str) -> str:
    kind = path.partition("/")[0]
    words = GEAR_BY_PATH[kind].attribute if kind in GEAR_BY_PATH else kind.removeprefix("spent_")
    return " ".join(map(title, words.split("_")))
