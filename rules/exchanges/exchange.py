"""An Exchange as data. Each step carries the whole of it to the next."""

from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from rules.core.fighter import Modifier
from rules.core.module import Attack

Stance = Literal["attack", "no-response", "full-guard", "evade", "clash"]


class Side(Struct, frozen=True):
    """What one fighter has committed, and later rolled."""

    fighter: str
    stance: Stance
    attack: Attack | None = None  # Set for the attacker and for a Clash.
    boost: int = 0
    techniques: tuple[str, ...] = ()
    faces: tuple[int, ...] = ()
    bonuses: tuple[Modifier, ...] = ()
    edges: tuple[Modifier, ...] = ()

    @property
    def kinds(self) -> tuple[str, ...]:
        """The kinds of roll that it counts as."""
        responding = () if self.stance == "attack" else ("response",)
        return (*responding, *(self.attack.kinds if self.attack else ()))


class Exchange(Struct, frozen=True):
    attack: Attack
    attacker: Side
    defender: Side
    own_turn: bool  # The attacker began it on their own turn.

    def side(self, fighter: str) -> Side:
        return self.attacker if fighter == self.attacker.fighter else self.defender

    def having(self, side: Side) -> "Exchange":
        return (
            replace(self, attacker=side)
            if side.fighter == self.attacker.fighter
            else replace(self, defender=side)
        )
