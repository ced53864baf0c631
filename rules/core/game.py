"""A table in motion: the step loop, and the few services that every rule needs."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

from msgspec.structs import replace

from rules.core.events import GUIDE, Event, Kind, Said, Secret, line
from rules.core.fighter import Fighter
from rules.core.ground import Ground
from rules.core.module import RuleSet
from rules.core.refusal import Refusal
from rules.core.scene import Place
from rules.core.steps import Choice, Roll, Step
from rules.core.strands import ready
from rules.core.table import Table

if TYPE_CHECKING:
    from rules.core.actions import Offer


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
        self.house = table.rules.house
        self.ground = ground
        self.patient = patient
        self.quiet = quiet
        self.forced = False  # While an action starts: its turn, count and range are waived (T11).
        self.events: list[Event] = []
        self.discovered = False  # The heroes have seen new ground, or a foe has come into sight.
        self.gone: dict[str, Fighter] = {}  # Those who have left the table, as they left it.
        # Whose offer the autopilot has just read, so that taking it does not work it out again.
        self.looked_at: tuple[str, Offer] | None = None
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
        stack[:] = [other for other in stack if other is not step]
        self._strand = step.strand

    def after(self, *steps: Step) -> None:
        """As `then`, but behind all that the present step or command queues with `then`, earlier or later."""
        self._last.extend(replace(step, strand=self._strand) for step in steps)

    def distance(self, one: Fighter, other: Fighter) -> float:
        ground = self.ground
        return ground.gap(ground.body(one), ground.body(other))

    def close(self, one: Fighter, other: Fighter) -> bool:
        ground = self.ground
        return ground.touches(ground.body(one), ground.body(other))

    def reaches(self, one: Fighter, other: Fighter, metres: float) -> bool:
        ground = self.ground
        return ground.reaches(ground.body(one), ground.body(other), metres)

    def acting(self, fighter: Fighter) -> bool:
        return self.table.turn == fighter.id

    def others(self, fighter: Fighter) -> list[Fighter]:
        """Everyone else whom this fighter knows to be here: opponents first, the active first."""
        engaged = self.table.engaged
        met = self.table.phase != "outside"  # Outside an encounter the two sides are not in one place.
        known = [
            other
            for other in self.table.fighters.values()
            if other is not fighter
            and (met or other.side == fighter.side)
            and (not other.hidden or fighter.side == "foes" or other.id in engaged(fighter.id))
        ]
        known.sort(key=lambda other: (other.side == fighter.side, other.state != "active"))
        return known

    def run(self) -> None:
        """Run steps until each that is left is a question, or waits for one."""
        self.looked_at = None
        while True:
            if self._last:
                self._next.extend(self._last)
                self._last.clear()
            if self._next:
                self.table.stack.extend(reversed(self._next))
                self._next.clear()
            if not self._run_one():
                self._strand = ""
                return

    def _run_one(self) -> bool:
        stack = self.table.stack
        for index in ready(stack):
            step = stack.pop(index)
            self._strand = step.strand
            if reason := step.lapsed(self):
                self.say(step.rule, reason)
                return True
            if self._advance(step):
                return True
            stack.insert(index, step)
        return False

    def _advance(self, step: Step) -> bool:
        if isinstance(step, Roll):
            if step.dice(self):
                return False
            step.rolled(self, ())
        elif isinstance(step, Choice):
            form = step.form(self)
            if self.patient and any(field.open for field in form.fields):
                return False
            words = step.standing(self, form) if form.real and not form.routine else []
            if words is None:
                return False
            step.chosen(self, form.read(words))
        else:
            step.run(self)
        return True
