"""What a fighter has only for the length of an encounter."""

from msgspec import Struct

from rules.core.marks import Mark


class Modifier(Struct, frozen=True):
    """A labelled change to a roll. `owner` names the fighter whose sheet it would give away."""

    label: str
    bonus: int = 0
    edge: int = 0
    die: int = 0  # The sides of an advantage die; below zero, of a disadvantage die.
    roll: str = ""  # While it waits: the kind of roll that it is for, or empty for the next of any kind.
    owner: str = ""
    declared: bool = False  # It came with an action, and lapses with that action.


class LastAttack(Struct, frozen=True):
    """What it takes to offer an attack again."""

    action: str
    target: str
    words: tuple[str, ...]  # Those besides the target's.


class Passing(Struct, kw_only=True):
    """A fighter's state within one encounter. It is stored with the encounter, not the character."""

    x: float = 0
    y: float = 0
    initiative: int | None = None
    restrained: int = 0
    marks: dict[Mark, float] = {}  # What they have done or suffer in this turn.
    next_turn: dict[Mark, float] = {}  # Becomes the marks of their next turn to start.
    grants: dict[str, int] = {}  # The Guide's rulings that wait to be used.
    modifiers: list[Modifier] = []
    dropped: dict[str, tuple[float, float]] = {}  # Where each dropped armament lies.
    stood: dict[str, tuple[float, float]] = {}  # Their place in each mode, as of the last switch.
    unseen: bool = False  # Fog hides every Space that they take (M3).
    evading: bool = False  # K10.
    stood_fast: tuple[int, int] | None = None  # The round and the roll, until it is Bolstered (K12).
    found: dict[str, str] = {}  # Whose each armament was that they picked up from another.
    group: int = 0  # Those with the same number are one group (F1).
    ally: bool = False  # From the bestiary, and with the heroes (F2).
    turncoat: bool = False  # A hero who is with the foes until they leave the fight.
    kept: bool = False  # The Guide plays them while the other foes play on.
    last_attack: LastAttack | None = None
    on_loan: bool = False  # A player has them while they are an ally. It is a seat, so no table stores it.
