"""The rules as one pure function, and the two questions that a screen asks of a table."""

from msgspec.structs import replace

from rules.abilities.actions import Usable
from rules.abilities.targets import taken_by
from rules.commands.base import Command
from rules.commands.play import Act, Answer
from rules.core import actions, marks
from rules.core.actions import Offer
from rules.core.events import Event, line
from rules.core.game import Game
from rules.core.orders import END_TURN, Order
from rules.core.refusal import refuse
from rules.core.steps import Choice, Question, Roll
from rules.core.strands import answerer, open_steps, ready
from rules.core.table import Table
from rules.core.turns import end_turn, settle
from rules.maps import ground_of
from rules.rule_sets import rule_set


def game_of(table: Table, *, patient: bool = False, quiet: bool = False) -> Game:
    """A game on this very table. Use it to look things up, or on a copy that is yours to change."""
    modules = rule_set(table.rules.name, table.rules.control)
    return Game(table, modules, ground_of(table.scene), patient=patient, quiet=quiet)


def _ends_itself(game: Game) -> bool:
    """Whether the acting fighter has acted, can do so no more, and has ordered the turn to end then."""
    fighter = game.table.fighters.get(game.table.turn)
    if not fighter or fighter.orders.get(END_TURN.key) != "always" or game.table.busy or game.patient:
        return False
    return bool(fighter.marked(marks.ACTIONS)) and actions.spent(game, fighter)


def play(game: Game, command: Command) -> None:
    """Run a command in place. After a `Refusal` the table may be half changed."""
    table, was = game.table, game.table.scene
    sizes = [fighter.build.size for fighter in table.fighters.values()] if was.sizes else []
    command.run(game)
    if sizes and any(
        size != fighter.build.size for size, fighter in zip(sizes, table.fighters.values(), strict=False)
    ):
        game.ground.arrange(table)
    if fogged := was.fog or table.scene.fog:
        game.look()
    settle(game)
    if _ends_itself(game) and isinstance(command, Act | Answer):
        end_turn(game)
        settle(game)
    if fogged:
        game.look()
    if game.discovered and table.fighting:
        game.say("M3", kind="discovery")  # It has no words, but a player cannot take it back.
    game.discovered = False


def played(table: Table, command: Command, *, patient: bool = False) -> Game:
    """The game after a command, on a copy of the table. Each question that is open has a ticket."""
    game = game_of(table.copy(), patient=patient)
    play(game, command)
    after = game.table
    for index in ready(after.stack):
        if not after.stack[index].ticket:
            after.asked += 1
            after.stack[index] = replace(after.stack[index], ticket=after.asked)
    return game


def apply(table: Table, command: Command, *, patient: bool = False) -> tuple[Table, list[Event]]:
    """The new table and what happened, or a `Refusal`. The given table is never changed."""
    game = played(table, command, patient=patient)
    return game.table, game.events


def asked_of(table: Table) -> str:
    """The fighter who has the first question. A question for the Guide is nobody's."""
    return answerer(table.stack[-1]) if table.stack else ""


def question(table: Table) -> Question | None:
    """The first of the open questions."""
    return put(game_of(table), table.stack[-1]) if table.stack else None


def questions(table: Table) -> list[Question]:
    """Everything that the table is waiting for. They may be answered in any order."""
    game = game_of(table)
    return [put(game, step) for step in open_steps(table.stack)]


def put(game: Game, step: Choice | Roll) -> Question:
    asked = Question(
        ticket=step.ticket,
        kind=str(step.__struct_config__.tag),
        fighter=answerer(step),
        rule=step.rule,
        prompt=line(step.prompt(game)),
    )
    if isinstance(step, Choice):
        form = step.form(game)
        always = form.accepts([]) and bool(step.as_orders(game, form, form.read([])))
        return replace(asked, form=form, always=always)
    return replace(asked, dice=step.dice(game), pool=step.pool)


def offers(table: Table, fighter: str, *, forced: bool = False) -> list[Offer]:
    """What a fighter may do, with costs, and the reason for each thing that they may not.

    With `forced`, it is what the Guide could push through (T11).
    """
    game = game_of(table)
    game.forced = forced
    return actions.offers(game, game[fighter])


def taken(
    table: Table, fighter: str, action: str, words: tuple[str, ...], *, forced: bool = False
) -> list[str]:
    """Whom an ability or an item would take with these words, in turn order and the hidden included."""
    game = game_of(table)
    game.forced = forced
    found = actions.find_action(game, game[fighter], action)
    if not isinstance(found, Usable):
        return []
    offered = actions.offer(game, game[fighter], found)
    refuse(offered.barred)
    return list(taken_by(game, game[fighter], found.ability.targets, offered.form.read(words)))


def standing_orders(table: Table, fighter: str) -> list[Order]:
    """The standing orders that this fighter can give. `order_of` reads the current one."""
    game = game_of(table)
    return [order for module in game.modules for order in module.orders(game, game[fighter])]
