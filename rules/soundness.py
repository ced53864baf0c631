"""Whether a table makes sense. Play keeps it so; an import or an undo has to be checked."""

from collections.abc import Iterator

from rules.core.catalog import ATTRIBUTES
from rules.core.fighter import Fighter, Pairs
from rules.core.limits import MAX_COIN, MAX_COUNTER, MAX_FIGHTERS, MAX_QUANTITY, MAX_SKILL, build_faults
from rules.core.scene import FARTHEST, scene_faults
from rules.core.table import Table


def faults(table: Table) -> Iterator[str]:
    here = table.fighters.keys()
    named = {*table.order, *(key for pair in table.engagements for key in pair)}
    named |= {key for hold in table.holds for key in (hold.holder, hold.held)}
    named |= {key for step in table.stack for key in step.involves()}
    if named - here or table.turn not in ("", *table.order):
        yield "It names a fighter who is not at the table."
    if len(set(table.order)) != len(table.order):
        yield "A fighter is in the order twice."
    if table.phase != "outside" and len(here) > MAX_FIGHTERS:
        yield f"It has more than {MAX_FIGHTERS} fighters."
    yield from scene_faults(table.scene)
    for fighter in table.fighters.values():
        yield from fighter_faults(fighter)
        places = (fighter.place, *fighter.passing.dropped.values())
        if not all(abs(metres) <= FARTHEST for place in places for metres in place):
            yield "Something lies beyond the edge of the scene."
        if fighter.passing.restrained and not table.holders(fighter.id):
            yield "A fighter is Restrained by nobody."
        if not fighter.active and table.partners(fighter.id):
            yield "A fighter who is out of the fight is in a hold."


def fighter_faults(fighter: Fighter) -> Iterator[str]:
    yield from build_faults(fighter.build).values()
    fitted = fighter.copy()
    fitted.fit()
    spent = fighter.spent
    losses = [getattr(spent, name) for name in spent.__struct_fields__ if name != "guard"]
    losses += [known.spent for known in fighter.techniques.values()]
    losses += [number for c in fighter.armaments.values() for number in (c.ammo, c.load_left)]
    if fitted != fighter or min(losses) < 0:
        yield "A pool is outside its range."
    counted = (number or 0 for gauge in fighter.counters.values() for number in (gauge.spent, gauge.maximum))
    if not (
        0 <= fighter.coin <= MAX_COIN
        and all(0 < owned.quantity <= MAX_QUANTITY for owned in fighter.items.values())
        and all(0 <= score <= MAX_SKILL for score in fighter.skills.values())
        and all(0 <= number <= MAX_COUNTER for number in counted)
    ):
        yield "Coin, a quantity, a skill or a counter is outside its range."
    if fighter.free_hands < 0:
        yield "A fighter wields more than two hands can hold."


def widest_pairs(fighter: Fighter) -> Pairs:
    """The pairs that make the largest pools, for checking a fighter whose own campaign's are not known."""
    best = max(ATTRIBUTES, key=fighter.build.score)
    return Pairs(**dict.fromkeys(Pairs.__struct_fields__, (best, best)))
