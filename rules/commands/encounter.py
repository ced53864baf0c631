"""Beginning and ending a fight, who is in it, and resting afterwards."""

from typing import Literal

from msgspec.structs import replace

from rules.commands.base import Command, several
from rules.core import marks, recovery
from rules.core.fighter import Fighter, Passing
from rules.core.game import Game
from rules.core.groups import form_group, members, rearranged
from rules.core.holds import end_holds, set_state
from rules.core.limits import MAX_FIGHTERS
from rules.core.refusal import Refusal
from rules.core.table import Departed
from rules.core.turns import NextTurn, note_turns, roll_order
from rules.items.loot import gather_arms, leave_behind


def _in_peril(fighter: Fighter) -> bool:
    return fighter.state in ("dying", "detached")


def _spare(game: Game, fighter: Fighter) -> None:
    game.say("T9", "The Guide spares ", fighter, ".", kind="ruling")
    set_state(game, fighter, "stable", "T9")


class Join(Command, frozen=True, tag="join"):
    """Add fighters. Newcomers to a running fight roll for their place in the order."""

    fighters: tuple[Fighter, ...]
    grouped: bool = False  # They are one group (F1).

    def run(self, game: Game) -> None:
        table = game.table
        if len(table.fighters) + len(self.fighters) > MAX_FIGHTERS:
            raise Refusal(f"An encounter holds at most {MAX_FIGHTERS} fighters.")
        for newcomer in self.fighters:
            if newcomer.id in table.fighters:
                raise Refusal("That fighter is already here.")
            fighter = table.fighters[newcomer.id] = newcomer.with_pairs(game.house.pairs).copy()
            unseen = table.scene.fog and fighter.side == "foes"  # Until they have a place.
            fighter.passing = Passing(x=newcomer.passing.x, y=newcomer.passing.y, unseen=unseen)
            fighter.passing.ally = newcomer.passing.ally
            table.departed = tuple(other for other in table.departed if other.fighter != fighter.id)
            # A condition timed by the turns of another fight has no clock here.
            fighter.conditions = [c for c in fighter.conditions if c.fighter in ("", *table.fighters)]
            if table.phase != "outside":
                game.say("T2", fighter, " joins the encounter.")
            if table.phase == "prepared" or table.exploring:
                table.order.append(fighter.id)
        joined = [game[newcomer.id] for newcomer in self.fighters]
        if self.grouped and len(joined) > 1:
            form_group(table, joined)
        if table.fighting and not table.exploring:
            roll_order(game, joined)
        game.ground.arrange(table, [newcomer.id for newcomer in self.fighters])


class Leave(Command, frozen=True, tag="leave"):
    """Whoever leaves a fight catches breath, as they would at its end (F3)."""

    fighters: tuple[str, ...]

    def run(self, game: Game) -> None:
        for fighter in several(game, self.fighters):
            if game.table.fighting and _in_peril(fighter):
                _spare(game, fighter)
            if game.table.phase != "outside":
                game.say("T2", fighter, " leaves the encounter.")
            depart(game, fighter.id)


def depart(game: Game, gone: str, *, fled: bool = False) -> None:
    """Take a fighter off the table, and leave it sound."""
    table = game.table
    if table.fighting and (fled or not game[gone].active):
        table.departed += (Departed(gone, game[gone].side, table.round, fled, game[gone].passing.unseen),)
    # If their group's roll was theirs to make, it goes with them.
    rolling = gone not in table.order and any(
        gone in step.involves() for step in table.stack if step.rule == "T2"
    )
    mates = [mate for mate in members(table, game[gone]) if mate.id != gone] if rolling else []
    leave_behind(game, game[gone])
    end_holds(game, "T6", holder=gone)
    end_holds(game, "T6", held=gone)
    table.engagements = [pair for pair in table.engagements if gone not in pair]
    if table.had:
        table.had = tuple(key for key in table.had if key != gone)
    before = after = ""
    if gone in table.order:
        index = table.order.index(gone)
        table.order.remove(gone)
        before = table.order[index - 1] if index else ""
        after = table.order[index % len(table.order)] if table.order else ""
    table.stack[:] = [
        NextTurn(before) if isinstance(step, NextTurn) and step.after == gone else step
        for step in table.stack
        if gone not in step.involves()
    ]
    acting = table.turn == gone
    if acting:
        table.turn = ""
        table.stack.insert(0, NextTurn(before))
    if table.fighting:
        recovery.catch_breath(game, game[gone])
    game.gone[gone] = table.fighters.pop(gone)
    roll_order(game, mates)
    for fighter in table.fighters.values():
        # What was timed by their turn now ends when the next in the order starts. If that is at once,
        # it does not count for what was to last until their own next start.
        fighter.conditions = [
            replace(c, until="start", fighter=after, count=c.count + (acting and c.until == "start"))
            if c.fighter == gone
            else c
            for c in fighter.conditions
            if after or c.fighter != gone
        ]


