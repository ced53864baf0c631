"""The game's words, in a sentence each, for someone who has not read the rules."""

from collections.abc import Iterator
from typing import Final, NamedTuple

from rules.core.table import Rules
from rules.exchanges.techniques import TECHNIQUES
from rules.rule_sets import rule_set

STATES: Final = {
    "dying": "Dying: roll to Survive. A Close ally can Bolster the roll.",
    "detached": "Detached: the next turn is a roll to Return.",
    "stable": "Stable: unconscious until a Rest.",
    "down": "Down: out of the fight until a Rest.",
    "subdued": "Subdued: out until the fight ends.",
}
_GISTS: Final = {
    "melee": "Strike someone in reach.",
    "ranged": "Spend a shot on someone in range.",
    "move": "Head for someone, or go a distance.",
    "stand": "Stop being Prone.",
    "release": "Let go of someone you hold.",
    "wield": "Take a stowed armament in hand.",
    "stow": "Put an armament away.",
    "pick-up": "Take up an armament that you dropped.",
    "drop": "Let an armament fall where you stand.",
    "mend": "Repair a broken armament.",
    "use": "Use one of your campaign’s own techniques.",
    "take-hold": "Reach in with a free hand. If it lands, you Grapple or Shove for free.",
    "grapple": "Roll Brace to turn the hold on your grappler.",
    "shove": "Push a foe off balance, or out of a hold.",
    "stand-fast": "Gain Guard. Until your next turn, Shove anyone whose melee attack you stop.",
    "forgo": "Give up the action to regain a point.",
    "compel": "Sway, scare or command. The Guide says what it achieves.",
    "maneuver": "Feint, sneak or use the ground. The Guide says what it achieves.",
    "survive": "Roll to stay alive.",
    "restrain": "Win a contest to hold someone, without wounding them.",
    "escalate": "Win Impact, to tighten the hold: Held, Controlled, then Pinned.",
    "pressure": "Win Impact, to hurt the held or deny them an action.",
    "reposition": "Win Impact, to drag the held or force them Prone.",
    "maintain": "Keep the hold from slipping, at +2, and win Impact.",
    "break-free": "Win a contest to end every hold on you, or on a Close ally.",
    "load": "Take the next step in loading.",
    "sprint": "Add your Base Movement to this turn’s movement.",
    "disengage": "Step away this turn without being attacked for it.",
}
# The module that a word belongs to, the word, its rule, and its meaning with the house rules left to fill in.
_WORDS: Final = (
    (
        "exchanges",
        "Action Dice (AD)",
        "X1",
        "Your energy and your health. Paying turns Ready dice to Used until your next turn, so keep a few to "
        "defend with. Wounded dice stay out until they heal.",
    ),
    (
        "exchanges",
        "Major and Minor",
        "T3",
        "Major Actions in a turn: {house.major_actions}. Minor ones only cost AD, and moving is free.",
    ),
    ("exchanges", "Boost", "X3", "You roll one die. Each Boost adds another for 1 AD, up to your skill."),
    (
        "exchanges",
        "Totals",
        "X2",
        "A die scores 1 from a face of {house.hit_from}, and 2 from {house.critical_from}. "
        "An attack must beat the response.",
    ),
    ("exchanges", "Strike Rating", "X7", "How hard an armament hits. Protection counts against it."),
    ("exchanges", "Edge", "X6", "Each point rerolls a Miss, or below 0 one of your best dice."),
    ("strikes", "A turn", "T3", "One action. Moving is an action too."),
    ("strikes", "Life", "K3", "What a hit takes. At 0 a hero is dying."),
    ("strikes", "Guard", "K2", "An attack must beat it to hit. Hits and blocks wear it down."),
    (
        "guard-in-exchanges",
        "Guard",
        "C2",
        "Every {house.guard_per_protection} add 1 Protection. Hits and blocks wear it down.",
    ),
    ("braces", "Stamina", "B1", "A Grapple or Shove must beat it. You spend it to resist and to Stand Fast."),
    ("braces", "Spirit and Awareness", "K8", "What a Compel and a Maneuver must beat."),
    ("braces", "DR", "B13", "What a roll must beat to break an armament."),
    ("control", "Effort", "G9", "Each point spent adds {house.effort_bonus} to Break free."),
    ("control", "Impact", "G5", "What a holder wins in a contest, and spends at once on effects."),
    ("table", "Close and Engaged", "T6", "Close is within 2 m. Two who fight there are Engaged."),
    ("table", "Rest", "T9", "An hour between fights. It heals a little, and returns what you spent."),
)


class Term(NamedTuple):
    name: str
    rule: str
    meaning: str


def gist(action: str) -> str:
    """What an action is for. A technique that is an action speaks for itself."""
    return TECHNIQUES[action].effect if action in TECHNIQUES else _GISTS.get(action, "")


def words(rules: Rules) -> Iterator[Term]:
    modules = rule_set(rules.name, rules.control).names
    for module, name, rule, meaning in _WORDS:
        if module in modules:
            yield Term(name, rule, meaning.format(house=rules.house))


def actions(rules: Rules) -> Iterator[Term]:
    for action in rule_set(rules.name, rules.control).actions.values():
        yield Term(action.label, action.rule, gist(action.word))
