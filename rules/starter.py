"""The packs that Standfast ships. Any other pack may name their entries."""

from importlib.resources import files
from typing import Final

from msgspec.structs import replace

from rules.exchanges.techniques import TECHNIQUES
from rules.packs.pack import Pack
from rules.packs.reading import read_pack


def shipped(name: str) -> bytes:
    return (files("rules.packs") / "shipped" / f"{name}.toml").read_bytes()


def _stacked(base: Pack, *names: str) -> Pack:
    for name in names:
        base = read_pack(shipped(name), base).over(base)
    return base


_BUILT_IN: Final = Pack(name="", abilities={word: each.entry() for word, each in TECHNIQUES.items()})
BASICS: Final = _stacked(_BUILT_IN, "basics")
ARMAMENTS: Final = BASICS.armaments  # Those that every case may name.
# Sheet fields are each campaign's own, so no other pack can count on ours.
STARTER: Final = replace(_stacked(BASICS, "catalog", "heroes", "foes"), fields={})
