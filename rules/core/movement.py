"""Voluntary movement, taken leg by leg so that it can be interrupted (T3, X12, X14)."""

from collections.abc import Iterable

from rules.core import marks
from rules.core.actions import NO_WORDS, SMALL, Action, actions_left
from rules.core.conditions import relieve
from rules.core.fighter import Fighter
from rules.core.forms import Field, Need, Option, Route, Words
from rules.core.game import Game
from rules.core.ground import Leg
from rules.core.holds import place
from rules.core.looks import Look
from rules.core.module import Price
from rules.core.passives import with_passives
from rules.core.refusal import Refusal
from rules.core.scene import FARTHEST, Place
from rules.core.steps import Step


def base_movement(game: Game, fighter: Fighter) -> float:
    halved = fighter.has("slowed") or fighter.has("encumbered") or fighter.marked(marks.COVERED)
    return with_passives(game.table.rules, fighter, "movement") / (2 if halved else 1)


def move_left(game: Game, fighter: Fighter) -> float:
    if not game.acting(fighter):
        return 0
    if game.combat.move_price():
        return base_movement(game, fighter) if actions_left(game, fighter) else 0
    return max(
        0,
        round(base_movement(game, fighter) + fighter.marked(marks.SPRINTED) - fighter.marked(marks.MOVED), 2),
    )


def bars_move(game: Game, fighter: Fighter) -> str:
    if not fighter.active:
        return f"You are {fighter.state}."
    if fighter.has("prone"):
        return "You are Prone: stand first."
    for module in game.heeding["bars_move"]:
        if reason := module.bars_move(game, fighter):
            return reason
    return ""


def threats(game: Game, mover: Fighter) -> list[str]:
    """The Engaged foes who would get an opportunity attack if left behind, in turn order."""
    table = game.table
    if mover.marked(marks.DISENGAGED) or not any(module.provokes for module in game.modules):
        return []
    near = set(table.engaged(mover.id)).difference(table.holding(mover.id))
    return [foe for foe in table.order if foe in near and game[foe].side != mover.side]


def provoked(game: Game, mover: Fighter, to: Place) -> list[str]:
    ground = game.ground
    return [
        foe
        for foe in threats(game, mover)
        if not ground.touches(ground.body(game[foe]), ground.body(mover, to))
    ]


def route_field(game: Game, fighter: Fighter, allowance: float, needs: tuple[Need, ...] = ()) -> Field:
    """Its options are the fighters to head for."""
    options = tuple(
        Option(f"toward {other.id}", "", needs=needs, fighter=other.id)
        for other in game.others(fighter)
        if not game.close(fighter, other)
    )
    return Field("route", "Move", options, "route", metres=allowance, needs=needs)


def retreat(game: Game, fighter: Fighter, field: Field, known: Iterable[Fighter]) -> Option | None:
    """On the line, a route can also lead straight away from the nearest of the `known` opponents."""
    if field.kind != "route" or game.table.scene.mode != "story" or not 0 < field.metres < FARTHEST:
        return None
    gaps = [f.place[0] - fighter.place[0] for f in known if f.side != fighter.side and f.active]
    if not gaps:
        return None
    by = field.metres if (min(gaps, key=abs) or sum(gaps)) < 0 else -field.metres
    try:
        game.ground.route(game.table, fighter, Route(by=by), field.metres)
    except Refusal:
        return None
    return Option(f"by {by:g}", "Back away", needs=field.needs, note=f"{field.metres:g} m")


def plan(game: Game, fighter: Fighter, route: Route, allowance: float) -> tuple[Leg, ...]:
    if route.toward and all(other.id != route.toward for other in game.others(fighter)):
        raise Refusal("That fighter is not at this table.")
    return tuple(game.ground.route(game.table, fighter, route, allowance))


class Walk(Step, frozen=True, tag="walk"):
    fighter: str
    start: Place
    legs: tuple[Leg, ...]
    extra: bool = False  # It does not come out of the turn's movement.
    answered: bool = False  # Those whom the first leg provokes have had their chance.

    rule = "T3"

    def lapsed(self, game: Game) -> str:
        mover = game[self.fighter]
        return "The move ends there." if bars_move(game, mover) or mover.place != self.start else ""

    def run(self, game: Game) -> None:
        mover = game[self.fighter]
        legs = game.ground.walkable(game.table, mover, self.legs)
        for index, leg in enumerate(legs):
            foes = [] if self.answered and not index else provoked(game, mover, leg.to)
            exposed = game.modules if foes else ()
            if pauses := [step for module in exposed for step in module.on_step_away(game, mover, foes)]:
                self._report(game, mover)
                game.then(*pauses, Walk(mover.id, mover.place, self.legs[index:], self.extra, answered=True))
                return
            self._step(game, mover, leg)
        self._report(game, mover)
        if legs != self.legs:
            game.say("T4", "Something is in the way, and ", mover, " stops short.", kind="discovery")

    def _step(self, game: Game, mover: Fighter, leg: Leg) -> None:
        place(game, [(mover, leg.to), *game.ground.carried(game.table, mover, leg.to)])
        mover.mark(marks.WALKED)
        if not self.extra:
            mover.mark(marks.MOVED, leg.cost)

    def _report(self, game: Game, mover: Fighter) -> None:
        if mover.place != self.start:
            game.say("T3", mover, f" {game.ground.tell_move(self.start, mover.place)}.")


class Move(Action):
    word, label, rule, group = "move", "Move", "T3", "move"
    look = Look("Head for someone, or go a distance.", icon="footprints", key="m", urgency=10, obvious=True)
    explores = True

    def price(self, game: Game, fighter: Fighter, words: Words = NO_WORDS) -> Price | None:
        return game.combat.move_price()

    def allowance(self, game: Game, fighter: Fighter) -> float:
        if game.forced or game.table.exploring:
            return FARTHEST
        return base_movement(game, fighter) if game.combat.move_price() else move_left(game, fighter)

    def bar(self, game: Game, fighter: Fighter) -> str:
        return bars_move(game, fighter) or (
            "" if self.allowance(game, fighter) else "You have no movement left."
        )

    def fields(self, game: Game, fighter: Fighter) -> list[Field]:
        return [route_field(game, fighter, self.allowance(game, fighter))]

    def perform(self, game: Game, fighter: Fighter, words: Words) -> None:
        legs = plan(game, fighter, words.route, self.allowance(game, fighter))
        if not legs:
            raise Refusal("That leaves you where you stand. Say where to go.")
        game.then(Walk(fighter.id, fighter.place, legs))


class Stand(Action):
    word, label, rule, group = "stand", "Stand up", "T8", "move"
    look = Look("Stop being Prone.", icon="person-standing", urgency=70)
    timing = "turn or outside"
    base_price = SMALL

    def concerns(self, game: Game, fighter: Fighter) -> bool:
        return fighter.has("prone")

    def bar(self, game: Game, fighter: Fighter) -> str:
        return "" if fighter.has("prone") else "You are not Prone."

    def perform(self, game: Game, fighter: Fighter, words: Words) -> None:
        relieve(fighter, "prone")
        game.say("T8", fighter, " stands up.")
