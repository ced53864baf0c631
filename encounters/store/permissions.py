"""Who may give which command. These are checked inside the lock, before the rules are asked."""

from typing import Final

import msgspec
from django.core.exceptions import PermissionDenied

from encounters.models import Encounter
from encounters.store.catalog_entries import with_catalog_entries
from encounters.store.draft import Draft
from rules.commands.advancement import Edit, Request, Withdraw
from rules.commands.base import Command
from rules.commands.belongings import SetCoin, SetCounter, SetItem, SetSkill
from rules.commands.checks import MakeCheck
from rules.commands.encounter import Join, Leave
from rules.commands.forces import GiveUp, bars_giving_up
from rules.commands.sheet import Acquire, EditSheet, Learn, SetArmament, SetOrders
from rules.core.fighter import Fighter
from rules.core.refusal import Refusal, refuse
from sheets.models import Character, Member

GUIDE_ONLY: Final = "Only a Guide of this campaign can do that."
# The same words whoever the id belongs to, or whether it exists.
NOT_YOURS: Final = "You can act only for your own heroes."
SHEET_EDITS: Final = (
    EditSheet,
    Acquire,
    SetArmament,
    Learn,
    SetOrders,
    SetItem,
    SetCoin,
    SetSkill,
    SetCounter,
    Withdraw,
)
_REBUILDS: Final = (EditSheet, Acquire, Learn, SetSkill)


def check_open(draft: Draft, encounter_id: int) -> None:
    if draft.table(encounter_id).phase == "ended":
        raise Refusal("This encounter has ended.")


def authorised(draft: Draft, member: Member, encounter_id: int, command: Command) -> Command:
    """The command, with the catalog's own entry in place of any that it carries.

    Where builds go by request, a player's edit to one comes back as a request.
    """
    encounter = draft.snapshot.load(encounter_id).encounter
    fighter = draft.table(encounter_id).fighters.get(command.speaks_for())
    if not member.is_guide:
        _check_player(draft, member, encounter, command, fighter)
    check_open(draft, encounter_id)
    if isinstance(command, Join) or (isinstance(command, Leave) and encounter.is_camp):
        raise Refusal("Fighters come and go on an encounter’s own page.")
    try:
        msgspec.json.encode(command)
    except UnicodeError:
        raise Refusal("That text has a character that cannot be stored.") from None
    command = with_catalog_entries(command, member, fighter)
    spending = isinstance(command, SetCounter) and command.maximum is None
    if member.must_request and isinstance(command, Edit) and not spending:
        return Request(command.fighter, command)
    return command


def _check_player(
    draft: Draft, member: Member, encounter: Encounter, command: Command, fighter: Fighter | None
) -> None:
    if command.needs_guide() or encounter.status == Encounter.Status.PREPARED:
        raise PermissionDenied(GUIDE_ONLY)
    if not draft.snapshot.controls(member, command.speaks_for()):
        raise PermissionDenied(NOT_YOURS)
    if encounter.status == Encounter.Status.PAUSED and not isinstance(command, SHEET_EDITS):
        raise Refusal("The Guide has paused this fight.")
    if isinstance(command, GiveUp):
        refuse(bars_giving_up(draft.table(encounter.pk), command.speaks_for()))
    opponent = draft.characters.get(command.target) if isinstance(command, MakeCheck) else None
    if opponent and opponent.kind == Character.Kind.BESTIARY:
        raise Refusal("That fighter is not at this table.")  # Only the Guide knows the bestiary.
    if command.speaks_for() in draft.snapshot.lent_allies and isinstance(command, _REBUILDS):
        raise Refusal("An ally is lent to be played. Only the Guide changes its sheet.")
    if not (member.may_build or member.must_request) and fighter and _changes_build(command, fighter):
        raise Refusal("The Guide has locked builds.")


def _changes_build(command: Command, fighter: Fighter) -> bool:
    if isinstance(command, EditSheet):
        return any(getattr(fighter.build, name, None) != value for name, value in command.build.items())
    if isinstance(command, SetSkill):
        return command.score != fighter.skills.get(command.skill, 0)
    if isinstance(command, SetCounter):
        return command.maximum is not None
    return isinstance(command, Acquire | Learn)
