"""Which rule explains a word on a sheet. A rule's id is its anchor on the reference page."""

from typing import Final

from rules.exchanges.techniques import TECHNIQUES

TRAIT_RULES: Final = {
    "breaking": "B13",
    "hook": "B14",
    "loading": "X15",
    "natural": "T7",
    "reach": "T5",
    "shield": "K4",
    "snare": "G2",
}
# Conditions, states and what a hold does, in lower case. A free-text tag is T8.
CONDITION_RULES: Final = {
    "slowed": "X11",
    "encumbered": "X12",
    "impaired-refresh": "X10",
    "prone": "T8",
    "no-reactions": "T8",
    "standing fast": "B8",
    "engaged": "T6",
    "grappled": "B3",
    "restrained": "G3",
    "held": "G3",
    "controlled": "G3",
    "pinned": "G3",
    "active": "T1",
    "dying": "B9",
    "detached": "B12",
    "stable": "B11",
    "down": "T1",
    "subdued": "G12",
    "dead": "T1",
}
# By slug. A custom technique is T10.
TECHNIQUE_RULES: Final = {word: technique.rule for word, technique in TECHNIQUES.items()}
