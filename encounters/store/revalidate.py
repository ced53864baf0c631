"""When the catalog or the rules change under a table, its fighters are made to fit again."""

from collections.abc import Iterable

from django.db import transaction

from encounters.store import wake
from encounters.store.transaction import system_change
from rules.commands.sheet import Refit


@transaction.atomic
def refit(campaign_id: int, prepared: Iterable[int] = ()) -> None:
    """It is no step of the journal, so it stands in the way of an undo only where it changed a value."""
    wake.touch(campaign_id)  # Takes the lock, and retires the snapshot that holds the old numbers.
    with system_change(campaign_id) as draft:
        for loaded in (draft.snapshot.camp, *draft.snapshot.fights):
            draft.run(loaded.encounter.pk, Refit())
    # Afterwards, so that the heroes who are only shown at these already fit.
    if prepared := list(prepared):
        with system_change(campaign_id) as draft:
            for encounter_id in prepared:
                draft.run(encounter_id, Refit())
