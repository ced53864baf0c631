"""Importing a whole campaign, as a new one. It is all stored, or none of it is."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from copy import copy

import msgspec
from django.contrib.auth.models import User

from encounters.models import Encounter, Participant, Receipt, UnfinishedImport
from encounters.store import rows, stash
from encounters.store.create import MAX_CHARACTERS
from encounters.store.snapshots import Snapshot
from encounters.store.wake import touch
from encounters.transfer import pictures, unfinished
from encounters.transfer.bundles import CampaignFile, open_campaign
from encounters.transfer.catalogs import CatalogImport
from encounters.transfer.characters import columns_of, fighters_of, name_of
from encounters.transfer.checking import whole_sheet
from encounters.transfer.documents import CampaignDocument, CastData
from encounters.transfer.dry_run import check_playable
from encounters.transfer.histories import History, new_encounter
from encounters.transfer.id_mapping import IdMapping
from encounters.transfer.packs import create_packs
from encounters.transfer.posts import create_posts
from encounters.transfer.reading import Unreadable, validate
from rules.core.house import SETTINGS, house_faults
from rules.core.prices import Prices
from sheets.background import batches, short_write
from sheets.models import Campaign, Character, Member, new_token
from sheets.seats import forget_guests, guest_for


def import_campaign(user: User, content: bytes, command_id: str = "") -> tuple[Campaign, list[str]]:
    """The new campaign, and anything that its Guide should be told."""
    if repeated := _imported_before(user, command_id):
        return repeated, []
    file = open_campaign(content)
    document = file.document
    _check_lists(document)
    campaign = _new_campaign(document)
    unfinished.discard_abandoned()
    with unfinished.discarded_on_error(campaign) as mark, pictures.removed_on_error(campaign) as written:
        members = _create_members(campaign, document)
        catalog_import = CatalogImport(campaign)
        try:
            id_mapping = catalog_import.id_mapping(document)
        finally:
            mark.restored = catalog_import.restored
            mark.save()
        portraits = [
            written.portrait(pictures.portrait(file.portrait(index)))
            for index in range(len(document.portraits))
        ]
        _create_characters(campaign, document.characters, id_mapping, members, portraits)
        _create_encounters(campaign, file, id_mapping, members)
        create_packs(campaign, document, id_mapping)
        create_posts(campaign, file, members, written)
        for key in document.maps:
            written.map(campaign.pk, key, pictures.map_picture(file.map_picture(key)))
        if repeated := _finish(campaign, members[document.exported_by], user, command_id):
            unfinished.discard(campaign.pk)
            return repeated, []
    notes = ["To fit the size limit, its ended encounters cannot be undone."] if document.trimmed else []
    if document.posts_withheld:
        notes.append("Other people’s private Journal entries are not in an export, and stayed behind.")
    if catalog_import.copied:
        copied = listed(catalog_import.copied)
        notes.append(f"This site lacks, or has other numbers for: {copied}. The campaign has its own.")
    return campaign, notes


def _imported_before(user: User, command_id: str) -> Campaign | None:
    earlier = Campaign.objects.filter(members__user=user, receipts__command_id=command_id)
    return earlier.first() if command_id else None


def _finish(campaign: Campaign, seat_id: int, user: User, command_id: str) -> Campaign | None:
    """Seat the importer, unless the same form has meanwhile made another campaign, which is returned."""
    with short_write():
        User.objects.select_for_update().get(pk=user.pk)
        if repeated := _imported_before(user, command_id):
            return repeated
        if not UnfinishedImport.objects.filter(campaign=campaign).delete()[0]:
            raise Unreadable("It took too long, and was given up.")
        stand_in = Member.objects.get(pk=seat_id).user_id
        Member.objects.filter(pk=seat_id).update(user=user)
        forget_guests(stand_in)
        if command_id:
            Receipt.objects.create(campaign=campaign, command_id=command_id)
        touch(campaign.pk)
    return None


def listed(names: Sequence[str]) -> str:
    return ", ".join(names[:5]) + (f" and {len(names) - 5} more" if len(names) > 5 else "")


def _repeated(values: Iterable[object]) -> list[object]:
    return [value for value, times in Counter(values).items() if times > 1]


def _check_lists(document: CampaignDocument) -> None:
    for name in ("members", "characters", "encounters"):
        for twice in _repeated(each.id for each in getattr(document, name)):
            raise Unreadable(f"Two of its {name} have the id {twice}.")
    if sum(each.status == "camp" for each in document.encounters) > 1:
        raise Unreadable("It has more than one table between fights.")
    if sum(each.kind != "foe" for each in document.characters) > MAX_CHARACTERS:
        raise Unreadable(f"A campaign holds at most {MAX_CHARACTERS} heroes and bestiary entries.")
    if not any(each.id == document.exported_by and each.role == "guide" for each in document.members):
        raise Unreadable("Its “exported_by” is not one of its Guides.")
    if not all(re.fullmatch("[0-9a-f]{1,64}", key) for key in document.maps):
        raise Unreadable("A map’s picture has a key that is not hexadecimal.")
    kinds = {each.id: each.kind for each in document.characters}
    appearing = [key for each in document.encounters for key in each.appearances]
    if any(kinds.get(key) not in ("hero", "foe") for key in appearing):
        raise Unreadable("An encounter has someone who is not one of the file’s heroes or foes.")
    if _repeated(key for key in appearing if kinds[key] == "foe"):
        raise Unreadable("A foe appears in two encounters.")


def _new_campaign(document: CampaignDocument) -> Campaign:
    for name, fault in house_faults(document.house).items():
        raise Unreadable(f"The house rule “{SETTINGS[name].label}”: {fault}")
    prices = msgspec.structs.asdict(document.prices)
    campaign = Campaign(
        house=document.house.changes(),
        prices={name: price for name, price in prices.items() if price != getattr(Prices(), name)},
        **{
            name: getattr(document, name)
            for name in ("name", "rule_set", "control", "builds_locked", "takes_requests", "show_odds")
        },
    )
    validate(campaign, "The campaign")
    return campaign


def _create_members(campaign: Campaign, document: CampaignDocument) -> dict[int, int]:
    """Each seat waits, as a guest's, for its seat link."""
    seats = {}
    for batch in batches(document.members, 5):
        with short_write():
            for data in batch:
                member = Member(campaign=campaign, name=data.name, role=data.role, typed_dice=data.typed_dice)
                validate(member, f"The member “{data.name[:60]}”")
                member.user = guest_for(new_token(), data.name)
                member.save()
                seats[data.id] = member.pk
    return seats


