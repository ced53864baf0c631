"""What an effect may ask, to say what it is worth. The autopilot answers."""

from typing import Protocol

from rules.core.fighter import Fighter, Modifier


class Scales(Protocol):
    """Each answer is the good done to the target, in points of their full Life. Ill is below 0."""

    def harm(self, target: Fighter, amount: float, *, armored: bool, mental: bool) -> float: ...

    def heal(self, target: Fighter, amount: float) -> float: ...

    def pool(self, target: Fighter, pool: str, change: float) -> float: ...

    def condition(self, target: Fighter, slug: str, rounds: int) -> float:
        """Of putting it on."""

    def relief(self, target: Fighter, slug: str) -> float:
        """Of taking a condition off."""

    def sway(self, target: Fighter, modifier: Modifier) -> float: ...

    def push(self, user: Fighter, target: Fighter, metres: float) -> float: ...

    def attack(self, user: Fighter, target: Fighter) -> float:
        """Of a free melee attack."""
