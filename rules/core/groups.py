"""Groups, which share one place in the order (F1)."""

from collections.abc import Iterable

from rules.core.fighter import Fighter
from rules.core.table import Table


def members(table: Table, fighter: Fighter) -> list[Fighter]:
    """Their whole group, in the order in which they joined. Someone in no group is alone in it."""
    if not (group := fighter.passing.group):
        return [fighter]
    return [other for other in table.fighters.values() if other.passing.group == group]


def form_group(table: Table, fighters: Iterable[Fighter]) -> None:
    number = 1 + max(fighter.passing.group for fighter in table.fighters.values())
    for fighter in fighters:
        fighter.passing.group = number


def rollers(table: Table, fighters: Iterable[Fighter]) -> list[Fighter]:
    """Who rolls for these: each group's first active member, and everyone who is in none."""
    firsts = (min(members(table, fighter), key=lambda one: not one.active) for fighter in fighters)
    return list({first.id: first for first in firsts}.values())


def _blocks(table: Table, order: Iterable[str]) -> dict[int | str, list[str]]:
    blocks: dict[int | str, list[str]] = {}
    for key in order:
        blocks.setdefault(table.fighters[key].passing.group or key, []).append(key)
    return blocks


def together(table: Table, order: Iterable[str]) -> list[str]:
    """The order, with each group gathered behind the first of its members."""
    return [key for block in _blocks(table, order).values() for key in block]


def rearranged(table: Table, wanted: list[str]) -> list[str]:
    """A new order in which no group is split: moving one member past an outsider moves them all."""
    if list(_blocks(table, wanted)) != list(_blocks(table, table.order)):
        return together(table, wanted)
    return together(table, reversed(wanted))[::-1]
