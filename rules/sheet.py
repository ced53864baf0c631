"""What a sheet shows under a rule set. A build holds more, so that a campaign can change its rules."""

from typing import Final

from msgspec.structs import replace

from rules.control.module import Control
from rules.core.catalog import POOLS, Armament, Technique
from rules.core.fighter import ACTION_DICE, Fighter, Spent
from rules.core.limits import DEFENCES, SCORES
from rules.core.table import Rules, Table
from rules.engine import game_of
from rules.exchanges import wounds
from rules.rule_sets import rule_set

_READ_BY: Final = {
    "table": ("size", "base_movement", *SCORES),
    "strikes": ("life", "armor"),
    "braces": (
        *(f"{name}_{part}" for name in DEFENCES for part in ("bonus", "override")),
        *(f"{name}_die" for name in ACTION_DICE),
        "survives",
    ),
    "exchanges": ("ad", "md", "protection"),
    "control": ("effort",),
}


def fields_used(rules: Rules) -> frozenset[str]:
    """The fields of `Build` that these rules read."""
    modules = rule_set(rules.name, rules.control).names
    return frozenset(field for module in modules for field in _READ_BY.get(module, ()))


def has_control(rules: Rules) -> bool:
    """Whether Control is in play, which it may be whatever the switch says."""
    return Control.name in rule_set(rules.name, rules.control).names


def pools_used(rules: Rules, fighter: Fighter) -> list[str]:
    return [pool for pool in rule_set(rules.name, rules.control).pools if pool != "md" or fighter.build.md]


def idle_pools(rules: Rules) -> frozenset[str]:
    """The pools that only other rules have. Every rule set has Life of some kind."""
    return frozenset(POOLS) - {"life", *rule_set(rules.name, rules.control).pools}


def has_exchanges(rules: Rules) -> bool:
    return "exchanges" in rule_set(rules.name, rules.control).names


def idle_techniques(rules: Rules) -> frozenset[str]:
    """The slugs of the shipped techniques, if these rules have no Exchanges to use them in."""
    modules = rule_set(rules.name, rules.control)
    return frozenset() if modules.combat.uses_shipped_techniques else modules.shipped


def works(rules: Rules, technique: Technique) -> bool:
    return technique.slug not in idle_techniques(rules)


def strike_rating(rules: Rules, fighter: Fighter, armament: Armament) -> int | None:
    """X7, where there are Exchanges and the armament attacks."""
    rated = armament.length and has_exchanges(rules)
    return wounds.strike_rating(fighter, armament) if rated else None


def protection(rules: Rules, fighter: Fighter) -> int:
    """With what a full Guard adds (C2)."""
    fighter = replace(fighter, spent=Spent()).with_pairs(rules.house.pairs)
    return wounds.protection(game_of(Table(rules=rules, fighters={fighter.id: fighter})), fighter)
