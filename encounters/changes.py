"""How the live screens hear that a campaign has changed. They are told its id, and nothing else."""

from encounters.store.wake import CHANNEL, listeners

__all__ = ["CHANNEL", "listeners"]
