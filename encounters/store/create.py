"""New encounters and characters. Making one cannot be undone: it is deleted or archived instead."""

from collections.abc import Mapping
from copy import copy
from typing import Any, Final

from django.core.exceptions import PermissionDenied, ValidationError
from django.db import models
from msgspec.structs import replace

from encounters.models import Encounter
from encounters.store import foes, plans, rows
from encounters.store.draft import Draft
from encounters.store.permissions import GUIDE_ONLY
from encounters.store.records import state_of, untimed
from encounters.store.snapshots import heroes_and_bestiary, is_hero
from rules.commands.base import named, within
from rules.commands.sheet import MAX_TECHNIQUES
from rules.core.fighter import Fighter, Passing
from rules.core.limits import MAX_ARMAMENTS, MAX_ITEMS, MAX_NAME
from rules.core.refusal import Refusal, refuse
from rules.soundness import fighter_faults
from sheets.models import Character
from sheets.models.character import WRITINGS
from sheets.models.records import fighter_columns, with_catalog_gear, without_secrets

MAX_CHARACTERS: Final = 500  # Heroes and bestiary entries, in one campaign.
MAX_ENCOUNTERS: Final = 2000


def new_encounter(draft: Draft, name: str, notes: str) -> int:
    if draft.snapshot.campaign.encounters.exclude(status="camp").count() >= MAX_ENCOUNTERS:
        raise Refusal(f"A campaign holds at most {MAX_ENCOUNTERS:,} encounters. Delete an old one first.")
    encounter = Encounter(campaign=draft.snapshot.campaign, name=named("A name", name, MAX_NAME), notes=notes)
    encounter.state = state_of({"grouping": True}, 0)
    _check_fields(encounter)
    encounter.save()
    draft.made = encounter.pk
    return encounter.pk


def prepare_like(draft: Draft, old: Encounter) -> int:
    snapshot = draft.snapshot
    table = snapshot.load(old.pk).table
    plan = Encounter.objects.values_list("plan", flat=True).get(pk=old.pk)
    if table.phase == "prepared":
        plan = plans.plan_of(table, snapshot.characters)
    if not plan:
        raise Refusal("This encounter has no plan to run again.")
    table = plans.table_of(plan, snapshot)
    made = new_encounter(draft, old.name, old.notes)
    keys = [key for key in table.fighters if not is_hero(snapshot.characters[key])]
    planned = [untimed(table.fighters[key], Passing()) for key in keys]
    copies = dict(
        zip(keys, foes.create_foes(draft, planned, [snapshot.characters[k] for k in keys]), strict=True)
    )
    ids = {key: copies[key].id if key in copies else key for key in table.fighters}
    fighters = {}
    for key, fighter in table.fighters.items():
        fighters[ids[key]] = fresh = untimed(copies.get(key, fighter), fighter.passing)
        if key in copies:
            fresh.conditions = [replace(c, fighter=ids.get(c.fighter, "")) for c in fighter.conditions]
            draft.fighters[fresh.id] = fresh
    # A copy, because other threads share the snapshot, and this encounter may yet be rolled back.
    draft.snapshot = copy(snapshot)
    draft.snapshot.load(made)
    draft.tables[made] = replace(table, fighters=fighters, order=[ids[k] for k in table.order if k in ids])
    return made


def new_character(
    draft: Draft, fighter: Fighter, kind: str, columns: Mapping[str, Any], *, keep_retired: bool = False
) -> int:
    member, campaign = draft.member, draft.snapshot.campaign
    if member and not member.is_guide:
        if kind != Character.Kind.HERO or fighter.side != "heroes":
            raise PermissionDenied(GUIDE_ONLY)
        columns = {name: columns[name] for name in (*WRITINGS, "portrait") if name in columns}
        columns["player"] = member
    if kind not in (Character.Kind.HERO, Character.Kind.BESTIARY):
        raise Refusal("A new character is a hero or a bestiary entry.")
    if len(heroes_and_bestiary(draft.snapshot.characters)) >= MAX_CHARACTERS:
        raise Refusal(f"A campaign holds at most {MAX_CHARACTERS} heroes and bestiary entries.")
    fighter = untimed(fighter.copy(), Passing())
    fighter.name = named("A name", fighter.name, MAX_NAME)
    within("The number of armaments", len(fighter.armaments), 0, MAX_ARMAMENTS)
    within("The number of techniques", len(fighter.techniques), 0, MAX_TECHNIQUES)
    within("The number of items", len(fighter.items), 0, MAX_ITEMS)
    fighter = with_catalog_gear(fighter, campaign, retired=keep_retired)
    if member and not member.is_guide:
        fighter = without_secrets(fighter)
    (fighter,) = foes.fitted(draft, [fighter])
    refuse(" ".join(fighter_faults(fighter)))
    row = Character(campaign=campaign, kind=kind, **{**fighter_columns(fighter), **columns})
    if {row.player_id, row.lent_to_id} - {None, *draft.snapshot.members}:
        raise Refusal("That player is not in this campaign.")
    _check_fields(row)
    (key,) = rows.create(campaign, [fighter], [{"kind": kind, **columns}])
    draft.made = int(key)
    return draft.made


def _check_fields(row: models.Model) -> None:
    try:
        row.clean_fields(exclude=["campaign", "source", "player", "lent_to", "portrait"])
    except ValidationError as error:
        faults = (f"{name.capitalize()}: {said[0]}" for name, said in error.message_dict.items())
        raise Refusal(" ".join(faults)) from None
