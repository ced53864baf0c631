"""What all commands share."""

from typing import ClassVar

from msgspec import Struct

from rules.core.fighter import Fighter
from rules.core.game import Game
from rules.core.refusal import Refusal
from rules.core.refusal import within as within


class Command(Struct, frozen=True, kw_only=True, tag_field="command"):
    guide_only: ClassVar[bool] = True

    def needs_guide(self) -> bool:
        return self.guide_only

    def speaks_for(self) -> str:
        """The fighter whom a player must control to give this command."""
        fighter: str = getattr(self, "fighter", "")
        return fighter

    def run(self, game: Game) -> None:
        raise NotImplementedError


def named(label: str, text: str, longest: int) -> str:
    text = " ".join(text.split())
    if not 0 < len(text) <= longest or "\0" in text:
        raise Refusal(f"{label} needs from 1 to {longest} characters.")
    return text


def several(game: Game, fighters: tuple[str, ...]) -> list[Fighter]:
    if not fighters:
        raise Refusal("Pick at least one fighter.")
    return [game[fighter] for fighter in dict.fromkeys(fighters)]
