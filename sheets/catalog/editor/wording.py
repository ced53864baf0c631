"""The editor's words. Whatever is not listed is called by its key."""

from typing import Final

EFFECT_TITLES: Final = {
    "restore": "Restore a pool",
    "drain": "Drain a pool",
    "condition": "Put on a condition",
    "tag": "Put on a tag",
    "remove": "End a condition",
    "push": "Push or pull",
    "next": "Sway a roll",
    "attack": "Melee attack",
    "remind": "Remind the Guide",
}

_AMOUNT: Final = ("Amount", "A number, or dice such as 1d4+1.")

# A label and its help, by an input's path.
LABELS: Final = {
    "when": ("When", ""),
    "action": ("It takes", ""),
    "roll": ("Kind of roll", ""),
    "uses": ("Uses", "One for each Rank."),
    "targets.who": ("Whom", ""),
    "targets.shape": ("Shape", ""),
    "targets.count": ("How many", ""),
    "targets.range": ("Range in metres", "Empty is 2 m. A burst at 0 is around the user."),
    "targets.anywhere": ("At any distance", ""),
    "targets.burst": ("Radius in metres", ""),
    "targets.cone": ("Length in metres", ""),
    "resist.check": ("Resisted with", ""),
    "resist.difficulty": ("Difficulty", ""),
    "passive.movement": ("Movement in metres", ""),
    "passive.bonus": ("Bonus to rolls", ""),
    "passive.edge": ("Edge on rolls", ""),
    "passive.roll": ("Which rolls", ""),
    "passive.immune": ("Immune to being", ""),
    "amount": ("Cost", ""),
    "harm": _AMOUNT,
    "heal": _AMOUNT,
    "restore": _AMOUNT,
    "drain": _AMOUNT,
    "domain": ("Kind of harm", ""),
    "armored": ("Armor or Protection lessens it", ""),
    "rounds": ("Rounds", "0 lasts until it is removed."),
    "remove": ("Condition", ""),
    "tag": ("Tag", "Any word. It does nothing by itself."),
    "push": ("Metres", "Below 0 pulls."),
    "next.bonus": ("Bonus", ""),
    "next.edge": ("Edge", ""),
    "next.die": ("Extra die", ""),
    "next.roll": ("Which roll", ""),
    "remind": ("Reminder", ""),
    "on": ("It happens to", ""),
}

CHOICES: Final[dict[str, dict[str, str]]] = {
    "when": {
        "use": "When it is used",
        "roll": "Declared with a roll",
        "turn-start": "At the start of their turn",
        "turn-end": "At the end of their turn",
        "hit": "When their attack wounds",
        "hurt": "When an attack wounds them",
        "block": "When they block in melee",
        "fall": "When they fall",
    },
    "action": {"free": "No action", "small": "A small action", "action": "An action"},
    "uses": {
        "rest": "Per Rest",
        "encounter": "Per encounter",
        "unlimited": "Unlimited",
    },
    "targets.who": {"self": "The user", "ally": "Allies", "enemy": "Enemies", "any": "Anyone"},
    "targets.shape": {"picked": "Picked targets", "burst": "A burst", "cone": "A cone"},
    "resist.check": {"": "Nothing"},
    "resist.difficulty": {"easy": "Easy", "standard": "Standard", "hard": "Hard", "heroic": "Heroic"},
    "domain": {"physical": "Physical", "mental": "Mental"},
    "roll": {"": "Choose…"},
    "passive.roll": {"": "None"},
    "next.roll": {"": "Any"},
    "next.die": {"0": "None"}
    | {str(sides): f"d{sides} advantage" for sides in range(4, 13, 2)}
    | {str(-sides): f"d{sides} disadvantage" for sides in range(4, 13, 2)},
    "on": {"target": "Targets", "self": "The user"},
}
