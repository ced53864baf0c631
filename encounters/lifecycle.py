"""Creating and ending things: encounters, who is in them, characters and the rules.

Everything but `create_character` and `set_archived` is for the Guide alone.
"""

from collections.abc import Iterable, Mapping
from typing import Any, Literal, get_args

import msgspec
from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.shortcuts import get_object_or_404
from msgspec.structs import replace

from encounters.models import Encounter
from encounters.store import advances, create, foes, permissions, revalidate
from encounters.store.draft import Draft
from encounters.store.records import rule_set_of, untimed
from encounters.store.snapshots import is_hero
from encounters.store.transaction import locked_campaign, member_change
from encounters.store.wake import touch
from encounters.write import submit
from rules.commands.base import named, within
from rules.commands.encounter import Begin, EndEncounter, Join, Leave, Rest
from rules.commands.rolls import FreeRollStep
from rules.core.fighter import Fighter, Passing, Secrecy
from rules.core.house import SETTINGS, House, house_faults
from rules.core.limits import MAX_FIGHTERS, MAX_NAME
from rules.core.names import STRANGER, numbered
from rules.core.refusal import Refusal, refuse
from rules.core.table import RULE_SETS, Rules
from sheets.models import Campaign, Character, Member
from sheets.models.fields import is_id

__all__ = [
    "add_foes",
    "add_heroes",
    "begin",
    "change_rules",
    "create_character",
    "create_encounter",
    "delete_encounter",
    "end",
    "locked_campaign",
    "pause",
    "remove_fighters",
    "rest",
    "resume",
    "run_again",
    "set_archived",
    "show_on_tv",
    "touch",
]

Ids = Iterable[str | int]


def create_encounter(member: Member, name: str, notes: str = "", command_id: str = "") -> Encounter:
    made = member_change(
        member, lambda draft: create.new_encounter(draft, name, notes), command_id, guide_only=True
    )
    return get_object_or_404(Encounter, pk=made, campaign=member.campaign_id)


def run_again(member: Member, encounter_id: int, command_id: str = "") -> Encounter:
    """A new encounter, prepared as this one was when it began."""

    def work(draft: Draft) -> None:
        create.prepare_like(draft, _not_camp(draft, encounter_id))

    made = member_change(member, work, command_id, guide_only=True)
    return get_object_or_404(Encounter, pk=made, campaign=member.campaign_id)


def delete_encounter(member: Member, encounter_id: int) -> None:
    """Its foes and its log go with it. Its heroes keep what happened to them, and their record of it."""

    def work(draft: Draft) -> None:
        encounter = _not_camp(draft, encounter_id)
        if encounter.is_fight:
            raise Refusal("End this fight before you delete it.")
        heroes = [key for key, row in draft.characters.items() if is_hero(row)]
        advances.move_to_camp(encounter_id, draft.camp, heroes)
        Character.objects.filter(appearances__encounter=encounter, kind=Character.Kind.FOE).delete()
        Encounter.objects.filter(pk=encounter_id).delete()

    member_change(member, work, guide_only=True)


def add_heroes(member: Member, encounter_id: int, hero_ids: Ids, command_id: str = "") -> None:
    """Adding a hero to a fight under way takes them out of any other."""

    def work(draft: Draft) -> None:
        encounter = _not_camp(draft, encounter_id)
        permissions.check_open(draft, encounter_id)
        keys = _heroes(draft, hero_ids)
        for row in map(draft.characters.__getitem__, keys):
            if row.archived or row.benched:
                raise Refusal(f"{row.name} is {'archived' if row.archived else 'benched'}.")
        if not (keys := [key for key in keys if key not in draft.table(encounter_id).fighters]):
            raise Refusal("They are already here.")
        if encounter.is_fight:
            draft.withdraw_heroes(keys)
        draft.record_as(encounter_id, "Add heroes")
        draft.run(encounter_id, Join(tuple(untimed(draft.fighter(key), Passing()) for key in keys)))

    member_change(member, work, command_id, guide_only=True)


