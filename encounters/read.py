"""The read path: snapshots of a campaign, and its logs."""

from encounters.store.journal import JournalEntry, full_log
from encounters.store.loading import lock, locked_snapshot, snapshot
from encounters.store.snapshots import LoadedEncounter, Snapshot

__all__ = ["JournalEntry", "LoadedEncounter", "Snapshot", "full_log", "lock", "locked_snapshot", "snapshot"]
