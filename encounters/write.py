"""The one write path. Each function changes everything or nothing.

Each raises `Refusal` with a reason, or `PermissionDenied`. A repeated `command_id` acts once.
"""

from collections.abc import Callable, Sequence
from typing import Final

from django.core.exceptions import PermissionDenied

from encounters.store import permissions
from encounters.store.draft import Draft
from encounters.store.journal import JournalEntry
from encounters.store.labels import label_of
from encounters.store.records import same_values
from encounters.store.rewind import Rewind
from encounters.store.snapshots import LoadedEncounter
from encounters.store.transaction import member_change
from rules.commands.base import Command
from rules.core.refusal import Refusal
from rules.core.steps import Roll
from rules.core.strands import open_steps
from rules.core.table import Table
from sheets.models import Character, Member

MAX_COMMANDS: Final = 1000  # In one step.

Commands = Command | Sequence[Command]


def submit(member: Member, encounter_id: int, commands: Commands, command_id: str = "") -> None:
    """Several commands are one step of the journal."""
    member_change(member, lambda draft: _play(draft, encounter_id, commands), command_id)


def submit_for(member: Member, fighter_id: str | int, commands: Commands, command_id: str = "") -> None:
    """Submit at whichever table that character sits."""

    def work(draft: Draft) -> None:
        if not draft.snapshot.controls(draft.asker, fighter_id):
            raise PermissionDenied(permissions.NOT_YOURS)
        _play(draft, draft.snapshot.encounter_of(fighter_id).encounter.pk, commands)

    member_change(member, work, command_id)


def submit_with(
    member: Member,
    encounter_id: int,
    decide: Callable[[Table], Command | None],
    command_id: str = "",
    label: str = "",
) -> None:
    """Ask `decide` for commands until it has none, as one step. It must not change the table it is shown."""

    def work(draft: Draft) -> None:
        draft.label = label
        for _ in range(MAX_COMMANDS):
            if (command := decide(draft.table(encounter_id))) is None:
                break
            _play(draft, encounter_id, command)

    member_change(member, work, command_id)


def roll_for(member: Member, encounter_id: int, ticket: int | None, command_id: str = "") -> None:
    """Let the app roll the dice that the table is waiting for."""

    def work(draft: Draft) -> None:
        asked = [s for s in open_steps(draft.table(encounter_id).stack) if ticket in (None, s.ticket)]
        own = [step for step in asked if draft.snapshot.controls(draft.asker, step.fighter)]
        step = own[0] if own else None
        if asked and not own:
            raise PermissionDenied(permissions.NOT_YOURS)
        if not isinstance(step, Roll):
            raise Refusal("That roll is no longer open.")
        _play(draft, encounter_id, draft.app_roll(encounter_id, step))

    member_change(member, work, command_id)


def undo(member: Member, encounter_id: int, entry_id: int | None, command_id: str = "") -> None:
    """`entry_id` is the step that the asker saw on the button. None means whichever is last."""

    def work(draft: Draft) -> None:
        loaded = draft.snapshot.load(encounter_id)
        _rewind(draft, loaded, loaded.undo, entry_id, "There is nothing to undo.")

    member_change(member, work, command_id, guide_only=True)


def redo(member: Member, encounter_id: int, entry_id: int | None, command_id: str = "") -> None:
    def work(draft: Draft) -> None:
        loaded = draft.snapshot.load(encounter_id)
        _rewind(draft, loaded, loaded.redo, entry_id, "There is nothing to redo.")

    member_change(member, work, command_id, guide_only=True)


def take_back(member: Member, encounter_id: int, entry_id: int | None, command_id: str = "") -> None:
    def work(draft: Draft) -> None:
        loaded = draft.snapshot.load(encounter_id)
        too_late = "It is too late to take that back. The Guide can still undo it."
        _rewind(draft, loaded, loaded.take_back(member), entry_id, too_late)

    member_change(member, work, command_id)


def _play(draft: Draft, encounter_id: int, commands: Commands) -> None:
    member = draft.asker
    commands = [commands] if isinstance(commands, Command) else commands
    if len(commands) > MAX_COMMANDS:
        raise Refusal(f"Send at most {MAX_COMMANDS} commands at once.")
    for command in commands:
        command = permissions.authorised(draft, member, encounter_id, command)
        draft.record_as(encounter_id, label_of(draft.table(encounter_id), command))
        draft.run(encounter_id, command)
    if encounter_id == draft.camp and not member.is_guide:
        # The bestiary sits at the camp only so that its sheets can be edited.
        for key, fighter in draft.fighters.items():
            in_bestiary = draft.characters[key].kind == Character.Kind.BESTIARY
            if in_bestiary and not same_values(fighter, draft.snapshot.fighters[key]):
                raise Refusal("That fighter is not at this table.")


def _rewind(
    draft: Draft, loaded: LoadedEncounter, step: JournalEntry | None, meant: int | None, otherwise: str
) -> None:
    if step is None:
        raise Refusal(otherwise)
    if meant not in (None, step.id):
        raise Refusal("Something else has happened since. Look at the log, then try again.")
    Rewind(draft, loaded, step.id, forward=step.undone).run()
