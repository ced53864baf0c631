"""Acting, answering and ending a turn."""

from contextlib import nullcontext

from rules.commands.base import Command
from rules.commands.rolls import FreeRollStep
from rules.core.actions import find_action, form_of, take
from rules.core.events import count
from rules.core.game import Game
from rules.core.orders import END_TURN
from rules.core.refusal import Refusal, refuse
from rules.core.steps import Roll
from rules.core.strands import answerer, open_step, root
from rules.core.turns import end_turn


def _check_turn(game: Game, turn: int | None) -> None:
    if turn is not None and turn != game.table.serial:
        raise Refusal("That was for a turn that is over.")


class Act(Command, frozen=True, tag="act"):
    fighter: str
    action: str
    words: tuple[str, ...] = ()
    forced: bool = False  # The Guide waives range, turn and action count (T11).
    turn: int | None = None  # The serial of the turn that this was meant for.

    def needs_guide(self) -> bool:
        return self.forced

    def run(self, game: Game) -> None:
        fighter = game[self.fighter]
        action = find_action(game, fighter, self.action)
        if action is None:
            raise Refusal(f"These rules have no action “{self.action[:40]}”.")
        if action.timing != "any time":
            _check_turn(game, self.turn)
        if self.forced:
            game.say("T11", "The Guide lets ", fighter, " act.", kind="ruling")
        game.forced = self.forced
        try:
            if game.vetted and game.vetted[0] is self:
                words = game.vetted[1]
            else:
                barred, form = form_of(game, fighter, action)
                refuse(barred)
                words = form.read(self.words)
            # Between fights, what one fighter does holds up nobody else.
            with nullcontext() if game.table.fighting else game.apart(fighter.id):
                take(game, fighter, action, words)
        finally:
            game.forced = False


class Answer(Command, frozen=True, tag="answer"):
    """Words for a choice, or faces for a roll. `fighter` is whoever was asked; empty is the Guide."""

    fighter: str
    words: tuple[str, ...] = ()
    faces: tuple[int, ...] = ()
    ticket: int | None = None
    always: bool = False  # Make it the standing order too.

    def needs_guide(self) -> bool:
        return not self.fighter

    def run(self, game: Game) -> None:
        step = open_step(game.table.stack, self.ticket, self.fighter)
        if self.fighter != answerer(step):
            raise Refusal("That question is for someone else.")
        if isinstance(step, Roll):
            if self.always:
                raise Refusal("A roll cannot be a standing order.")
            faces = self._read_faces(step.posed(game))
            game.take_up(step)
            step.rolled(game, faces)
            return
        if self.faces:
            raise Refusal("This is a choice, not a roll.")
        form = step.posed(game)
        words = form.read(self.words)
        if self.always:
            if not (orders := step.as_orders(game, form, words)):
                raise Refusal("No standing order can give that answer. Send it without “always”.")
            game[step.fighter].orders.update(orders)
        game.take_up(step)
        step.chosen(game, words)

    def _read_faces(self, dice: tuple[int, ...]) -> tuple[int, ...]:
        if self.words or len(self.faces) != len(dice):
            raise Refusal(f"Give {count(len(dice), 'face')}, one for each die.")
        faces = []
        for face, sides in zip(self.faces, dice, strict=True):
            if face == 0 and sides in (10, 100):  # Real ones show their highest face as 0 or 00.
                face = sides
            if not 1 <= face <= sides:
                raise Refusal(f"A d{sides} shows 1 to {sides}.")
            faces.append(face)
        return tuple(faces)


class EndTurn(Command, frozen=True, tag="end-turn"):
    """End a turn. Without `fighter` it is the Guide's command, and ends whoever's turn it is."""

    fighter: str = ""
    turn: int | None = None
    always: bool = False  # From now on, this fighter's turn ends itself once no action is left.

    def needs_guide(self) -> bool:
        return not self.fighter

    def run(self, game: Game) -> None:
        table = game.table
        _check_turn(game, self.turn)
        if not table.fighting or table.exploring:
            raise Refusal("No fight is under way.")
        if self.fighter not in ("", table.turn):
            raise Refusal("It is not your turn.")
        if table.busy:
            raise Refusal("The table is waiting for an answer.")
        if self.always and table.turn:
            game[table.turn].orders[END_TURN.key] = "always"
        end_turn(game)


class Cancel(Command, frozen=True, tag="cancel"):
    """Drop the action under way. What was paid stays paid; Undo is the way to get it back."""

    ticket: int | None = None

    def run(self, game: Game) -> None:
        stack = game.table.stack
        asked = open_step(stack, self.ticket)
        if asked.essential:
            raise Refusal("This roll is owed, so it cannot be cancelled. Answer it for them.")
        game.take_up(asked)
        # A free roll is no part of the action beneath it, and between fights each fighter's is their own.
        if not isinstance(asked, FreeRollStep):
            whole = game.table.fighting or root(asked)
            stack[:] = [
                s
                for s in stack
                if s.essential or root(s) != root(asked) or not (whole or asked.fighter in s.involves())
            ]
        game.say("T11", "The Guide cancels the action under way.", kind="ruling")
