"""The whole state of play at one table. It is plain data, and survives a trip through JSON."""

from typing import Any, Final, Literal

from msgspec import Struct
from msgspec.structs import replace

from rules.core.fighter import Carried, Fighter, Owned, Side
from rules.core.house import Rules as Rules
from rules.core.scene import Scene

Phase = Literal["outside", "prepared", "running", "ended"]
RULE_SETS: Final = ("combined", "braces", "exchanges")


class Hold(Struct, frozen=True):
    holder: str
    held: str
    began: int = 0  # The serial of the turn in which it began.


class Departed(Struct, frozen=True):
    """Someone who fled, or was taken away once out of the fight. They still count for their side (F3)."""

    fighter: str
    side: Side
    round: int
    fled: bool = False
    unseen: bool = False  # Fog hid them as they went.


class Stash(Struct, kw_only=True):
    """The party's shared goods (I2)."""

    items: dict[str, Owned] = {}
    armaments: dict[str, Carried] = {}
    coin: int = 0

    def copy(self) -> "Stash":
        items = {slug: replace(owned) for slug, owned in self.items.items()}
        return replace(self, items=items, armaments={key: replace(c) for key, c in self.armaments.items()})


class Table(Struct, kw_only=True):
    rules: Rules = Rules()
    phase: Phase = "outside"
    fighters: dict[str, Fighter] = {}  # In the order in which they joined.
    order: list[str] = []
    exploring: bool = False  # It is running, but the order is not rolled yet and nobody has a turn.
    round: int = 0
    turn: str = ""  # Whose turn it is.
    # Who has had a turn in this round. Until the order changes it is None: those up to the acting one.
    had: tuple[str, ...] | None = None
    serial: int = 0  # Counts turns, so that a command can name the one that it is for.
    asked: int = 0  # Counts questions, likewise.
    holds: list[Hold] = []  # Oldest first.
    engagements: list[tuple[str, str]] = []
    scene: Scene = Scene()
    stash: Stash | None = None  # Only outside an encounter, once something is put in it.
    departed: tuple[Departed, ...] = ()
    grouping: bool = False  # Foes who are added together are a group, unless the Guide says otherwise.
    # The foes play "on" until a hero's turn. "Between" that and the next press, only their answers do.
    playing: Literal["", "on", "between", "stopped"] = ""
    unasked: bool = False  # They do so without a press, unless they have been stopped.
    # Work in progress; the last step is next. Only `rules.codec` knows every module's steps.
    stack: list[Any] = []

    @property
    def fighting(self) -> bool:
        return self.phase == "running"

    @property
    def busy(self) -> bool:
        """Whether play waits for an answer. A free roll or a check holds up only its maker's own turn."""
        for step in self.stack:
            if not step.strand or step.strand[0] == "/" or self.turn in step.involves():
                return True
        return False

    @property
    def plays_on(self) -> bool:
        return self.playing == "on" or (self.unasked and self.playing != "stopped")

    @property
    def answers_itself(self) -> bool:
        return self.plays_on or self.playing == "between"

    def holders(self, held: str) -> list[str]:
        return [hold.holder for hold in self.holds if hold.held == held] if self.holds else []

    def holding(self, holder: str) -> list[str]:
        return [hold.held for hold in self.holds if hold.holder == holder] if self.holds else []

    def partners(self, fighter: str) -> list[str]:
        """Everyone in a hold with this fighter, either way round, oldest hold first."""
        return [
            h.held if h.holder == fighter else h.holder for h in self.holds if fighter in (h.holder, h.held)
        ]

    def engaged(self, fighter: str) -> list[str]:
        return [b if a == fighter else a for a, b in self.engagements if fighter in (a, b)]

    def copy(self) -> "Table":
        return replace(
            self,
            fighters={key: fighter.copy() for key, fighter in self.fighters.items()},
            order=list(self.order),
            stash=self.stash and self.stash.copy(),
            holds=list(self.holds),
            engagements=list(self.engagements),
            stack=list(self.stack),
        )
