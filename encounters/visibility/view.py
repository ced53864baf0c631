"""One seat's view of one table, which is all that a screen is handed."""

from collections.abc import Callable, Hashable, Iterator
from typing import TypeVar

from django.core.exceptions import PermissionDenied
from django.utils.functional import cached_property

from encounters.read import LoadedEncounter, Snapshot, full_log
from encounters.visibility.backstage import Agenda, Backstage, SeenStep, agenda_of, backstage_of, seen_step
from encounters.visibility.forms import SeenOffer, SeenQuestion, seen_offer, seen_offers, seen_questions
from encounters.visibility.kit import SeenKit, kit_of
from encounters.visibility.lines import Line, SeenEntry, newest_first, seen_lines, seen_log
from encounters.visibility.sight import Sight, Viewer
from encounters.visibility.table import SeenFighter, SeenTable, see, seen_fighter
from encounters.visibility.turn import (
    Allowance,
    Bearing,
    SeenAction,
    allowance_of,
    bearings_from,
    seen_actions,
    with_retreats,
)
from rules.core.forms import Form
from rules.core.game import Game
from rules.core.movement import threats
from rules.core.orders import Order, order_of
from rules.core.strands import answerer, open_steps
from rules.engine import game_of, standing_orders

T = TypeVar("T")