def add_foes(
    member: Member,
    encounter_id: int,
    bestiary_id: str | int,
    count: int,
    command_id: str = "",
    secrecy: Secrecy | None = None,
    alias: str = "",
    *,
    allies: bool = False,
    grouped: bool | None = None,
) -> None:
    """By default they are shown as their bestiary entry says, and grouped as the encounter does."""

    def work(draft: Draft) -> None:
        encounter = _not_camp(draft, encounter_id)
        permissions.check_open(draft, encounter_id)
        within("The number of foes", count, 1, MAX_FIGHTERS)
        key = str(bestiary_id)
        bestiary = Character.objects.bestiary_for(draft.snapshot.campaign).with_gear()
        entry = bestiary.filter(pk=key).first() if is_id(key) else None
        if entry is None:
            raise Refusal("That foe is not in the bestiary.")
        if secrecy and secrecy not in get_args(Secrecy):
            raise Refusal(f"A foe is shown as one of: {', '.join(get_args(Secrecy))}.")
        model = entry.to_fighter()
        model.secrecy, disguise = secrecy or model.secrecy, alias or model.alias
        if allies or model.side == "heroes":
            model.side, model.secrecy, disguise = "heroes", "full", ""  # Only foes have secrets.
        if disguise or model.secrecy == "disguised":
            disguise = named("A disguise", disguise or STRANGER, MAX_NAME)
        # Once the fight is on, its log speaks of those who have left, so their numbers stay theirs.
        loaded = draft.snapshot.load(encounter_id)
        others = [
            row for k, row in loaded.characters.items() if encounter.is_fight or k in loaded.table.fighters
        ]
        names = numbered(model.name, count, (row.name for row in others))
        aliases = numbered(disguise, count, (row.alias for row in others)) if disguise else [""] * count
        copies = [replace(model, name=name, alias=shown) for name, shown in zip(names, aliases, strict=True)]
        new_foes = foes.create_foes(draft, copies, [entry] * count)
        for each in new_foes:
            each.passing.ally = each.side == "heroes"
        draft.record_as(encounter_id, "Add allies" if model.side == "heroes" else "Add foes")
        draft.run(encounter_id, Join(tuple(new_foes), loaded.table.grouping if grouped is None else grouped))

    member_change(member, work, command_id, guide_only=True)


def remove_fighters(member: Member, encounter_id: int, ids: Ids, command_id: str = "") -> None:
    submit(member, encounter_id, Leave(tuple(map(str, ids))), command_id)


def begin(member: Member, encounter_id: int, command_id: str = "", roll: bool = True) -> None:
    """Benched and archived heroes stay behind."""
    submit(member, encounter_id, Begin(roll), command_id)


def end(member: Member, encounter_id: int, command_id: str = "", override: bool = False) -> None:
    submit(member, encounter_id, EndEncounter(override), command_id)


def pause(member: Member, encounter_id: int) -> None:
    _set_status(member, encounter_id, Encounter.Status.PAUSED)


def resume(member: Member, encounter_id: int) -> None:
    _set_status(member, encounter_id, Encounter.Status.RUNNING)


def show_on_tv(member: Member, encounter_id: int) -> None:
    def work(draft: Draft) -> None:
        if not _not_camp(draft, encounter_id).is_fight:
            raise Refusal("No fight is under way.")
        Encounter.objects.filter(campaign=member.campaign_id, on_tv=True).update(on_tv=False)
        Encounter.objects.filter(pk=encounter_id).update(on_tv=True)

    member_change(member, work, guide_only=True)


def rest(member: Member, hero_ids: Ids, length: Literal["rest", "downtime"], command_id: str = "") -> None:
    def work(draft: Draft) -> None:
        keys = _heroes(draft, hero_ids)
        for key in keys:
            if key not in draft.table(draft.camp).fighters:
                raise Refusal(f"{draft.characters[key].name} is in a fight, and cannot rest.")
        if length not in ("rest", "downtime"):
            raise Refusal("Choose a Rest or Downtime.")
        draft.record_as(draft.camp, length.capitalize())
        draft.run(draft.camp, Rest(tuple(keys), length))

    member_change(member, work, command_id, guide_only=True)


