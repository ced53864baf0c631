"""What happened, as data. Each number says whose it is, so a line can be put into words per viewer."""

from collections.abc import Iterable
from typing import Final, Literal

from msgspec import Struct

from rules.core.fighter import Fighter

GUIDE: Final = "guide"
# "begin" ends the preparation. A "discovery" tells a player something, so they cannot take it back.
Kind = Literal["", "turn", "round", "ruling", "begin", "discovery"]
Tone = Literal["success", "struggle", "failure"]


class Name(Struct, frozen=True, tag="name"):
    fighter: str


class Secret(Struct, frozen=True, tag="secret", omit_defaults=True):
    """Text for those who may see the numbers of all its owners. Anyone else reads `otherwise`.

    What is `outward` is there for all to see, so only a disguise or hiding keeps it secret.
    """

    text: str
    owners: tuple[str, ...]
    otherwise: str = ""
    outward: bool = False


class Die(Struct, frozen=True, tag="die", omit_defaults=True):
    sides: int
    face: int
    score: Literal["", "miss", "hit", "critical"] = ""
    discarded: bool = False


class Outcome(Struct, frozen=True, tag="outcome"):
    word: str
    tone: Tone


Part = str | Name | Secret | Die | Outcome
Said = Part | Fighter


class Event(Struct, frozen=True, omit_defaults=True):
    rule: str
    parts: tuple[Part, ...]
    kind: Kind = ""
    # If set, the whole line is only for those who may see this fighter's numbers, or for the GUIDE.
    owner: str = ""
    unseen: tuple[str, ...] = ()  # Those in it whom fog hid at the time (M3).

    @property
    def mentions(self) -> set[str]:
        names = {part.fighter for part in self.parts if isinstance(part, Name)}
        return names.union([self.owner], *(part.owners for part in self.parts if isinstance(part, Secret)))


def line(said: Iterable[Said]) -> tuple[Part, ...]:
    return tuple(Name(part.id) if isinstance(part, Fighter) else part for part in said if part != "")


def secret(fighter: Fighter, text: str, otherwise: str = "") -> Secret:
    return Secret(text, (fighter.id,), otherwise)


def outward(fighter: Fighter, text: str, otherwise: str = "") -> Secret:
    return Secret(text, (fighter.id,), otherwise, outward=True)


def signed(number: int) -> str:
    return f"+ {number}" if number >= 0 else f"− {-number}"


def count(number: int, noun: str) -> str:
    return f"{number} {noun}" if number == 1 else f"{number} {noun}s"


def title(word: str) -> str:
    return word.upper() if word in ("ad", "md") else word.replace("-", " ").replace("_", " ").title()
