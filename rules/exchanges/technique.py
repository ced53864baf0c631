"""What a shipped technique can do. Each is one file in `techniques/`, overriding only what it needs."""

from typing import ClassVar, Literal

from rules.core import catalog
from rules.core.actions import Action
from rules.core.catalog import Armament
from rules.core.events import Said
from rules.core.fighter import Fighter
from rules.core.forms import Field, Words
from rules.core.game import Game
from rules.exchanges.exchange import Exchange, Side, Stance


class Technique:
    word: ClassVar[str]
    name: ClassVar[str]
    rule: ClassVar[str]
    trigger: ClassVar[str]  # The sheet shows it away from the technique's moment.
    effect: ClassVar[str]
    # "commit": with the attack or response. "declare": once both have committed. "after": last of all.
    moment: ClassVar[Literal["commit", "declare", "after", "wounds", "action"]]
    action: ClassVar[Action | None] = None
    bonus: ClassVar[int] = 0  # To the total.
    strike_rating: ClassVar[int] = 0
    rerolls_miss: ClassVar[bool] = False
    by_order: ClassVar[bool] = True  # Whether a standing order can take it without asking.

    def entry(self) -> catalog.Technique:
        """What the catalog starts with."""
        return catalog.Technique(slug=self.word, name=self.name, text=f"{self.trigger} {self.effect}")

    def commits_with(self, stance: Stance, armament: Armament | None, harms: bool) -> bool:
        """For "commit": whether it goes with this stance and armament, given a Boost."""
        return False

    def bars_commit(self, game: Game, fighter: Fighter) -> str:
        return ""

    def triggered(self, game: Game, exchange: Exchange, side: Side) -> bool:
        """For "declare" and "after": whether its user may take it now, given a Boost and a Use."""
        return False

    def fields(self, game: Game, fighter: Fighter) -> list[Field]:
        """What else is chosen with it."""
        return []

    def prompt(self, game: Game, exchange: Exchange) -> list[Said]:
        return [f"Use {self.name}? {self.effect}"]

    def used(self, game: Game, fighter: Fighter, side: Side, words: Words) -> None:
        """Its Use has just been spent."""

    def holds_good(self, game: Game, fighter: Fighter) -> bool:
        """Whether it still applies when the dice are thrown."""
        return True

    def won(self, game: Game, target: Fighter) -> None:
        """Its user's attack won, and the harm is over."""

    def bars_move(self, fighter: Fighter) -> str:
        return ""

    def bars_soak(self, game: Game, fighter: Fighter, mental: bool) -> str:
        """For "wounds": why it cannot be used on this batch."""
        return ""

    def soak(self, game: Game, fighter: Fighter) -> int:
        """For "wounds": pay for it, and return the Wounds that it prevents."""
        return 0

    def cost(self, game: Game, fighter: Fighter) -> str:
        """What it costs beside its Use."""
        return ""
