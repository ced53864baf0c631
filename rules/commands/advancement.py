"""T13: a player's changes wait as a request, until the Guide approves or declines it."""

from collections.abc import Iterator
from typing import Any, Final

from msgspec.structs import replace

from rules.commands.base import Command
from rules.commands.belongings import SetCounter, SetSkill
from rules.commands.sheet import Acquire, EditSheet, Learn, edited
from rules.core.advancement import cost_of, obstacle, stamp_of, told, value_of
from rules.core.catalog import Armament, Technique
from rules.core.events import title
from rules.core.fighter import Build, Fighter
from rules.core.game import Game
from rules.core.limits import MAX_ARMAMENTS, MAX_COUNTER, MAX_RANK, MAX_SKILL
from rules.core.prices import MAX_CHANGES, Change, Prices
from rules.core.refusal import Refusal, refuse, within

Edit = EditSheet | SetSkill | SetCounter | Learn | Acquire
_MOST: Final = {"skill": MAX_SKILL, "counter": MAX_COUNTER, "technique": MAX_RANK, "armament": MAX_ARMAMENTS}


def change_fault(change: Change) -> str:
    """What is wrong with a change on any sheet."""
    for value in (change.was, change.to):
        if change.kind == "build":
            try:
                edited(Build(), {change.key: value})
            except Refusal as refusal:
                return str(refusal)
        elif type(value) is not int or not 0 <= value <= _MOST[change.kind]:
            return f"{change.name} must be from 0 to {_MOST[change.kind]}."
    return ""


class Request(Command, frozen=True, tag="request"):
    """Add an edit to a hero's request. What is no part of the build, such as a new name, is done at once."""

    fighter: str
    edit: Edit

    def run(self, game: Game) -> None:
        fighter = game[self.fighter]
        asked = {(change.kind, change.key): change for change in fighter.request}
        for change in self._changes(game, fighter):
            refuse(change_fault(change))
            asked[change.kind, change.key] = change
        request = [change for change in asked.values() if change.to != change.was]
        within("The number of changes in a request", len(request), 0, MAX_CHANGES)
        if new := [change for change in request if change not in fighter.request]:
            game.say("T13", fighter, f" asks the Guide for: {', '.join(map(told, new))}.", owner=fighter.id)
        elif request != fighter.request:
            game.say(
                "T13", fighter, f" withdraws {'part of ' if request else ''}a request.", owner=fighter.id
            )
        fighter.request = request
        if isinstance(self.edit, EditSheet):
            replace(self.edit, build={}).run(game)
        elif isinstance(self.edit, SetCounter):
            replace(self.edit, maximum=None).run(game)

    def _changes(self, game: Game, fighter: Fighter) -> Iterator[Change]:
        rules = game.table.rules

        def change(kind: Any, key: str, name: str, to: Any) -> Change:
            was = value_of(fighter, rules, kind, key)
            if was is None and kind != "build":
                raise Refusal(f"This campaign has no {kind} “{key[:40]}”.")
            return Change(kind, key, name, was, to)

        match self.edit:
            case EditSheet(build=fields):
                edited(fighter.build, fields)
                yield from (change("build", name, title(name), to) for name, to in fields.items())
            case SetSkill(skill=slug, score=score):
                yield change("skill", slug, rules.name_of(slug), score)
            case SetCounter(counter=slug, maximum=maximum):
                yield change("counter", slug, rules.name_of(slug), maximum)
            case Learn(technique=technique, rank=rank):
                yield change("technique", technique.slug, technique.name, rank)
            case Acquire(armament=armament):
                so_far: Any = {c.key: c.to for c in fighter.request if c.kind == "armament"}
                yield change("armament", armament.slug, armament.name, so_far.get(armament.slug, 0) + 1)


class Decision(Command, frozen=True):
    """An end to a request. `stamp` is that of the request as its giver saw it."""

    fighter: str
    stamp: str
    prices: Prices = Prices()

    def take(self, game: Game) -> Fighter:
        fighter = game[self.fighter]
        if not fighter.request:
            raise Refusal(f"{fighter.name} has no request now. It was withdrawn, or has been answered.")
        if stamp_of(fighter, self.prices) != self.stamp:
            raise Refusal(f"{fighter.name}’s request, or its price, has changed meanwhile. Look again.")
        return fighter


class Withdraw(Decision, frozen=True, tag="withdraw-request"):
    guide_only = False

    def run(self, game: Game) -> None:
        fighter = self.take(game)
        fighter.request = []
        game.say("T13", fighter, " withdraws a request.", owner=fighter.id)


class Decline(Decision, frozen=True, tag="decline-request"):
    def run(self, game: Game) -> None:
        fighter = self.take(game)
        text = f"’s request is declined: {', '.join(map(told, fighter.request))}."
        game.say("T13", fighter, text, kind="ruling", owner=fighter.id)
        fighter.request = []


class Approve(Decision, frozen=True, tag="approve-request"):
    """It is given the catalog entries that the request names."""

    techniques: dict[str, Technique] = {}
    armaments: dict[str, Armament] = {}

    def run(self, game: Game) -> None:
        fighter = self.take(game)
        refuse(obstacle(fighter, game.table.rules, self.prices))
        cost, changes = cost_of(fighter, self.prices), fighter.request
        fighter.experience_spent += cost
        fighter.request = []
        game.say(
            "T13", fighter, f"’s request is approved, for {cost} experience.", kind="ruling", owner=fighter.id
        )
        EditSheet(fighter.id, {c.key: c.to for c in changes if c.kind == "build"}).run(game)
        for change in sorted(changes, key=lambda change: bool(change.to)):  # Forgetting makes room.
            for edit in self._edits(fighter, change):
                edit.run(game)

    def _edits(self, fighter: Fighter, change: Change) -> list[Edit]:
        key, to = change.key, change.to
        if change.kind == "build" or not isinstance(to, int):
            return []
        if change.kind == "skill":
            return [SetSkill(fighter.id, key, to)]
        if change.kind == "counter":
            return [SetCounter(fighter.id, key, maximum=to)]
        if change.kind == "armament" and key in self.armaments:
            return [Acquire(fighter.id, self.armaments[key])] * to
        techniques = self.techniques | {slug: known.technique for slug, known in fighter.techniques.items()}
        if change.kind == "technique" and key in techniques:
            return [Learn(fighter.id, techniques[key], to)]
        raise Refusal(f"This request is out of date. The catalog no longer offers {change.name}.")
