"""The read path: snapshots of a campaign, and its logs."""

from encounters.store.journal import Logged, full_log
from encounters.store.loading import lock, locked_snapshot, snapshot
from encounters.store.snapshots import LoadedEncounter, Snapshot

__all__ = ["LoadedEncounter", "Logged", "Snapshot", "full_log", "lock", "locked_snapshot", "snapshot"]
