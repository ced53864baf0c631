"""The autopilot's next command, and what it has in mind in words."""

from collections.abc import Container
from typing import Final

from rules.autopilot.answers import answer
from rules.autopilot.habits import next_action
from rules.autopilot.morale import broken, get_away
from rules.autopilot.turn import Turn
from rules.commands.forces import Flee, Surrender
from rules.commands.play import Act, Answer, EndTurn
from rules.core.actions import find_action, offer
from rules.core.forms import Field, Form, Option, Route
from rules.core.game import Game
from rules.core.steps import Choice
from rules.core.strands import ready
from rules.core.table import Table
from rules.engine import apply, game_of

Move = Act | Answer | EndTurn | Flee | Surrender
_LOOK_AHEAD: Final = 4


def next_choice(table: Table, plays: Container[str]) -> Choice | None:
    """The first open choice of any of these fighters."""
    for index in ready(table.stack):
        step = table.stack[index]
        if isinstance(step, Choice) and not step.for_guide and step.fighter in plays:
            return step
    return None


def next_command(game: Game, plays: Container[str]) -> Move | None:
    """What one of the fighters that it `plays` does next. Anyone else's question, the Guide's, and all dice
    are left alone.
    """
    table = game.table
    if step := next_choice(table, plays):
        return Answer(step.fighter, tuple(answer(game, step)), ticket=step.ticket)
    if table.fighting and not table.busy and table.turn and table.turn in plays:
        fighter = game[table.turn]
        if fighter.active and broken(table, fighter) and (turn := Turn(game, fighter)).enemies:
            return get_away(turn)
        return next_action(game, fighter)
    return None


def suggest(table: Table, fighter: str) -> list[str]:
    """What it would do, as far as the first dice. It uses true names, so it is for the Guide."""
    steps: list[str] = []
    while len(steps) < _LOOK_AHEAD and (command := next_command(game := game_of(table), (fighter,))):
        steps.append(_in_words(game, command))
        if not isinstance(command, Act):
            break
        table = apply(table, command, patient=True)[0]
        if table.busy:
            break
    return steps


def _in_words(game: Game, command: Move) -> str:
    if isinstance(command, EndTurn):
        return "End the turn."
    if isinstance(command, Flee | Surrender):
        return "Flee." if isinstance(command, Flee) else "Surrender."
    if isinstance(command, Answer):
        step = next_choice(game.table, (command.fighter,))
        assert step
        form = step.form(game)
        labels = _labels(game, form, command.words or form.read(())[:1])
        return f"{', '.join(labels) or 'Use nothing'}."
    action = find_action(game, game[command.fighter], command.action)
    assert action
    offered = offer(game, game[command.fighter], action)
    labels = _labels(game, offered.form, command.words)
    return f"{offered.label}: {', '.join(labels)}." if labels else f"{offered.label}."


def _labels(game: Game, form: Form, words: tuple[str, ...]) -> list[str]:
    offered = {option.word: (field, option) for field in form.fields for option in field.options}
    # The only word of the autopilot's that no option lists is a place: to retreat to, or before a door.
    return [_label(game, *offered[word]) if word in offered else _place(game, word) for word in words]


def _place(game: Game, word: str) -> str:
    on_map = game.table.scene.mode == "tactical" and game.table.scene.doors
    route = Route.parse([word])
    return f"to {game.ground.describe((route.x or 0, route.y or 0))}" if on_map else "back out of Close"


def _label(game: Game, field: Field, option: Option) -> str:
    if option.fighter:
        return ("towards " if field.kind == "route" else "") + game[option.fighter].name
    return f"{field.label} {option.number}" if field.name in ("boost", "effort") else option.label
