"""A table in motion: the step loop, and the few services that every rule needs."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from msgspec.structs import replace

from rules.core.events import GUIDE, Event, Kind, Said, Secret, line
from rules.core.fighter import Fighter
from rules.core.forms import Words
from rules.core.ground import Ground
from rules.core.module import RuleSet
from rules.core.refusal import Refusal
from rules.core.scene import Place
from rules.core.steps import Step
from rules.core.strands import beneath
from rules.core.table import Table


class Game:
    """A table with its rules, which change it in place. `rules.engine.apply` hands it a copy.

    A `patient` game puts every question, ignores standing orders and passes no turn by itself.
    A `quiet` one keeps no log.
    """

    def __init__(
        self, table: Table, rule_set: RuleSet, ground: Ground, *, patient: bool = False, quiet: bool = False
    ) -> None:
        self.table = table
        self.rule_set = rule_set
        self.combat = rule_set.combat
        self.modules = rule_set.modules
        self.heeding = rule_set.heeding
        self.house = table.rules.house
        self.ground = ground
        self.patient = patient
        self.quiet = quiet
        self.forced = False  # While an action starts: its turn, count and range are waived (T11).
        self.events: list[Event] = []
        self.discovered = False  # The heroes have seen new ground, or a foe has come into sight.
        self.gone: dict[str, Fighter] = {}  # Those who have left the table, as they left it.
        # These two last only until the table next changes, and spare the next command some work.
        self.vetted: tuple[object, Words] | None = None  # An `Act` of the autopilot's, and its words as read.
        self.posed: tuple[Step, Any] | None = None  # The question that play stopped at, and its form or dice.
        self._next: list[Step] = []
        self._last: list[Step] = []
        self._strand = ""

    def __getitem__(self, fighter: str) -> Fighter:
        try:
            return self.table.fighters[fighter]
        except KeyError:
            raise Refusal("That fighter is not at this table.") from None

    def say(self, rule: str, *said: Said, kind: Kind = "", owner: str = "") -> None:
        if self.quiet:
            return
        event = Event(rule, line(said), kind, owner)
        if self.table.scene.fog:
            known = (self.table.fighters.get(key) or self.gone.get(key) for key in sorted(event.mentions))
            event = replace(event, unseen=tuple(one.id for one in known if one and one.passing.unseen))
        self.events.append(event)

    def look(self) -> None:
        """Bring what the heroes see up to date (M3)."""
        self.posed = None
        self.discovered |= self.ground.look(self.table)

    def name_place(self, fighter: Fighter, place: Place) -> str | Secret:
        """Where a fighter is about to be. Players are not told of a foe's place that fog hides."""
        ground = self.ground
        shown = fighter.side == "heroes" or ground.shows(self.table, ground.body(fighter, place))
        return (
            ground.describe(place)
            if shown
            else Secret(ground.describe(place), (GUIDE,), "a place out of sight")
        )

    def then(self, *steps: Step) -> None:
        """Queue steps. They run in the order given, ahead of anything that was already waiting."""
        strand = self._strand
        for step in steps:
            self._next.append(step if step.strand == strand else replace(step, strand=strand))

    @contextmanager
    def apart(self, key: str, *, aside: bool = False) -> Iterator[None]:
        """What is queued inside, and all that follows from it, does not wait for what has another key.

        What is queued afterwards, or was waiting already, goes on once every such branch is done.
        Work that is set `aside` neither waits for the action under way nor holds it up.
        """
        outer = self._strand
        self._strand = key if aside else f"{outer}/{key}"
        try:
            yield
        finally:
            self._strand = outer

    def take_up(self, step: Step) -> None:
        """Take a question off the stack to answer it. What follows from it stays in its strand."""
        stack = self.table.stack
        if stack and stack[-1] is step:
            stack.pop()
        else:
            stack[:] = [other for other in stack if other is not step]
        self._strand = step.strand

    def after(self, *steps: Step) -> None:
        """As `then`, but behind all that the present step or command queues with `then`, earlier or later."""
        for step in steps:
            self._last.append(replace(step, strand=self._strand))

    def distance(self, one: Fighter, other: Fighter) -> float:
        return self.ground.between(one, other)

    def close(self, one: Fighter, other: Fighter) -> bool:
        return self.ground.close_to(one, other)

    def reaches(self, one: Fighter, other: Fighter, metres: float) -> bool:
        return self.ground.in_reach(one, other, metres)

    def acting(self, fighter: Fighter) -> bool:
        return self.table.turn == fighter.id

    def known(self, fighter: Fighter) -> list[Fighter]:
        """Everyone else whom this fighter knows to be here, in the order in which they joined."""
        table, side = self.table, fighter.side
        met = table.phase != "outside"  # Outside an encounter the two sides are not in one place.
        return [
            other
            for other in table.fighters.values()
            if other is not fighter
            and (met or other.side == side)
            and (side == "foes" or not other.hidden or other.id in table.engaged(fighter.id))
        ]

    def others(self, fighter: Fighter) -> list[Fighter]:
        """Those who are `known`: opponents first, the active first."""
        known = self.known(fighter)
        known.sort(key=lambda other: 2 * (other.side == fighter.side) + (other.state != "active"))
        return known

    def run(self) -> None:
        """Run steps until each that is left is a question, or waits for one."""
        stack, queued = self.table.stack, self._next
        self.vetted = None
        while True:
            self.posed = None
            while self._last:
                stack.append(self._last.pop())
            while queued:
                stack.append(queued.pop())
            if not stack:
                break
            if not self._advance(len(stack) - 1) and (
                len(stack) == 1 or not any(map(self._advance, beneath(stack)))
            ):
                break
        self._strand = ""

    def _advance(self, index: int) -> bool:
        stack = self.table.stack
        step: Step = stack.pop(index)
        self._strand = step.strand
        if reason := step.lapsed(self):
            self.say(step.rule, reason)
        elif wanted := step.advance(self):
            stack.insert(index, step)
            if not step.strand:  # Play goes on around any other, so what that wants may change.
                self.posed = step, wanted
            return False
        return True
