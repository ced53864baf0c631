"""Work in progress. A step runs, or waits for one fighter's choice or dice.

Steps are stored in paused fights, so a tag is never changed, and a new field needs a default.
"""

from __future__ import annotations

from typing import TYPE_CHECKING, ClassVar

from msgspec import Struct

from rules.core.events import Part, Said
from rules.core.forms import Form, Words
from rules.core.orders import order_of, when

if TYPE_CHECKING:
    from rules.core.game import Game


class Step(Struct, frozen=True, kw_only=True, tag_field="step"):
    ticket: int = 0  # Numbers the question, once it has been put.
    strand: str = ""  # What it waits for: see `rules.core.strands`. `Game.then` sets it.

    rule: ClassVar[str] = ""
    essential: ClassVar[bool] = False  # It is owed, or moves the turns along, so Cancel keeps it.

    def involves(self) -> set[str]:
        """The fighters without whom this step makes no sense."""
        return {getattr(self, name, "") for name in ("fighter", "target")} - {""}

    def lapsed(self, game: Game) -> str:
        """Why this can no longer go ahead. It is checked whenever the step is next (T11)."""
        return ""

    def run(self, game: Game) -> None:
        raise NotImplementedError

    def advance(self, game: Game) -> Form | tuple[int, ...] | None:
        """Carry it out, or else return the form or the dice that it must ask for."""
        self.run(game)
        return None


class Choice(Step, frozen=True):
    fighter: str

    for_guide: ClassVar[bool] = False
    order: ClassVar[str] = ""  # The standing order that can answer it, which is also the word for yes.

    def prompt(self, game: Game) -> list[Said]:
        raise NotImplementedError

    def form(self, game: Game) -> Form:
        raise NotImplementedError

    def chosen(self, game: Game, words: Words) -> None:
        raise NotImplementedError

    def advance(self, game: Game) -> Form | None:
        form = self.form(game)
        if game.patient and any(field.open for field in form.fields):
            return form
        words = self.standing(game, form) if form.fields and form.real and not form.routine else ()
        if words is None:
            return form
        self.chosen(game, form.read(words))
        return None

    def posed(self, game: Game) -> Form:
        """Its form, which is at hand if play has just stopped for it."""
        return game.posed[1] if game.posed and game.posed[0] is self else self.form(game)

    def standing(self, game: Game, form: Form) -> list[str] | None:
        """The answer that the fighter's standing orders give, if they give one."""
        order = order_of(game[self.fighter], self.order) if self.order else "ask"
        if order == "ask":
            return None
        return [self.order] if order == "always" and form.accepts([self.order]) else []

    def as_orders(self, game: Game, form: Form, words: Words) -> dict[str, str]:
        """The standing orders that would give this answer from now on. It is empty if none would."""
        return {self.order: when(self.order in words)} if self.order else {}


class Roll(Step, frozen=True):
    fighter: str

    pool: ClassVar[bool] = False  # Its dice count as Miss, Hit or Critical.

    def prompt(self, game: Game) -> list[Said]:
        raise NotImplementedError

    def dice(self, game: Game) -> tuple[int, ...]:
        """The sides of each die. With none, nobody is asked."""
        raise NotImplementedError

    def rolled(self, game: Game, faces: tuple[int, ...]) -> None:
        raise NotImplementedError

    def advance(self, game: Game) -> tuple[int, ...]:
        if not (dice := self.dice(game)):
            self.rolled(game, ())
        return dice

    def posed(self, game: Game) -> tuple[int, ...]:
        """Its dice, which are at hand if play has just stopped for them."""
        return game.posed[1] if game.posed and game.posed[0] is self else self.dice(game)


class Question(Struct, frozen=True, kw_only=True):
    """What the table waits for: a form to fill, or dice to roll."""

    ticket: int
    kind: str  # The step's tag.
    fighter: str  # Empty when it is for the Guide.
    rule: str
    prompt: tuple[Part, ...]
    form: Form | None = None
    dice: tuple[int, ...] = ()
    pool: bool = False
    always: bool = False  # An answer to it can be made a standing order.
