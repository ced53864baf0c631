"""The part that a rule's lines play in the log, by which they are gathered into a card for each action."""

from typing import Final

# A line under one of these always tells of a new deed.
DEEDS: Final = frozenset({"T3", "T7", "K7", "X4", "X13", "X14", "X15", "I1", "I2", "M2", "F2"})
# Nothing comes of these, so whatever follows is another deed.
COMPLETE: Final = frozenset({"T3", "K7", "X13", "M2"})
# A roll under one of these is a deed, though it may name nobody else.
OWN_ROLLS: Final = frozenset({"K8", "B8", "B9", "B10", "B12", "X10"})
# These compare the rolls of a deed that was declared earlier.
COMPARISONS: Final = frozenset({"X5", "C4", "C5"})
# An outcome under one of these is that of the whole deed. Any other is only its own roll's.
VERDICTS: Final = COMPARISONS | {"K2", "K5", "G1", "R2", "R3"}
# Every fighter's roll under one of these is a part of it, whoever they are.
CALLS: Final = frozenset({"T2", "R2", "R3", "A1", "T10", "I1"})
# Under these, an outcome that names a fighter is only theirs, and the group's names nobody.
GROUPS: Final = frozenset({"R3"})
# Several fighters' rolls under one of these have a card of their own, with this title.
ROLL_CALLS: Final = {"T2": "Rolls for the order"}
