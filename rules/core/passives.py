"""What known abilities, catalog conditions and worn items add while they last (A6)."""

from collections.abc import Sequence
from typing import Literal

from rules.core.ability import ConditionEntry, Passive
from rules.core.fighter import Fighter, Modifier
from rules.core.house import Rules


def borne(rules: Rules, fighter: Fighter) -> list[ConditionEntry]:
    """The catalog conditions on a fighter, each once, oldest first."""
    slugs = dict.fromkeys(condition.entry for condition in fighter.conditions if condition.entry)
    return [entry for slug in slugs if (entry := rules.condition(slug))]


def passives(rules: Rules, fighter: Fighter) -> list[tuple[str, Passive]]:
    """Each with the name of its entry."""
    found = []
    for known in fighter.techniques.values():
        if (ability := known.technique.ability) and ability.passive:
            found.append((known.technique.name, ability.passive))
    for entry in borne(rules, fighter) if fighter.conditions and rules.conditions else ():
        if entry.ability.passive:
            found.append((entry.name, entry.ability.passive))
    for owned in fighter.items.values():
        if owned.worn and owned.item.ability.passive:
            found.append((owned.item.name, owned.item.ability.passive))
    return found


def with_passives(rules: Rules, fighter: Fighter, name: Literal["armor", "protection", "movement"]) -> int:
    """The sheet's number, with all that passives add."""
    total = fighter.build.score("base_movement" if name == "movement" else name)
    for _, passive in passives(rules, fighter):
        total += getattr(passive, name)
    return max(0, total)


def passive_modifiers(rules: Rules, fighter: Fighter, kinds: Sequence[str]) -> list[Modifier]:
    if not (found := passives(rules, fighter)):
        return []
    return [
        Modifier(name, passive.bonus, passive.edge, roll=passive.roll, owner=fighter.id)
        for name, passive in found
        if passive.roll in kinds and (passive.bonus or passive.edge)
    ]


def immune(rules: Rules, fighter: Fighter, slug: str) -> bool:
    return any(slug in passive.immune for _, passive in passives(rules, fighter))
