"""Importing characters: one from its own file, or the cast of a campaign."""

from collections.abc import Sequence
from typing import Any, Final

from django.shortcuts import get_object_or_404

from encounters.store import rows
from encounters.store.create import MAX_CHARACTERS
from encounters.store.draft import Draft
from encounters.store.records import untimed
from encounters.store.snapshots import heroes_and_bestiary
from encounters.store.transaction import member_change
from encounters.transfer import pictures
from encounters.transfer.catalogs import CatalogImport
from encounters.transfer.checking import whole_sheet
from encounters.transfer.documents import CharacterData, CharacterDocument
from encounters.transfer.id_mapping import CONDITION_KEYS, IdMapping, slugs_under
from encounters.transfer.reading import Unreadable, read_document, validate
from rules.core.fighter import Fighter, Passing
from rules.soundness import fighter_faults, widest_pairs
from sheets import limits
from sheets.background import run_apart
from sheets.models import Campaign, Character, Condition, Item, Member
from sheets.models.character import WRITINGS
from sheets.models.gear import GEAR
from sheets.models.records import catalogs_for, fighter_from, missing_gear

QUICKLY_READ: Final = 200_000  # Bytes. A character with a portrait and long notes is less.
MAX_ENTRIES: Final = 200  # In each of its file's catalogs.
MAX_CONDITIONS: Final = 2000  # With all that its abilities name.


def import_character(member: Member, content: bytes, command_id: str = "") -> tuple[Character, list[str]]:
    """The new character, and the names of what was added to the campaign's catalog for them."""
    document = run_apart(_read, content) if len(content) > QUICKLY_READ else _read(content)
    data, portraits = document.character, [pictures.portrait(each) for each in document.portraits[:1]]
    catalog_import = CatalogImport(member.campaign, may_add=member.is_guide)

    def work(draft: Draft) -> None:
        campaign = draft.snapshot.campaign
        if len(heroes_and_bestiary(draft.snapshot.characters)) >= MAX_CHARACTERS:
            raise Unreadable(f"A campaign holds at most {MAX_CHARACTERS} heroes and bestiary entries.")
        for kind in GEAR if member.is_guide else ():
            limits.check_room_in_catalog(campaign, kind.catalog)
        limits.check_room_in_catalog(campaign, Condition if member.is_guide else Item)
        id_mapping = catalog_import.id_mapping(document)
        (fighter,) = fighters_of(campaign, [data], id_mapping)
        if not member.is_guide:
            _check_for_player(campaign, data, fighter)
        for fault in fighter_faults(fighter.with_pairs(widest_pairs(fighter))):
            raise Unreadable(f"{fighter.name}’s sheet does not make sense. {fault}")
        fighter = fighter.with_pairs(draft.snapshot.rules.house.pairs)
        fighter.fit()
        columns = columns_of(data, id_mapping, [written.portrait(each) for each in portraits])
        # A foe belongs to an encounter, so by itself it is an entry to copy foes from.
        columns["kind"] = "hero" if data.kind == "hero" else "bestiary"
        columns["player"] = None if member.is_guide else member
        (key,) = rows.create(campaign, [untimed(fighter, Passing())], [columns])
        draft.made = int(key)

    with pictures.removed_on_error() as written:
        made = member_change(member, work, command_id)
    return get_object_or_404(Character, pk=made, campaign=member.campaign_id), catalog_import.added


def _read(content: bytes) -> CharacterDocument:
    """What is large is refused here, before the campaign is locked."""
    document = read_document(content, "character", CharacterDocument)
    for name in (*(kind.attribute for kind in GEAR), "conditions"):
        most = MAX_CONDITIONS if name == "conditions" else MAX_ENTRIES
        if len(getattr(document, name)) > most:
            raise Unreadable(f"A character’s file describes at most {most} {name}.")
    who, known = name_of(document.character), {entry.slug for entry in document.conditions}
    for slug in slugs_under(CONDITION_KEYS, whole_sheet(document.character.sheet, who)["conditions"]):
        if slug not in known:
            raise Unreadable(f"{who} has “{slug[:60]}”, which the file does not describe.")
    return document


def _check_for_player(campaign: Campaign, data: CharacterData, fighter: Fighter) -> None:
    if data.kind != "hero" or fighter.side != "heroes":
        raise Unreadable("This is a foe. Only a Guide can import one.")
    if campaign.builds_locked:
        raise Unreadable("The Guide has locked builds. Ask them to import this hero.")


def name_of(data: CharacterData) -> str:
    return f"The character “{str(data.sheet.get('name', ''))[:60]}”"


def fighters_of(
    campaign: Campaign, characters: Sequence[CharacterData], id_mapping: IdMapping
) -> list[Fighter]:
    described = {kind: getattr(id_mapping, kind.attribute) for kind in GEAR}
    sheets = []
    for data in characters:
        sheet = whole_sheet(data.sheet, name_of(data))
        for slug in missing_gear(sheet, described):
            raise Unreadable(f"{name_of(data)} has “{slug}”, which the file does not describe.")
        sheets.append(id_mapping.sheet(sheet))
    catalogs = catalogs_for(campaign, sheets)
    return [fighter_from("", sheet, catalogs) for sheet in sheets]


def columns_of(data: CharacterData, id_mapping: IdMapping, portraits: Sequence[str]) -> dict[str, Any]:
    """What a row holds beside the fighter."""
    columns = {"kind": data.kind, **{name: getattr(data, name) for name in WRITINGS}}
    columns["texts"] = id_mapping.by_field(data.texts)
    validate(Character(name="-", **columns), name_of(data))
    if data.portrait is not None and not 0 <= data.portrait < len(portraits):
        raise Unreadable(f"{name_of(data)} has a portrait that is not in the file.")
    return {**columns, "portrait": "" if data.portrait is None else portraits[data.portrait]}