def create_character(
    member: Member,
    fighter: Fighter,
    kind: str = "hero",
    command_id: str = "",
    *,
    keep_retired: bool = False,
    **columns: Any,
) -> Character:
    """A hero or a bestiary entry, with any other `columns` of its row. A player's is their own hero."""
    made = member_change(
        member,
        lambda draft: create.new_character(draft, fighter, kind, columns, keep_retired=keep_retired),
        command_id,
    )
    return get_object_or_404(Character.objects.with_gear(), pk=made, campaign=member.campaign_id)


def set_archived(member: Member, character_id: int, archived: bool) -> None:
    """Archive or restore a hero or a bestiary entry. A player may do so only for their own hero."""

    def work(draft: Draft) -> None:
        key, camp = str(character_id), draft.table(draft.camp)
        row = get_object_or_404(Character, pk=character_id, campaign=member.campaign_id)
        if not draft.asker.is_guide and row.player_id != member.pk:
            raise PermissionDenied(permissions.NOT_YOURS)
        if archived and key not in camp.fighters:
            raise Refusal(f"{row.name} is in a fight. End it, or take them out of it first.")
        if archived and any(key in step.involves() for step in camp.stack):
            raise Refusal(f"{row.name} has a question to answer first.")
        Character.objects.filter(pk=character_id).update(archived=archived)

    member_change(member, work)


@transaction.atomic
def change_rules(member: Member, rule_set: str, control: bool, house: House | Mapping[str, Any]) -> None:
    """The rule set and T12's settings change between fights, and the other house rules at any time."""
    store_rules(member, rule_set, control, house)
    revalidate.refit(member.campaign_id)


def store_rules(member: Member, rule_set: str, control: bool, house: House | Mapping[str, Any]) -> None:
    """The caller refits the campaign."""

    def work(draft: Draft) -> None:
        snapshot = draft.snapshot
        if rule_set not in RULE_SETS:
            raise Refusal(f"The rule sets are {', '.join(RULE_SETS)}.")
        try:
            numbers = house if isinstance(house, House) else msgspec.convert(house, House)
        except msgspec.ValidationError as error:
            raise Refusal(f"That does not fit the house rules: {error}.") from None
        refuse(" ".join(f"{SETTINGS[name].label}: {fault}" for name, fault in house_faults(numbers).items()))
        was = snapshot.rules.house
        fixed = [
            f"The setting “{setting.label}”"
            for name, setting in SETTINGS.items()
            if setting.between_fights and numbers.value(name) != was.value(name)
        ]
        if rule_set_of(Rules(rule_set, control)) != rule_set_of(snapshot.rules):
            fixed = ["The rule set"]
        if fixed and snapshot.fights:
            raise Refusal(f"{fixed[0]} cannot change while a fight is running or paused.")
        if fixed and not all(isinstance(step, FreeRollStep) for step in snapshot.camp.table.stack):
            raise Refusal("Answer the open question before you change the rules.")
        Campaign.objects.filter(pk=member.campaign_id).update(
            rule_set=rule_set, control=control, house=numbers.changes()
        )

    member_change(member, work, guide_only=True)


def _not_camp(draft: Draft, encounter_id: int) -> Encounter:
    encounter = draft.snapshot.load(encounter_id).encounter
    if encounter.is_camp:
        raise Refusal("Pick an encounter for that.")
    return encounter


def _heroes(draft: Draft, ids: Ids) -> list[str]:
    keys = list(dict.fromkeys(map(str, ids)))
    if not keys:
        raise Refusal("Pick at least one hero.")
    if not all(key in draft.characters and is_hero(draft.characters[key]) for key in keys):
        raise Refusal("That is not one of this campaign’s heroes.")
    return keys


def _set_status(member: Member, encounter_id: int, status: Encounter.Status) -> None:
    def work(draft: Draft) -> None:
        if not _not_camp(draft, encounter_id).is_fight:
            raise Refusal("No fight is under way.")
        Encounter.objects.filter(pk=encounter_id).update(status=status)

    member_change(member, work, guide_only=True)
