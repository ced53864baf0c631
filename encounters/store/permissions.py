"""Who may give which command. These are checked inside the lock, before the rules are asked."""

from typing import Final

import msgspec
from django.core.exceptions import PermissionDenied
from msgspec.structs import replace

from encounters.models import Encounter
from encounters.store.draft import Draft
from rules.commands.base import Command
from rules.commands.encounter import Join, Leave
from rules.commands.sheet import Acquire, EditSheet, Learn, SetArmament, SetOrders
from rules.core.fighter import Fighter
from rules.core.refusal import Refusal
from sheets.models import Armament, Member, Technique

GUIDE_ONLY: Final = "Only a Guide of this campaign can do that."
# The same words whoever the id belongs to, or whether it exists.
NOT_YOURS: Final = "You can act only for your own heroes."
SHEET_EDITS: Final = (EditSheet, Acquire, SetArmament, Learn, SetOrders)


def check_open(draft: Draft, encounter_id: int) -> None:
    if draft.table(encounter_id).phase == "ended":
        raise Refusal("This encounter has ended.")


def authorised(draft: Draft, member: Member, encounter_id: int, command: Command) -> Command:
    """The command, with the catalog's own entry in place of any that it carries."""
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
    campaign = draft.snapshot.campaign
    if isinstance(command, Acquire):
        for armament in Armament.objects.available_to(campaign).filter(slug=command.armament.slug):
            return replace(command, armament=armament.to_rules())
        raise Refusal("That armament is not in this campaign’s catalog.")
    if isinstance(command, Learn):
        if fighter and (known := fighter.techniques.get(command.technique.slug)):
            return replace(command, technique=known.technique)  # Even if it has been retired since.
        for technique in Technique.objects.available_to(campaign).filter(slug=command.technique.slug):
            return replace(command, technique=technique.to_rules())
        raise Refusal("That technique is not in this campaign’s catalog.")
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
    if draft.snapshot.campaign.builds_locked and fighter and _changes_build(command, fighter):
        raise Refusal("The Guide has locked builds.")


def _changes_build(command: Command, fighter: Fighter) -> bool:
    if isinstance(command, EditSheet):
        return any(getattr(fighter.build, name, None) != value for name, value in command.build.items())
    return isinstance(command, Acquire | Learn)
