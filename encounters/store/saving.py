"""The one writer. A command, an undo and a redo all end here, inside the campaign's lock."""

from collections.abc import Mapping
from copy import copy
from dataclasses import replace

from encounters.models import Appearance, Encounter, Entry, Participant
from encounters.store import cache, plans, rows, stash
from encounters.store.advances import advanced
from encounters.store.draft import Draft
from encounters.store.journal import Journal
from encounters.store.records import (
    UNJOURNALLED,
    Changes,
    difference,
    rule_set_of,
    same_values,
    state_of,
    table_records,
    untimed,
)
from encounters.store.snapshots import LoadedEncounter, Snapshot, shown_heroes
from rules.codec import to_data
from rules.core.fighter import Fighter
from rules.core.table import Table
from sheets import queries
from sheets.models import Character
from sheets.models.records import fighter_records


def save(draft: Draft) -> None:
    """Write what changed, journal it, and hand the screens the next snapshot without reading it back."""
    old = draft.snapshot
    _share_unchanged(draft)
    changes = Changes(rule_set=rule_set_of(old.rules))
    fighters = {key: row.to_fighter() for key, row in draft.new_foes.items()} | old.fighters
    for key, fighter in draft.fighters.items():
        if not same_values(fighter, fighters[key]):
            if changed := difference(fighter_records(fighters[key]), fighter_records(fighter)):
                changes.characters[key] = changed
            fighters[key] = fighter
    characters = draft.characters | rows.update(draft.characters, fighters, changes.characters)

    _write_rosters(draft)
    touched = {key: _write_table(draft, key, table, changes) for key, table in draft.tables.items()}
    encounters = {loaded.encounter.pk: loaded for loaded in (old.camp, *old.fights)} | touched
    for pk, loaded in encounters.items():
        here = [*loaded.characters, *loaded.table.fighters]
        journal = _write_journal(draft, loaded, changes) if pk in touched else loaded.journal
        encounters[pk] = replace(
            loaded,
            table=_showing(loaded.table, characters, fighters),
            journal=journal,
            characters={each: characters[each] for each in here},
        )

    campaign = copy(old.campaign)
    campaign.revision += 1  # As the transaction is about to.
    # Foes of encounters that nobody is playing are let go, to be read again if they are asked for.
    kept = {key: row for loaded in encounters.values() for key, row in loaded.characters.items()}
    fighters = {key: fighters[key] for key in kept}
    lasting = old.lasting.only({*kept, *encounters})
    cache.keep(
        Snapshot(campaign, old.rules, old.sheet_fields, old.members, kept, fighters, encounters, lasting)
    )


def _share_unchanged(draft: Draft) -> None:
    """The rules work on copies. Whoever they left alone is put back, which makes comparing them instant."""
    for pk, table in draft.tables.items():
        was = draft.snapshot.load(pk).table
        fighters = dict(table.fighters)
        for key, fighter in table.fighters.items():
            if fighter == was.fighters.get(key):
                fighters[key] = was.fighters[key]
        draft.tables[pk] = table = copy(table)
        table.fighters = fighters


def _showing(table: Table, characters: Mapping[str, Character], fighters: Mapping[str, Fighter]) -> Table:
    """A table that only shows its heroes follows what the same change did to them elsewhere."""
    shown = {
        key: untimed(fighters[key], table.fighters[key].passing) for key in shown_heroes(table, characters)
    }
    if not shown:
        return table
    table = copy(table)
    table.fighters = table.fighters | shown
    return table


def _write_rosters(draft: Draft) -> None:
    left: list[str] = []
    joined, appeared = [], []
    for key, table in draft.tables.items():
        loaded = draft.snapshot.load(key)
        if loaded.encounter.is_camp:
            continue
        before = set(loaded.table.fighters if loaded.table.fighting else ())
        after = set(table.fighters if table.fighting else ())
        left += before - after
        joined += [Participant(encounter_id=key, character_id=int(each)) for each in after - before]
        new = table.fighters.keys() - loaded.characters.keys()
        appeared += [Appearance(encounter_id=key, character_id=int(each)) for each in new]
    if left:
        Participant.objects.filter(character__in=left).delete()
    Participant.objects.bulk_create(joined)
    Appearance.objects.bulk_create(appeared)


def _write_table(draft: Draft, key: int, table: Table, changes: Changes) -> LoadedEncounter:
    loaded = draft.snapshot.load(key)
    encounter, records = copy(loaded.encounter), table_records(table)
    changed = difference(loaded.records, records)
    if journalled := {path: pair for path, pair in changed.items() if path not in UNJOURNALLED}:
        changes.encounters[key] = journalled
    if "stash" in changed:
        stash.note_entries(draft.snapshot.campaign, records["stash"])
    if changed or table.asked != loaded.table.asked:
        encounter.state = state_of(records, table.asked)
        if "phase" in changed:
            encounter.status = table.phase
        queries.update([encounter], ("state", "status"))
        if key in draft.plans:
            Encounter.objects.filter(pk=key).update(plan=plans.plan_of(draft.plans[key], draft.characters))
    return replace(loaded, encounter=encounter, table=table, records=records)


def _write_journal(draft: Draft, loaded: LoadedEncounter, changes: Changes) -> Journal:
    key = loaded.encounter.pk
    if key == draft.rewound:
        return Journal.read(key)
    events, undoable = draft.events[key], key == draft.undo_encounter
    if not events and not (undoable and (changes.characters or changes.encounters)):
        return loaded.journal
    if undoable and loaded.redo:
        Entry.objects.filter(encounter=key, status=Entry.Status.UNDONE).update(status=Entry.Status.DROPPED)
    stored = to_data(changes) if undoable else {}
    entry = Entry(
        encounter_id=key,
        member=draft.member,
        label=draft.label[:100],
        status=Entry.Status.DONE if undoable else Entry.Status.FIXED,
        rolled=draft.rolled,
        events=to_data(events),
        changes=stored,
        advances=bool(advanced(stored)),
    )
    return loaded.journal.followed_by(queries.insert(entry), events)
