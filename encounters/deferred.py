"""Commands that are made under the lock, from the table as it then stands. A page is never handed it."""

from collections.abc import Callable

from encounters import write
from encounters.read import snapshot
from encounters.visibility import Viewer
from rules.commands.base import Command
from rules.commands.play import Answer, EndTurn
from rules.core.fighter import Fighter
from rules.core.refusal import Refusal
from rules.core.steps import Roll
from rules.core.strands import answerer, open_step, open_steps
from rules.core.table import Table
from sheets.models import Member


def answer(
    member: Member,
    encounter_id: int,
    ticket: int,
    words: tuple[str, ...],
    faces: tuple[int, ...],
    command_id: str,
    always: bool = False,
) -> None:
    """For whoever is asked. With neither words nor faces, it takes the defaults or lets the app roll."""
    stack = snapshot(member.campaign_id).load(encounter_id).table.stack
    to_roll = any(isinstance(step, Roll) and step.ticket == ticket for step in open_steps(stack))
    if to_roll and not (words or faces or always):
        write.roll_for(member, encounter_id, ticket, command_id)
        return

    def reply(table: Table) -> Answer:
        return Answer(answerer(open_step(table.stack, ticket)), words, faces, ticket, always)

    _submit(member, encounter_id, reply, command_id)


def end_turn(
    member: Member, viewer: Viewer, encounter_id: int, turn: int | None, command_id: str, always: bool = False
) -> None:
    def ending(table: Table) -> EndTurn:
        # Out of turn, any hero of theirs will do: the rules then say why not.
        fighter = table.turn if viewer.controls(table.turn) else min(viewer.own, default="")
        return EndTurn(fighter, turn, always)

    _submit(member, encounter_id, ending, command_id)


def edit_sheet(
    member: Member, encounter_id: int, key: str, edit: Callable[[Fighter], Command | None], command_id: str
) -> None:
    """`edit` is shown that one fighter, until it has nothing more to change."""

    def decide(table: Table) -> Command | None:
        if key not in table.fighters:
            raise Refusal("This one has just moved to another table. Save again.")
        return edit(table.fighters[key])

    write.submit_with(member, encounter_id, decide, command_id)


def _submit(member: Member, encounter_id: int, make: Callable[[Table], Command], command_id: str) -> None:
    waiting = [make]
    write.submit_with(
        member, encounter_id, lambda table: waiting.pop()(table) if waiting else None, command_id
    )