class TableView:
    """Whatever is public here has been filtered. Only this package may read `_snapshot` and `_loaded`."""

    def __init__(self, snapshot: Snapshot, loaded: LoadedEncounter, viewer: Viewer) -> None:
        self._snapshot, self._loaded = snapshot, loaded
        self.viewer = viewer
        self.campaign: int = snapshot.campaign.pk
        self.encounter: int = loaded.encounter.pk

    @cached_property
    def _game(self) -> Game:
        return game_of(self._loaded.table)

    @cached_property
    def seen(self) -> SeenTable:
        return see(self._snapshot, self._loaded, self.viewer)

    @property
    def sight(self) -> Sight:
        return self.seen.sight

    @property
    def table_token(self) -> str:
        """The link of the table view, for the table view itself. A seat needs none."""
        return "" if self.viewer.member else self._snapshot.campaign.table_token

    def once(self, key: Hashable, work_out: Callable[[], T]) -> T:
        """For what is the same for every seat with this sight, until the table changes."""
        return self._snapshot.once((key, self.encounter, self.viewer.guide), work_out)

    def lasting(self, name: str, fighter: str, work_out: Callable[[], T], *given: object) -> T:
        """For what follows from this seat, this fighter and `given` alone. It outlasts others' actions."""
        snapshot, seen = self._snapshot, self.seen
        row = snapshot.characters[fighter]
        own = self._loaded.table.fighters[fighter], row, id(row)  # Rows are equal whenever their keys are.
        known = own, self.viewer, self.encounter, seen.status, seen.sight, given
        return snapshot.lasting.get(fighter, (name, self.viewer.member), known, work_out)

    def lasting_here(self, name: str, work_out: Callable[[], T], *given: object) -> T:
        """The same, for what follows from no one fighter."""
        return self._snapshot.lasting.get(
            self.encounter, (name, self.viewer.member), (self.viewer, given), work_out
        )

    def holds(self, fighter: str) -> bool:
        """Whether a hero, or anyone whom this seat can see, is at this table."""
        row = self._snapshot.characters.get(fighter)
        known = self.viewer.guide or (row is not None and row.kind == "hero") or self.sight.sees(fighter)
        return known and fighter in self._loaded.table.fighters

    def keeps(self, fighter: str) -> bool:
        """Whether their writings and build are this seat's. A lent ally is only played."""
        row = self._snapshot.characters.get(fighter)
        return self.viewer.guide or bool(row and row.kind == "hero" and fighter in self.viewer.own)

    def as_player(self, fighter: str) -> "TableView":
        """The same table, as the player of this hero has it."""
        own = frozenset([fighter] if self.viewer.controls(fighter) else [])
        return TableView(self._snapshot, self._loaded, Viewer(self.viewer.member, own=own))

    def fighter(self, fighter: str) -> SeenFighter:
        listed = self.seen.fighters.get(fighter)
        return listed or seen_fighter(self._snapshot, self._game, self.sight, self._game[fighter])

    def offers(self, fighter: str, *, brief: bool = False) -> list[SeenOffer]:
        """`brief` omits those that only have to wait, for the fighter's turn or for an answer."""
        return seen_offers(self._snapshot, self._loaded, self.viewer, fighter, brief=brief)

    def offer(self, fighter: str, word: str, *, forced: bool = False) -> SeenOffer:
        return seen_offer(self._snapshot, self._loaded, self.viewer, fighter, word, forced=forced)

    @property
    def questions(self) -> list[SeenQuestion]:
        return seen_questions(self._snapshot, self._loaded, self.viewer)

    def question(self, ticket: int) -> SeenQuestion | None:
        return next((asked for asked in self.questions if asked.ticket == ticket), None)

    def is_asked(self, fighter: str) -> bool:
        return self.viewer.controls(fighter) and fighter in map(
            answerer, open_steps(self._loaded.table.stack)
        )

    def other_heroes(self, fighter: str) -> list[tuple["TableView", str]]:
        """If this is the viewer's own hero, each of their others, with the table where they are."""
        own, snapshot = self.viewer.own, self._snapshot
        others = sorted(own - {fighter}, key=int) if fighter in own else []
        return [(TableView(snapshot, snapshot.encounter_of(key), self.viewer), key) for key in others]

    def log(self) -> Iterator[SeenEntry]:
        """The latest entries, newest first."""
        return newest_first(self.sight, self._loaded.log)

    def whole_log(self) -> Iterator[tuple[Line, bool]]:
        """Every line, oldest first, and whether it was undone."""
        sight = self.sight
        for logged in seen_log(sight, list(full_log(self._loaded.encounter))):
            yield from (
                (line, logged.undone) for line in seen_lines(sight, logged.events, undone=logged.undone)
            )

    @property
    def take_back(self) -> SeenStep | None:
        """A player's last step, while they may take it back."""
        member = self._snapshot.members.get(self.viewer.member)
        return seen_step(self._loaded.take_back(member)) if member and not member.is_guide else None

    def kit(self, fighter: str) -> SeenKit:
        game = self._game
        if not (self.sight.knows(fighter) or self.viewer.controls(fighter)):
            return SeenKit()
        return self.lasting("carried", fighter, lambda: kit_of(game, game[fighter], guide=self.viewer.guide))

    def actions(self, fighter: str, offers: list[SeenOffer]) -> list[SeenAction]:
        game = self._game
        return list(seen_actions(game, game[fighter], offers, guide=self.viewer.guide))

    def allowance(self, fighter: str) -> Allowance:
        """It is empty unless it is their turn."""
        game = self._playing(fighter)
        return allowance_of(game, game[fighter]) if game.acting(game[fighter]) else Allowance()

    def bearings(self, fighter: str, form: Form) -> dict[str, Bearing]:
        """Of those whom the fighter's form names. The Guide's own questions have no fighter, and none."""
        game = self._playing(fighter)
        return bearings_from(game, self.seen, game[fighter], form) if fighter else {}

    def with_retreats(self, fighter: str, form: Form) -> Form:
        game = self._playing(fighter)
        return with_retreats(game, self.seen, game[fighter], form) if fighter else form

    def threats(self, fighter: str) -> list[str]:
        """The names of those in sight whom stepping away would provoke."""
        game = self._playing(fighter)
        return [self.sight.name(foe) for foe in threats(game, game[fighter]) if self.sight.sees(foe)]

    def standing_orders(self, fighter: str) -> list[tuple[Order, str]]:
        """Each, with its present choice."""
        game = self._playing(fighter)
        return [(order, order_of(game[fighter], order.key)) for order in standing_orders(game.table, fighter)]

    def jottings(self, fighter: str) -> tuple[str, str] | None:
        """A character's notes and inventory, for those who play them."""
        row = self._snapshot.characters.get(fighter) if self.keeps(fighter) else None
        return (row.notes, row.inventory) if row else None

    @property
    def backstage(self) -> Backstage:
        self._require(self.viewer.guide)
        return self.once("backstage", lambda: backstage_of(self._snapshot, self._loaded))

    @property
    def agenda(self) -> Agenda:
        self._require(self.viewer.guide)
        return self.once("agenda", lambda: agenda_of(self._snapshot, list(self.seen.fighters)))

    def _playing(self, fighter: str) -> Game:
        self._require(self.viewer.controls(fighter))
        return self._game

    def _require(self, allowed: bool) -> None:
        if not allowed:
            raise PermissionDenied("That is not yours to see.")


def view_of(snapshot: Snapshot, loaded: LoadedEncounter, viewer: Viewer) -> TableView:
    return TableView(snapshot, loaded, viewer)
