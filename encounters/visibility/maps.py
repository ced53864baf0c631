"""Moving and aiming on a map, as one seat may know them. A hidden foe provokes nothing that is shown."""

from typing import NamedTuple

from encounters.visibility.forms import SeenOffer
from encounters.visibility.guide import unfiltered
from encounters.visibility.table import SeenFighter
from encounters.visibility.view import TableView
from rules.core import forms
from rules.core.actions import Action
from rules.core.doors import WorkDoor, door_word
from rules.core.movement import Move, plan, provoked, threats
from rules.core.scene import Cell, Segment
from rules.core.strands import open_steps
from rules.engine import game_of
from rules.maps.bearing import Bearing, bearing
from rules.maps.mapped import Mapped
from rules.maps.moves import Chance, chance_to_move, provoked_along


class SeenRoute(NamedTuple):
    word: str
    cells: list[Cell]  # From where the mover stands.
    cost: float
    provokes: list[tuple[str, int]]  # Each foe's name, and the leg that their attack would come before.


class Aim(NamedTuple):
    fighter: SeenFighter
    bearing: Bearing | None
    offers: list[SeenOffer]
    main: frozenset[str] = frozenset()  # The words of the offers that should stand out.


class DoorDeed(NamedTuple):
    """What the actor would send to open or close one door, or why they cannot."""

    barred: str = ""
    action: str = ""
    word: str = ""


def fogged_foes(view: TableView) -> int:
    """For the Guide: how many the players would see now, but for the fog."""
    table = unfiltered(view).table
    fighters = table.fighters.values() if table.fighting else ()
    return sum(each.passing.unseen and each.secrecy != "hidden" for each in fighters)


class MapView:
    """`fighter` is whose sheet it is. Without one, a Guide moves whoever the table is waiting for."""

    def __init__(self, view: TableView, ground: Mapped, fighter: str, *, editing: bool = False) -> None:
        self._view, self._game, self.ground = view, game_of(view._loaded.table), ground
        # It plans by what the mover knows, and refuses alike whatever they do not.
        self._real = self._game.ground if isinstance(self._game.ground, Mapped) else ground
        self.actor = "" if editing else self._actor(fighter)
        self._playing = bool(self.actor) and view.seen.status == "running"
        self.chance = chance_to_move(self._game, self._game[self.actor]) if self._playing else None

    def _actor(self, fighter: str) -> str:
        """Whom a tap on the map is for, if the viewer plays them."""
        game, seen, viewer = self._game, self._view.seen, self._view.viewer
        if not fighter and viewer.guide:
            asked = (step.fighter for step in open_steps(game.table.stack) if step.fighter in seen.fighters)
            fighter = next((key for key in asked if chance_to_move(game, game[key])), seen.turn)
        return fighter if fighter in seen.fighters and viewer.controls(fighter) else ""

    def reach(self) -> tuple[list[Cell], list[Cell]]:
        """The cells that the actor can move to freely, and those that would provoke."""
        game, ground = self._game, self.ground
        if not self.chance or game.table.exploring:  # Then all that is known is in reach.
            return [], []
        mover, sees = game[self.actor], self._view.sight.sees
        cells = self._real.reachable(game.table, mover, self.chance.metres)
        if not any(map(sees, threats(game, mover))):
            return list(cells), []
        safe = {cell: not any(map(sees, provoked(game, mover, ground.centre(cell)))) for cell in cells}
        return [cell for cell in cells if safe[cell]], [cell for cell in cells if not safe[cell]]

    def route_to(self, cell: Cell, chance: Chance) -> SeenRoute:
        return self._route("to {:g},{:g}".format(*self.ground.centre(cell)), chance)

    def route_toward(self, target: SeenFighter, chance: Chance) -> SeenRoute | None:
        """There is none to someone who is Close already."""
        close = self._game.close(self._game[self.actor], self._game[target.id])
        return None if close else self._route(f"toward {target.id}", chance)

    def _route(self, word: str, chance: Chance) -> SeenRoute:
        game, ground, sight = self._game, self.ground, self._view.sight
        mover = game[self.actor]
        legs = plan(game, mover, forms.Route.parse([word]), chance.metres)
        attacks = provoked_along(game, mover, legs).items()
        return SeenRoute(
            word,
            cells=[ground.cell(mover.place), *(ground.cell(leg.to) for leg in legs)],
            cost=min(chance.metres, sum(leg.cost for leg in legs)),
            provokes=[(sight.name(foe), leg) for foe, leg in attacks if sight.sees(foe)],
        )

    def bars_move(self) -> str:
        return next((offer.barred for offer in self._offers() if offer.word == Move.word), "")

    def door_deed(self, line: Segment) -> DoorDeed:
        if not self._playing:
            return DoorDeed()
        game, word = self._game, door_word(line)
        beside = game.ground.doors_beside(game.table, game[self.actor])
        offer = next((offer for offer in self._offers() if offer.word == WorkDoor.word), None)
        if not offer or all(door_word(door.line) != word for door, _ in beside):
            return DoorDeed("Stand beside it to open or close it.")
        reasons = (one.barred for field in offer.form.fields for one in field.options if one.word == word)
        barred = next(reasons, "") or offer.barred
        return DoorDeed(barred) if barred else DoorDeed(action=offer.word, word=word)

    def aims(self, targets: list[SeenFighter]) -> list[Aim]:
        offers = self._offers() if targets else []
        return [self._aim(offers, target) for target in targets]

    def _aim(self, offers: list[SeenOffer], target: SeenFighter) -> Aim:
        if self.actor in ("", target.id):
            return Aim(target, None, [])
        game, word = self._game, f"target {target.id}"
        usable = [o for o in offers if any(one.word == word for field in o.form.fields for one in field.open)]
        usable = [offer for offer in usable if not offer.look.unlisted]
        prominence = {o.word: game.rule_set.actions.get(o.word, Action).prominence for o in usable}
        usable.sort(key=lambda offer: prominence[offer.word] == "seldom")
        main = frozenset(word for word, rank in prominence.items() if rank == "main")
        return Aim(target, bearing(game, game[self.actor], game[target.id], self.ground), usable, main)

    def _offers(self) -> list[SeenOffer]:
        return self._view.offers(self.actor) if self._playing else []
