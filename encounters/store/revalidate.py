"""When the catalog or the rules change under a table, its fighters are made to fit again."""

from collections.abc import Iterable
from contextlib import suppress

from django.db import transaction
from django.http import Http404

from encounters.store import loading, wake
from encounters.store.transaction import system_change
from rules.commands.sheet import Refit
from sheets.background import short_write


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


def refit_in_steps(campaign_id: int, prepared: Iterable[int] = ()) -> None:
    """After a committed change. Each table is read before the lock is taken, and is written by itself."""
    now = loading.snapshot(campaign_id)
    for encounter_id in [*(loaded.encounter.pk for loaded in (now.camp, *now.fights)), *prepared]:
        with suppress(Http404):  # It has been deleted meanwhile.
            loading.snapshot(campaign_id).load(encounter_id)
            with short_write(), system_change(campaign_id) as draft:
                draft.run(encounter_id, Refit())