class Begin(Command, frozen=True, tag="begin"):
    roll: bool = True  # Otherwise the order stays as the Guide set it.

    def run(self, game: Game) -> None:
        table = game.table
        if table.phase != "prepared" and not table.exploring:
            raise Refusal("This encounter has already begun.")
        if not table.fighters:
            raise Refusal("Add a fighter first.")
        game.say("T2", "The encounter begins.", kind="round" if table.exploring else "begin")
        table.phase, table.exploring, table.playing = "running", False, ""
        game.ground.arrange(table)
        if self.roll:
            table.order = []
            roll_order(game, list(table.fighters.values()))
        game.then(NextTurn())


class Explore(Command, frozen=True, tag="explore"):
    """Open the map to the players, who move and work doors freely until the Guide begins the fight."""

    def run(self, game: Game) -> None:
        table = game.table
        if table.phase != "prepared":
            raise Refusal("This encounter has already begun.")
        if table.scene.mode != "tactical":
            raise Refusal("Exploring needs a Tactical map.")
        if all(fighter.side != "heroes" for fighter in table.fighters.values()):
            raise Refusal("Add a hero first.")
        table.phase, table.exploring = "running", True
        game.say("M4", "The heroes explore.", kind="begin")
        game.ground.arrange(table)


class Reorder(Command, frozen=True, tag="reorder"):
    order: tuple[str, ...]

    def run(self, game: Game) -> None:
        if sorted(self.order) != sorted(game.table.order):
            raise Refusal("The fighters have changed since that order was made. Try again.")
        note_turns(game.table)
        game.table.order = rearranged(game.table, list(self.order))
        game.say("T2", "The Guide changes the order.", kind="ruling")


class EndEncounter(Command, frozen=True, tag="end-encounter"):
    override: bool = False

    def run(self, game: Game) -> None:
        table = game.table
        if not table.fighting:
            raise Refusal("No fight is under way.")
        for fighter in filter(_in_peril, table.fighters.values()):
            if not self.override:
                raise Refusal("Someone is dying or detached. Play on, or override it to make them stable.")
            _spare(game, fighter)
        table.phase, table.turn, table.had, table.exploring = "ended", "", None, False
        table.holds, table.engagements = [], []
        table.stack.clear()
        game.say("T9", "The encounter ends, and everyone catches their breath.", kind="round")
        for fighter in table.fighters.values():
            recovery.come_back(fighter)
        gather_arms(game, table.fighters.values())
        for fighter in table.fighters.values():
            beaten = fighter.side == "foes" and fighter.state == "subdued"
            recovery.catch_breath(game, fighter)
            if beaten:
                fighter.mark(marks.BEATEN)


class Rest(Command, frozen=True, tag="rest"):
    fighters: tuple[str, ...]
    length: Literal["rest", "downtime"] = "rest"

    def needs_guide(self) -> bool:
        return self.length == "downtime" or len(self.fighters) != 1

    def speaks_for(self) -> str:
        return self.fighters[0] if self.fighters else ""

    def run(self, game: Game) -> None:
        if game.table.fighting:
            raise Refusal("Nobody can rest during an encounter.")
        for fighter in several(game, self.fighters):
            if any(fighter.id in step.involves() for step in game.table.stack):
                raise Refusal("A question must be answered before this rest.")
            if self.length == "downtime":
                recovery.downtime(game, fighter)
            elif _in_peril(fighter):
                raise Refusal("The dying and the detached cannot Rest.")
            else:
                with game.apart(fighter.id):
                    recovery.rest(game, fighter)
