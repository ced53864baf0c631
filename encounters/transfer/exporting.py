"""A character or a campaign as a file. No token, password or account name is in either."""

from collections.abc import Container, Iterator, Mapping
from typing import Any, cast

import msgspec
from msgspec.structs import replace

from encounters.map_pictures import path_of
from encounters.models import Appearance, Entry
from encounters.store import formats
from encounters.store.advances import STANDING, advances_only
from encounters.store.formats import Records
from encounters.store.records import untimed
from encounters.transfer import documents as shapes
from encounters.transfer.bundles import bundled
from encounters.transfer.mentions import Mentions, fields_named
from encounters.transfer.packs import described_builds, described_packs
from encounters.transfer.pictures import PortraitList
from encounters.transfer.posts import described_posts
from encounters.transfer.reading import excess
from encounters.transfer.sheet_fields import described_fields
from rules.codec import to_data
from rules.core.fighter import Fighter, Passing
from sheets.background import steady_read
from sheets.models import Campaign, Character, Condition, Member, SheetField, Technique
from sheets.models.character import WRITINGS
from sheets.models.records import fighter_records, without_secrets


def character_file(character: Character, *, for_guide: bool = True) -> bytes:
    """What is timed by the turns of a fight stays behind with it. A player gets no Guide-only entry (A8)."""
    portraits, fighter = PortraitList(), untimed(character.to_fighter(), Passing())
    if not for_guide:
        fighter = without_secrets(fighter)
        asked = Technique.objects.filter(slug__in=[each.key for each in fighter.request], guide_only=True)
        hidden = {("technique", slug) for slug in asked.values_list("slug", flat=True)}
        fighter.request = [each for each in fighter.request if (each.kind, each.key) not in hidden]
    entries = Condition.objects.filter(slug__in=[each.entry for each in fighter.conditions if each.entry])
    secret = dict(entries.values_list("slug", "guide_only"))
    fighter.conditions = [
        each if each.entry in secret else replace(each, entry=msgspec.UNSET)  # It has been deleted.
        for each in fighter.conditions
        if for_guide or not secret.get(each.entry or "")
    ]
    data = shapes.CharacterData(**_character(character, fighter, portraits))
    catalogs = Mentions([data.sheet]).catalogs(character.campaign, all_own=False, secrets=for_guide)
    fields = SheetField.objects.filter(campaign=character.campaign_id, slug__in=fields_named(data, catalogs))
    document = shapes.CharacterDocument(
        standfast="character",
        version=formats.current(),
        character=data,
        portraits=portraits.pictures,
        sheet_fields=described_fields(fields),
        **catalogs,
    )
    return msgspec.json.format(msgspec.json.encode(document)) + b"\n"


def campaign_file(guide: Member) -> bytes:
    """JSON if an import would take it, if need be without the undo of ended encounters. Otherwise a ZIP."""
    mentions = Mentions()
    with steady_read():
        campaign = Campaign.objects.get(pk=guide.campaign_id)
        journals = _journals(campaign, mentions)
        document = _campaign(campaign, guide, mentions)
    if not excess(content := _joined(document, journals)):
        return content
    heroes = {str(each.id) for each in document.characters if each.kind == "hero"}
    trimmed = journals | {
        each.id: [_without_undo(entry, heroes) for entry in journals[each.id]]
        for each in document.encounters
        if each.status == "ended"
    }
    if not excess(content := _joined(replace(document, trimmed=True), trimmed)):
        return content
    return bundled(document, journals)


def _joined(document: shapes.CampaignDocument, journals: Mapping[int, list[bytes]]) -> bytes:
    encounters = [
        replace(each, journal=[cast(Any, msgspec.Raw(entry)) for entry in journals[each.id]])
        for each in document.encounters
    ]
    return msgspec.json.encode(replace(document, encounters=encounters))


def _without_undo(encoded: bytes, heroes: Container[str]) -> bytes:
    entry = msgspec.json.decode(encoded, type=shapes.EntryData)
    stands = entry.status in STANDING
    entry.changes = advances_only(entry.changes, heroes) if stands else {}
    entry.status = "fixed" if stands else "dropped"
    return msgspec.json.encode(entry)


def _character(row: Character, fighter: Fighter, portraits: PortraitList) -> dict[str, Any]:
    return {
        "kind": row.kind,
        "sheet": {"version": formats.current(), **to_data(fighter_records(fighter))},
        **{name: getattr(row, name) for name in WRITINGS},
        "portrait": portraits.index_of(row.portrait.name or ""),
    }


def _campaign(campaign: Campaign, guide: Member, mentions: Mentions) -> shapes.CampaignDocument:
    """With empty journals."""
    portraits = PortraitList()
    rows = Character.objects.with_gear().filter(campaign=campaign).iterator(500)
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
    encounters = _encounters(campaign)
    mentions.add((each.sheet for each in characters), ())
    for each in encounters:  # "Run again" can bring back gear and pictures that nothing has now.
        mentions.add(each.plan.get("foes", {}).values(), (each.state, each.plan.get("table", {})))
    paths = {key: path_of(campaign.pk, key) for key in sorted(mentions.images)}
    return shapes.CampaignDocument(
        standfast="campaign",
        version=formats.current(),
        name=campaign.name,
        rule_set=campaign.rule_set,
        control=campaign.control,
        house=msgspec.convert(campaign.house, shapes.HouseData),
        builds_locked=campaign.builds_locked,
        takes_requests=campaign.takes_requests,
        prices=campaign.price_list(),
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
        sheet_fields=described_fields(campaign.sheet_fields.all()),
        builds=described_builds(campaign, mentions),
        packs=described_packs(campaign),
        **described_posts(campaign, guide),
        **mentions.catalogs(campaign, all_own=True),
    )


def _encounters(campaign: Campaign) -> list[shapes.EncounterData]:
    rows: Any = campaign.encounters.values("id", "name", "notes", "status", "created", "state", "plan")
    found = {row["id"]: shapes.EncounterData(**row, appearances=[], journal=[]) for row in rows}
    appearances = Appearance.objects.filter(encounter__campaign=campaign).order_by("character_id")
    for encounter_id, character_id in appearances.values_list("encounter", "character"):
        found[encounter_id].appearances.append(character_id)
    return list(found.values())


def _journals(campaign: Campaign, mentions: Mentions) -> dict[int, list[bytes]]:
    """Each entry is encoded as it is read: as objects, a journal takes ten times the memory."""
    journals: dict[int, list[bytes]] = {key: [] for key in campaign.encounters.values_list("pk", flat=True)}
    entries = Entry.objects.filter(encounter__campaign=campaign).order_by("encounter_id", "pk")
    for row in entries.values_list("encounter", *shapes.EntryData.__struct_fields__).iterator(200):
        entry = shapes.EntryData(**dict(zip(shapes.EntryData.__struct_fields__, row[1:], strict=True)))
        mentions.add(_sides(entry, "characters"), _sides(entry, "encounters"))  # Undo brings these back.
        journals[row[0]].append(msgspec.json.encode(entry))
    return journals


def _sides(entry: shapes.EntryData, kind: str) -> Iterator[Records]:
    for changed in entry.changes.get(kind, {}).values():
        yield from ({path: pair[side] for path, pair in changed.items()} for side in (0, 1))
