"""What makes an armament's numbers sound. The catalog and packs both check against this."""

from typing import Final

from rules.core.catalog import Armament
from rules.core.limits import MAX_AMMO

MAX_STEPS: Final = 6
MAX_STEP_COST: Final = 10
RANGES: Final = {
    "hands": (0, 2),
    "guard_bonus": (0, 20),
    "durability": (0, 99),
    "guard_damage": (0, 20),
    "damage": (0, 99),
    "cap": (0, 12),
    "range": (0, 9999),
    "shots": (0, MAX_AMMO),
}


def armament_faults(it: Armament) -> dict[str, str]:
    """Values that make no sense together, by the field to correct."""
    loads, steps = "loading" in it.traits, it.loading
    checks = (
        ("range", it.ranged and not it.range, "A ranged armament needs a range."),
        ("range", not it.ranged and it.range, "Only a ranged armament has a range. Make this 0."),
        ("cap", it.cap and not it.vital, "There is no vital to cap. Choose one, or make this 0."),
        ("hands", it.natural and it.hands, "A natural armament needs no hands. Make this 0."),
        ("durability", it.natural and it.durability is not None, "A natural armament has no DR."),
        ("traits", loads and not it.ranged, "Only a ranged armament can have Loading."),
        ("traits", steps and not loads, "Add the Loading trait, or remove the loading steps."),
        ("traits", "reach" in it.traits and not it.melee, "Only a melee armament has Reach."),
        ("loading", loads and not steps, "A loading armament needs at least one step, such as Minor 1."),
        ("loading", len(steps) > MAX_STEPS, f"Give at most {MAX_STEPS} steps."),
        (
            "loading",
            any(not 0 <= step.cost <= MAX_STEP_COST for step in steps),
            f"A step costs from 0 to {MAX_STEP_COST} AD.",
        ),
    )
    return {name: message for name, wrong, message in checks if wrong}
