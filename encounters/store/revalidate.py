"""When the catalog or the rules change under a table, its fighters are made to fit again."""

from collections.abc import Iterable

from django.db import transaction

from encounters.store import loading, saving, wake
from encounters.store.draft import Draft
from encounters.store.snapshots import Snapshot
from rules.commands.sheet import Refit


@transaction.atomic
def refit(campaign_id: int, prepared: Iterable[int] = ()) -> None:
    """It is no step of the journal, so it stands in the way of an undo only where it changed a value."""
    wake.touch(campaign_id)  # Takes the lock, and retires the snapshot that holds the old numbers.
    snapshot = loading.locked_snapshot(loading.lock(campaign_id))
    _refit(snapshot, [loaded.encounter.pk for loaded in (snapshot.camp, *snapshot.fights)])
    # Afterwards, so that the heroes who are only shown at these already fit.
    if prepared := list(prepared):
        _refit(loading.locked_snapshot(loading.lock(campaign_id)), prepared)


def _refit(snapshot: Snapshot, encounter_ids: list[int]) -> None:
    draft = Draft(snapshot, None)
    for encounter_id in encounter_ids:
        draft.run(encounter_id, Refit())
    saving.save(draft)
