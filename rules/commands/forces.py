"""Groups, allies, surrender and flight (F1 to F3)."""

from rules.commands.base import Command, several
from rules.commands.encounter import depart
from rules.core.events import GUIDE
from rules.core.fighter import Fighter, Side
from rules.core.game import Game
from rules.core.groups import form_group, members, together
from rules.core.holds import end_hold_between, set_state
from rules.core.refusal import Refusal, refuse
from rules.core.table import Table
from rules.core.turns import note_turns


def bars_regrouping(table: Table) -> str:
    if table.phase == "outside":
        return "This is for an encounter."
    return "Wait until the order is rolled." if len(table.order) < len(table.fighters) else ""


def bars_surrender(table: Table, fighter: Fighter) -> str:
    if not table.fighting:
        return "No fight is under way."
    if fighter.surrendered:
        return "They have already surrendered."
    return "" if fighter.state in ("active", "subdued") else f"They are {fighter.state}."


def bars_flight(table: Table, fighter: Fighter) -> str:
    if not table.fighting:
        return "No fight is under way."
    if not fighter.active:
        return f"They are {fighter.state}, and only the active can flee."
    return "They are held, and cannot flee." if table.holders(fighter.id) else ""


def bars_giving_up(table: Table, key: str) -> str:
    """For a player, who could otherwise slip out from under a blow."""
    if table.turn != key or table.busy:
        return "You can surrender or flee on your own turn, once nothing waits for an answer."
    return ""


def _close_ranks(table: Table) -> None:
    """Dissolve each group of one, and gather the others."""
    for fighter in table.fighters.values():
        if len(members(table, fighter)) == 1:
            fighter.passing.group = 0
    if (order := together(table, table.order)) != table.order:
        note_turns(table)
        table.order = order


class Group(Command, frozen=True, tag="group"):
    """They leave any other group, and gather at the place of the earliest of them."""

    fighters: tuple[str, ...]

    def run(self, game: Game) -> None:
        table, fighters = game.table, several(game, self.fighters)
        refuse(bars_regrouping(table))
        if len(fighters) < 2:
            raise Refusal("A group takes at least two.")
        if len({each.side for each in fighters}) > 1 or not all(each.from_bestiary for each in fighters):
            raise Refusal("A group is all foes, or all allies.")
        first = min(fighters, key=lambda each: table.order.index(each.id))
        form_group(table, fighters)
        for fighter in fighters:
            fighter.passing.initiative = first.passing.initiative
        _close_ranks(table)
        game.say("F1", first, f" leads a group of {len(fighters)}.", kind="ruling", owner=GUIDE)


class Ungroup(Command, frozen=True, tag="ungroup"):
    fighters: tuple[str, ...]

    def run(self, game: Game) -> None:
        refuse(bars_regrouping(game.table))
        grouped = [fighter for fighter in several(game, self.fighters) if fighter.passing.group]
        if not grouped:
            raise Refusal("They are in no group.")
        for fighter in grouped:
            fighter.passing.group = 0
            game.say("F1", fighter, " leaves the group.", kind="ruling", owner=GUIDE)
        _close_ranks(game.table)


class ChangeSide(Command, frozen=True, tag="change-side"):
    """A foe becomes an ally, or the reverse. A hero is with the foes only until they leave the fight."""

    fighters: tuple[str, ...]
    side: Side

    def run(self, game: Game) -> None:
        table = game.table
        refuse(bars_regrouping(table))
        turning = [fighter for fighter in several(game, self.fighters) if fighter.side != self.side]
        if not turning:
            raise Refusal(f"They are already with the {self.side}.")
        for fighter in turning:
            passing, bestiary = fighter.passing, fighter.from_bestiary
            fighter.side = self.side
            passing.ally = bestiary and self.side == "heroes"
            passing.unseen &= self.side == "foes"
            passing.turncoat = not bestiary and self.side == "foes"
            fighter.secrecy = "rough" if bestiary and self.side == "foes" else "full"
            game.say("F2", fighter, f" is now with the {self.side}.", kind="ruling")
        for fighter in turning:
            if any(other.side != self.side for other in members(table, fighter)):
                fighter.passing.group = 0
            for other in map(game.__getitem__, table.partners(fighter.id)):
                if other.side == self.side:
                    end_hold_between(game, "F2", fighter, other)
        _close_ranks(table)


class GiveUp(Command, frozen=True):
    """A way out of the fight, which a player may take for one fighter of their own."""

    fighters: tuple[str, ...]

    def needs_guide(self) -> bool:
        return len(self.fighters) != 1

    def speaks_for(self) -> str:
        return "" if self.needs_guide() else self.fighters[0]


class Surrender(GiveUp, frozen=True, tag="surrender"):
    def run(self, game: Game) -> None:
        for fighter in several(game, self.fighters):
            refuse(bars_surrender(game.table, fighter))
            fighter.surrendered = True
            game.say("F3", fighter, " surrenders.")
            set_state(game, fighter, "subdued", "F3", willing=True)


class LiftSurrender(Command, frozen=True, tag="lift-surrender"):
    fighters: tuple[str, ...]

    def run(self, game: Game) -> None:
        for fighter in several(game, self.fighters):
            if not fighter.surrendered:
                raise Refusal("They have not surrendered.")
            fighter.surrendered = False
            game.say("F3", "The Guide lifts the surrender of ", fighter, ".", kind="ruling")
            if fighter.state == "subdued":
                set_state(game, fighter, "active", "F3")


class Flee(GiveUp, frozen=True, tag="flee"):
    def run(self, game: Game) -> None:
        for fighter in several(game, self.fighters):
            refuse(bars_flight(game.table, fighter))
            game.say("F3", fighter, " flees.")
            depart(game, fighter.id, fled=True)


class Keep(Command, frozen=True, tag="keep"):
    """While the foes play on, the Guide plays these by hand."""

    fighters: tuple[str, ...]
    kept: bool = True

    def run(self, game: Game) -> None:
        if game.table.phase == "outside":
            raise Refusal("This is for an encounter.")
        for fighter in several(game, self.fighters):
            fighter.passing.kept = self.kept
            whose = "the Guide" if self.kept else "the autopilot"
            game.say("T11", fighter, f" is left to {whose}.", kind="ruling", owner=GUIDE)