def _create_characters(
    campaign: Campaign,
    cast: list[CastData],
    id_mapping: IdMapping,
    members: Mapping[int, int],
    portraits: list[str],
) -> None:
    shared = dict(Character.objects.filter(campaign=None).values_list("name", "pk"))
    columns = []
    for data in cast:
        if {data.player, data.lent_to} - {None, *members}:
            raise Unreadable(f"{name_of(data)} is played by someone who is not in the file.")
        seats = {"player_id": members.get(data.player or 0), "lent_to_id": members.get(data.lent_to or 0)}
        columns.append(
            {
                **columns_of(data, id_mapping, portraits),
                **seats,
                "benched": data.benched,
                "archived": data.archived,
            }
        )
    made: dict[str, Character] = {}
    for batch, extra in zip(batches(cast, 8), batches(columns, 8), strict=True):
        fighters = fighters_of(campaign, batch, id_mapping)
        with short_write():
            made |= rows.create(campaign, fighters, extra)
    id_mapping.fighters = {str(data.id): key for data, key in zip(cast, made, strict=True)}
    # These two name other characters, who had no ids until now.
    links = []
    for data, row in zip(cast, made.values(), strict=True):
        source = (
            shared.get(data.source)
            if isinstance(data.source, str)
            else id_mapping.fighters.get(str(data.source))
        )
        if source or row.conditions:
            conditions = id_mapping.within(whole_sheet(data.sheet, name_of(data))["conditions"])
            links.append((row.pk, source, conditions))
    for some in batches(links, 20):
        with short_write():
            for key, source, conditions in some:
                Character.objects.filter(pk=key).update(source=source, conditions=conditions)


def _create_encounters(
    campaign: Campaign, file: CampaignFile, id_mapping: IdMapping, members: Mapping[int, int]
) -> None:
    made = [new_encounter(campaign, data) for data in file.document.encounters]
    for batch in batches(made, 100):
        with short_write():
            Encounter.objects.bulk_create(batch)
    pairs = list(zip(made, file.document.encounters, strict=True))
    id_mapping.encounters = {data.id: row.pk for row, data in pairs}
    rosters = {
        row.pk: None if row.is_camp else {id_mapping.fighters[str(key)] for key in data.appearances}
        for row, data in pairs
    }
    history = History(id_mapping, members, rosters)
    for row, data in pairs:
        history.restore(row, data, file.journal(data))
    here = set(id_mapping.fighters.values())
    fighting = [
        (row, key) for row in made if row.is_fight for key in row.state.get("cast", ()) if key in here
    ]
    if _repeated(key for _, key in fighting):
        raise Unreadable("A hero is in two fights at once.")
    Participant.objects.bulk_create(
        Participant(encounter=row, character_id=int(key)) for row, key in fighting
    )
    snapshot = Snapshot.read(campaign)
    with short_write():
        stash.note_entries(campaign, snapshot.camp.records["stash"])
    for key in {snapshot.camp.encounter.pk, *rosters}:
        own = copy(snapshot)  # So that each is let go once it is checked.
        check_playable(own, own.load(key))
