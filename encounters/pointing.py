"""Pointing at a place on a map. It lasts a moment, so it is in no row and no journal."""

import time
from typing import Final

import msgspec
from msgspec import Struct

from encounters.store import wake
from rules.core.scene import Cell

SECONDS: Final = 4


class Pointer(Struct, frozen=True, array_like=True):
    campaign: int
    encounter: int
    cell: Cell
    who: str
    stamp: int  # Tells one pointing from the next at the same place.


_latest: dict[int, tuple[Pointer, float]] = {}


def point(campaign_id: int, encounter_id: int, cell: Cell, who: str) -> None:
    pointer = Pointer(campaign_id, encounter_id, cell, who, time.time_ns() // 10**6)
    _keep(pointer)
    wake.notify(campaign_id, msgspec.json.encode(pointer).decode())


def hear(message: str) -> None:
    """Take up what any process has said, this one included."""
    try:
        _keep(msgspec.json.decode(message, type=Pointer))
    except msgspec.DecodeError:
        return


def latest(campaign_id: int) -> Pointer | None:
    pointer, until = _latest.get(campaign_id, (None, 0))
    return pointer if time.monotonic() < until else None


def _keep(pointer: Pointer) -> None:
    _latest[pointer.campaign] = pointer, time.monotonic() + SECONDS
    for listener in wake.listeners:
        listener(pointer.campaign)
