"""The journal entries that change a build, experience or gear. They outlast their encounter."""

from collections.abc import Container
from typing import Final

from django.db.models import QuerySet

from encounters.models import Entry
from encounters.store.formats import Records
from rules.core.fighter import BUILD_FIELDS
from sheets.models.gear import GEAR_BY_PATH

WRITTEN: Final = ("name", "experience", "experience_spent", *BUILD_FIELDS)
STANDING: Final = (Entry.Status.DONE, Entry.Status.FIXED)


def advancing(campaign_id: int) -> QuerySet[Entry]:
    """Those that stand. Asked for by their status, SQLite would read the whole journal by that index."""
    entries = Entry.objects.filter(encounter__campaign=campaign_id, advances=True)
    return entries.exclude(status__in=[status for status in Entry.Status if status not in STANDING])


def advanced(changes: Records) -> list[str]:
    """The ids of the characters whom an entry's stored changes advance."""
    return [key for key, changed in changes.get("characters", {}).items() if _advances(changed)]


def _advances(changed: Records) -> bool:
    return any(
        path in WRITTEN
        or path in (*GEAR_BY_PATH, "skills")
        or _rank(old) != _rank(new)
        or (path == "counters" and maxima(old) != maxima(new))
        for path, (old, new) in changed.items()
    )


def maxima(counters: Records) -> Records:
    """Those that a sheet sets for itself."""
    return {slug: gauge["maximum"] for slug, gauge in counters.items() if gauge["maximum"] is not None}


def _rank(record: object) -> object:
    return record.get("rank") if isinstance(record, dict) else None


def advances_only(changes: Records, heroes: Container[str]) -> Records:
    """What is worth keeping of a step that will never be undone."""
    kept = {key: changes["characters"][key] for key in advanced(changes) if key in heroes}
    return {**changes, "characters": kept, "encounters": {}} if kept else {}


def move_to_camp(encounter_id: int, camp_id: int, heroes: Container[str]) -> None:
    """For an encounter that is about to be deleted. They bring no lines to the camp's log."""
    entries = Entry.objects.filter(encounter=encounter_id, advances=True, status__in=STANDING)
    for key, changes in list(entries.values_list("pk", "changes")):
        if kept := advances_only(changes, heroes):
            moved = Entry.objects.filter(pk=key)
            moved.update(encounter=camp_id, status=Entry.Status.FIXED, events=[], changes=kept)
