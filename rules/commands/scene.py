"""The Guide sets the scene (T4)."""

from typing import Final

from msgspec.structs import replace

from rules.commands.base import Command, within
from rules.core.game import Game
from rules.core.refusal import Refusal
from rules.core.scene import FARTHEST, Stretch

MAX_STRETCHES: Final = 40


class MarkLine(Command, frozen=True, tag="mark-line"):
    """Replace the marked stretches of Story Mode's line."""

    stretches: tuple[Stretch, ...]

    def run(self, game: Game) -> None:
        within("The number of stretches", len(self.stretches), 0, MAX_STRETCHES)
        for stretch in self.stretches:
            within("A position", stretch.start, -FARTHEST, FARTHEST)
            within("A position", stretch.end, -FARTHEST, FARTHEST)
            if stretch.start >= stretch.end:
                raise Refusal("A stretch must end after it starts.")
        game.table.scene = game.ground.scene = replace(game.table.scene, stretches=self.stretches)
        game.say("T4", "The Guide marks the ground.", kind="ruling")
