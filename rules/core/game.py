"""A table in motion: the step loop, and the few services that every rule needs."""

from typing import Literal

from rules.core.events import Event, Said, line
from rules.core.fighter import Fighter
from rules.core.ground import Ground
from rules.core.module import RuleSet
from rules.core.refusal import Refusal
from rules.core.scene import CLOSE
from rules.core.steps import Choice, Roll, Step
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
        self.house = table.rules.house
        self.ground = ground
        self.patient = patient
        self.quiet = quiet
        self.forced = False  # While an action starts: its turn, count and range are waived (T11).
        self.events: list[Event] = []
        self._next: list[Step] = []

    def __getitem__(self, fighter: str) -> Fighter:
        try:
            return self.table.fighters[fighter]
        except KeyError:
            raise Refusal("That fighter is not at this table.") from None

    def say(
        self, rule: str, *said: Said, kind: Literal["", "turn", "round", "ruling"] = "", owner: str = ""
    ) -> None:
        if not self.quiet:
            self.events.append(Event(rule, line(said), kind, owner))

    def then(self, *steps: Step) -> None:
        """Queue steps. They run in the order given, ahead of anything that was already waiting."""
        self._next.extend(steps)

    def distance(self, one: Fighter, other: Fighter) -> float:
        return self.ground.distance(one.place, other.place)

    def close(self, one: Fighter, other: Fighter) -> bool:
        return self.distance(one, other) <= CLOSE

    def acting(self, fighter: Fighter) -> bool:
        return self.table.turn == fighter.id

    def others(self, fighter: Fighter) -> list[Fighter]:
        """Everyone else whom this fighter knows to be here: opponents first, the active first."""
        engaged = self.table.engaged(fighter.id)
        met = self.table.phase != "outside"  # Outside an encounter the two sides are not in one place.
        known = [
            other
            for other in self.table.fighters.values()
            if other is not fighter
            and (met or other.side == fighter.side)
            and (other.secrecy != "hidden" or fighter.side == "foes" or other.id in engaged)
        ]
        known.sort(key=lambda other: (other.side == fighter.side, other.state != "active"))
        return known

    def run(self) -> None:
        """Run steps until someone must be asked, or none is left."""
        stack = self.table.stack
        while True:
            if self._next:
                stack.extend(reversed(self._next))
                self._next.clear()
            if not stack:
                return
            step = stack.pop()
            if reason := step.lapsed(self):
                self.say(step.rule, reason)
            elif not self._advance(step):
                stack.append(step)
                return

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
