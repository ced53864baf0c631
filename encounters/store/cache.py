"""The latest snapshot of each campaign that is in use in this process."""

from collections import OrderedDict
from functools import partial
from threading import Lock
from typing import Final

from django.db import transaction

from encounters.store.snapshots import Snapshot
from sheets.models import Campaign

MAX_CAMPAIGNS: Final = 400
MAX_CHARACTERS: Final = 5000  # They are most of a snapshot's weight.

_snapshots: OrderedDict[int, Snapshot] = OrderedDict()
_lock = Lock()


def _columns(campaign: Campaign) -> list[object]:
    return [getattr(campaign, column.attname) for column in Campaign._meta.concrete_fields]


def find(campaign: Campaign) -> Snapshot | None:
    """The snapshot for a campaign row that has just been read."""
    with _lock:
        snapshot = _snapshots.get(campaign.pk)
        if snapshot is None or _columns(snapshot.campaign) != _columns(campaign):
            return None
        _snapshots.move_to_end(campaign.pk)
        return snapshot


def keep(snapshot: Snapshot) -> None:
    """Only once it is committed: after a rollback, its revision would be used again for something else."""
    transaction.on_commit(partial(_keep, snapshot))


def _keep(snapshot: Snapshot) -> None:
    campaign = snapshot.campaign
    with _lock:
        old = _snapshots.pop(campaign.pk, snapshot)
        newer = old.campaign.created == campaign.created and old.campaign.revision > campaign.revision
        _snapshots[campaign.pk] = old if newer else snapshot
        weight = sum(len(kept.characters) for kept in _snapshots.values())
        while len(_snapshots) > MAX_CAMPAIGNS or (weight > MAX_CHARACTERS and len(_snapshots) > 1):
            weight -= len(_snapshots.popitem(last=False)[1].characters)


def clear() -> None:
    with _lock:
        _snapshots.clear()
