"""Holds and engagements (T6), and the changes of place or state that end them."""

from collections.abc import Iterable

from rules.core import marks
from rules.core.fighter import Fighter, State
from rules.core.game import Game
from rules.core.scene import Place
from rules.core.table import Hold


def engage(game: Game, one: Fighter, other: Fighter) -> None:
    pair = (min(one.id, other.id), max(one.id, other.id))
    if pair not in game.table.engagements and one.active and other.active and game.close(one, other):
        game.table.engagements.append(pair)


def bars_hold(game: Game, holder: Fighter, held: Fighter) -> str:
    if not held.active:
        return "They are already out of the fight."
    return next(
        filter(None, (module.bars_hold(game, holder, held) for module in game.heeding["bars_hold"])), ""
    )


def begin_hold(game: Game, holder: Fighter, held: Fighter, rule: str) -> None:
    table = game.table
    end_holds(game, rule, holder=held.id, held=holder.id)
    if held.id in table.holding(holder.id) or not game.close(holder, held):
        return
    table.holds.append(Hold(holder.id, held.id, table.serial))
    engage(game, holder, held)
    game.say(rule, holder, " holds ", held, ".")
    for module in game.heeding["on_hold_begun"]:
        module.on_hold_begun(game, holder, held)


def end_holds(game: Game, rule: str, *, holder: str = "", held: str = "") -> None:
    """End the holds of this holder, or on this held, or the one between the two."""
    _end(game, rule, [h for h in game.table.holds if holder in ("", h.holder) and held in ("", h.held)])


def end_hold_between(game: Game, rule: str, one: Fighter, other: Fighter) -> None:
    end_holds(game, rule, holder=one.id, held=other.id)
    end_holds(game, rule, holder=other.id, held=one.id)


def _end(game: Game, rule: str, holds: list[Hold]) -> None:
    for hold in holds:
        game.table.holds.remove(hold)
        game.say(rule, game[hold.holder], " no longer holds ", game[hold.held], ".")
        if not game.table.holders(hold.held):
            game[hold.held].passing.restrained = 0


def tidy(game: Game) -> None:
    """End each hold and engagement whose two fighters are no longer both active and Close."""

    def stands(one: Fighter, other: Fighter) -> bool:
        return one.active and other.active and game.close(one, other)

    table = game.table
    _end(game, "T6", [hold for hold in table.holds if not stands(game[hold.holder], game[hold.held])])
    table.engagements = [(a, b) for a, b in table.engagements if stands(game[a], game[b])]


def set_state(game: Game, fighter: Fighter, state: State, rule: str, *, willing: bool = False) -> None:
    """To leave the fight `willing`, as by surrender, is not to fall (A5)."""
    if state == "active" and fighter.surrendered:
        state = "subdued"  # F3.
    if fighter.state != state:
        fell, fighter.state = fighter.active and not willing, state
        game.say(rule, fighter, f" is {state}.")
        tidy(game)
        for module in game.heeding["on_out_of_fight"] if fell else ():
            module.on_out_of_fight(game, fighter)


def place(game: Game, moves: Iterable[tuple[Fighter, Place]]) -> None:
    """Move fighters all at once, so that a hold which moves as one is kept."""
    for fighter, to in moves:
        if fighter.place != to:
            fighter.passing.x, fighter.passing.y = to
            fighter.mark(marks.DISPLACED)
    if game.table.scene.fog:
        game.look()
    tidy(game)


def draw_close(game: Game, rule: str, holder: Fighter, held: Fighter) -> None:
    """A hold won from further off, by a snare or a ruling, needs the two Close."""
    if not game.close(holder, held):
        game.say(rule, held, " is drawn Close.")
        place(game, [(held, game.ground.beside(game.table, holder, held))])


def push(game: Game, rule: str, cause: Fighter, group: list[Fighter], direction: str) -> None:
    """One band of forced movement (T5)."""
    places = game.ground.pushed(game.table, group, game.ground.middle(cause), direction, game.house.band)
    for fighter, to in zip(group, places, strict=True):
        game.say(rule, fighter, " is moved to ", game.name_place(fighter, to), ".")
    place(game, zip(group, places, strict=True))
