"""What an entry can start from, written as in cases and packs."""

from typing import Any, Final

_ALWAYS: Final = {"uses": "unlimited"}
_HEALING: Final = {"action": "small", "targets": {"who": "ally"}, "effects": [{"heal": "1d4+1"}]}

# By the kind of entry, and then by name.
TEMPLATES: Final[dict[str, dict[str, dict[str, Any]]]] = {
    "technique": {
        "Breath": {
            "action": "action",
            "uses": "encounter",
            "targets": {"who": "any", "cone": 8},
            "resist": {"check": "agility"},
            "effects": [{"harm": "1d4+1"}],
        },
        "Heal": _HEALING | {"action": "action", "cost": {"spirit": 1}},
        "Poison": _ALWAYS
        | {
            "when": "hit",
            "resist": {"check": "strength"},
            "effects": [{"harm": 1}, {"condition": "slowed", "rounds": 2}],
        },
        "Aura": _ALWAYS
        | {"when": "turn-start", "targets": {"who": "enemy", "burst": 2}, "effects": [{"harm": 1}]},
        "Riposte": _ALWAYS | {"when": "block", "cost": {"stamina": 1}, "effects": [{"attack": True}]},
        "Sweep": {
            "action": "action",
            "uses": "encounter",
            "targets": {"who": "enemy", "count": 3},
            "effects": [{"attack": True}],
        },
        "Regeneration": _ALWAYS | {"when": "turn-start", "effects": [{"heal": 1}]},
        "Thick hide": _ALWAYS | {"passive": {"armor": 1, "protection": 1}},
    },
    "condition": {
        "Poison": {"when": "turn-start", "effects": [{"harm": 1}]},
        "Mending": {"when": "turn-end", "effects": [{"heal": 1}]},
        "Weakness": {"passive": {"bonus": -1, "roll": "attack"}},
    },
    "item": {
        "Potion": _HEALING,
        "Bomb": {
            "action": "action",
            "targets": {"who": "any", "range": 10, "burst": 3},
            "resist": {"check": "agility"},
            "effects": [{"harm": "1d4"}],
        },
        "Armor": {"passive": {"armor": 1, "protection": 1}},
    },
}
