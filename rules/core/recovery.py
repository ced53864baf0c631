"""Catching breath, a Rest and Downtime (T9)."""

from rules.core.conditions import lift
from rules.core.fighter import Fighter, Passing, Spent
from rules.core.game import Game
from rules.core.holds import set_state


def come_back(fighter: Fighter) -> None:
    """A hero is with the foes only for the fight (F2)."""
    if fighter.passing.turncoat:
        fighter.side, fighter.secrecy, fighter.passing.turncoat = "heroes", "full", False


def catch_breath(game: Game, fighter: Fighter) -> None:
    """What belongs to the fight ends for everyone. Nothing refills for the stable or the dead."""
    come_back(fighter)
    passing = fighter.passing
    fighter.passing = Passing(x=passing.x, y=passing.y, initiative=passing.initiative, unseen=passing.unseen)
    fighter.passing.group, fighter.passing.ally = passing.group, passing.ally
    fighter.conditions = [condition for condition in fighter.conditions if not condition.until]
    if fighter.state in ("stable", "dead"):
        return
    fighter.conditions = [condition for condition in fighter.conditions if condition.key != (False, "prone")]
    spent = fighter.spent
    spent.guard = spent.awareness = spent.ad_used = spent.md_used = 0
    for known in fighter.techniques.values():
        if known.technique.ability and known.technique.ability.uses == "encounter":
            known.spent = 0
    if fighter.state == "subdued":
        set_state(game, fighter, "active", "T9")


def rest(game: Game, fighter: Fighter) -> None:
    if fighter.state != "dead" and not any(module.on_rest(game, fighter) for module in game.modules):
        finish_rest(game, fighter, heals=True)


def finish_rest(game: Game, fighter: Fighter, *, heals: bool) -> None:
    game.say("T9", fighter, " rests.")
    game.combat.rest(game, fighter, heals)
    if game.combat.life(fighter)[0]:
        set_state(game, fighter, "active", "T9")
    catch_breath(game, fighter)
    fighter.spent.stamina = fighter.spent.spirit = fighter.spent.effort = 0
    _renew(game, fighter, "rest")


def downtime(game: Game, fighter: Fighter) -> None:
    if fighter.state == "dead":
        return
    game.say("T9", fighter, " takes Downtime.")
    set_state(game, fighter, "active", "T9")
    catch_breath(game, fighter)
    fighter.spent = Spent()
    _renew(game, fighter, "rest", "downtime")


def _renew(game: Game, fighter: Fighter, *refills: str) -> None:
    """Uses and counters return, and catalog conditions end unless they are lasting (A7)."""
    rules = game.table.rules
    for known in fighter.techniques.values():
        known.spent = 0
    for counter in rules.counters:
        if counter.refill in refills:
            fighter.set_counter(counter, fighter.counted(counter)[1])
    for condition in list(fighter.conditions):
        if condition.entry and not ((entry := rules.condition(condition.entry)) and entry.lasting):
            lift(game, fighter, condition, "A7")
