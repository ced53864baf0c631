"""A character or a campaign as a file. No token, password or account name is in either."""

from collections.abc import Iterable, Iterator
from typing import Any

import msgspec
from django.db import transaction
from django.db.models import Q

from encounters import read
from encounters.map_pictures import path_of
from encounters.models import Encounter, Entry
from encounters.store import formats
from encounters.store.formats import Records
from encounters.store.records import untimed
from encounters.transfer import documents as shapes
from encounters.transfer.catalogs import described
from encounters.transfer.pictures import PortraitList
from encounters.transfer.reading import excess
from rules.codec import to_data
from rules.core.fighter import Fighter, Passing
from sheets.models import Armament, Campaign, Character, Member, Technique
from sheets.models.records import fighter_records


def character_file(character: Character) -> bytes:
    """What is timed by the turns of a fight stays behind with it."""
    portraits, fighter = PortraitList(), untimed(character.to_fighter(), Passing())
    data = shapes.CharacterData(**_character(character, fighter, portraits))
    document = shapes.CharacterDocument(
        standfast="character",
        version=formats.current(),
        character=data,
        portraits=portraits.pictures,
        **_catalogs(character.campaign, [data.sheet], Q(pk=None)),
    )
    return msgspec.json.format(msgspec.json.encode(document)) + b"\n"


def campaign_file(guide: Member) -> bytes:
    with transaction.atomic():
        document = _campaign(read.lock(guide.campaign_id), guide)
    content = msgspec.json.encode(document)
    if not excess(content):
        return content
    document.trimmed = True
    for encounter in document.encounters:
        for entry in encounter.journal if encounter.status == "ended" else ():
            entry.changes, entry.status = {}, "fixed" if entry.status in ("done", "fixed") else "dropped"
    return msgspec.json.encode(document)


def _character(row: Character, fighter: Fighter, portraits: PortraitList) -> dict[str, Any]:
    return {
        "kind": row.kind,
        "sheet": {"version": formats.current(), **to_data(fighter_records(fighter))},
        "notes": row.notes,
        "inventory": row.inventory,
        "portrait": portraits.index_of(row.portrait.name or ""),
    }


def _catalogs(campaign: Campaign | None, sheets: Iterable[Records], also: Q) -> dict[str, Any]:
    carried, known = set(), set()
    for sheet in sheets:
        carried |= {
            value["armament"] for path, value in sheet.items() if path.startswith("carried/") and value
        }
        known |= {path.removeprefix("known/") for path in sheet if path.startswith("known/")}
    armaments = Armament.objects.visible_to(campaign).filter(Q(slug__in=carried) | also)
    techniques = Technique.objects.visible_to(campaign).filter(Q(slug__in=known) | also)
    return {
        "armaments": described(list(armaments), shapes.ArmamentData),
        "techniques": described(list(techniques), shapes.TechniqueData),
    }


def _campaign(campaign: Campaign, guide: Member) -> shapes.CampaignDocument:
    portraits = PortraitList()
    rows = Character.objects.with_gear().filter(campaign=campaign)
    shared = dict(Character.objects.filter(campaign=None).values_list("pk", "name"))
    characters = [
        shapes.CastData(
            **_character(row, row.to_fighter(), portraits),
            id=row.pk,
            player=row.player_id,
            lent_to=row.lent_to_id,
            benched=row.benched,
            archived=row.archived,
            source=shared.get(row.source_id or 0, row.source_id),
        )
        for row in rows
    ]
    encounters = [_encounter(row) for row in campaign.encounters.prefetch_related("appearances", "entries")]
    # Undo and "run again" can bring back gear and pictures that nothing has now.
    sheets = [each.sheet for each in characters]
    sheets += [sheet for each in encounters for sheet in each.plan.get("foes", {}).values()]
    sheets += _sides(encounters, "characters")
    tables = [table for each in encounters for table in (each.state, each.plan.get("table", {}))]
    images = {table.get("scene/image") for table in (*tables, *_sides(encounters, "encounters"))}
    paths = {key: path_of(campaign.pk, key) for key in sorted(filter(None, images))}
    return shapes.CampaignDocument(
        standfast="campaign",
        version=formats.current(),
        name=campaign.name,
        rule_set=campaign.rule_set,
        control=campaign.control,
        house=msgspec.convert(campaign.house, shapes.HouseData),
        builds_locked=campaign.builds_locked,
        show_odds=campaign.show_odds,
        exported_by=guide.pk,
        trimmed=False,
        members=[
            shapes.MemberData(**row) for row in campaign.members.values("id", "name", "role", "typed_dice")
        ],
        characters=characters,
        encounters=encounters,
        portraits=portraits.pictures,
        maps={key: path.read_bytes() for key, path in paths.items() if path.is_file()},
        **_catalogs(campaign, sheets, Q(campaign=campaign)),
    )


def _sides(encounters: list[shapes.EncounterData], kind: str) -> Iterator[Records]:
    for entry in (entry for encounter in encounters for entry in encounter.journal):
        for changed in entry.changes.get(kind, {}).values():
            yield from ({path: pair[side] for path, pair in changed.items()} for side in (0, 1))


def _encounter(row: Encounter) -> shapes.EncounterData:
    status: Any = row.status
    return shapes.EncounterData(
        id=row.pk,
        name=row.name,
        notes=row.notes,
        status=status,
        created=row.created,
        appearances=sorted(each.character_id for each in row.appearances.all()),
        state=row.state,
        plan=row.plan,
        journal=[_entry(entry) for entry in row.entries.all()],
    )


def _entry(row: Entry) -> shapes.EntryData:
    values = {name: getattr(row, name) for name in ("label", "status", "rolled", "at", "events", "changes")}
    return shapes.EntryData(member=row.member_id, **values)
