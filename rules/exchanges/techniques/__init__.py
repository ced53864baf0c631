"""The shipped techniques, by their word. The catalog is filled from this list."""

from importlib import import_module
from typing import Final

from rules.exchanges.technique import Technique

_FILES: Final = (
    "parry",
    "breach",
    "footwork",
    "steady_aim",
    "quickload",
    "covering_fire",
    "brace_reaction",
    "power_attack",
    "second_wind",
)
TECHNIQUES: Final[dict[str, Technique]] = {
    technique.word: technique
    for technique in (import_module(f"{__name__}.{file}").TECHNIQUE for file in _FILES)
}
