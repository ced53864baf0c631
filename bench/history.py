"""A campaign that has been played for two years, built in bulk from one real fight."""

from itertools import cycle, islice

import msgspec
from django.db import transaction
from msgspec.structs import replace

from bench.client import Party
from bench.probes import next_command
from encounters import lifecycle, read, write
from encounters.models import Entry
from encounters.store import plans, rows
from encounters.transfer.documents import CampaignDocument, EntryData
from encounters.transfer.exporting import campaign_file
from encounters.transfer.histories import History, new_encounter
from encounters.transfer.id_mapping import IdMapping
from rules.commands.sheet import Award
from sheets.models import Character, Member
from sheets.starter.builds import BUILDS


@transaction.atomic
def play_once(party: Party, moves: int = 40) -> None:
    """Play the party's fight for a while and end it, with experience during it and a Rest after."""
    guide = Member.objects.get(campaign=party.campaign, role="guide")
    heroes = tuple(seat.hero for seat in party.seats[1:])
    for _ in range(moves):
        table = read.snapshot(party.campaign).load(party.encounter).table
        if (command := next_command(table)) is None:
            break
        write.submit(guide, party.encounter, command)
    write.submit(guide, party.encounter, Award(heroes, 1))
    lifecycle.end(guide, party.encounter, override=True)
    write.submit(guide, read.snapshot(party.campaign).camp.encounter.pk, Award(heroes, 1))
    lifecycle.rest(guide, heroes, "rest")


@transaction.atomic
def lengthen(party: Party, *, encounters: int, heroes: int, steps: int, between: int) -> None:
    """After `play_once`. Each copy of its fight has foes of its own and `steps` entries."""
    guide = Member.objects.get(campaign=party.campaign, role="guide")
    campaign, seated = guide.campaign, [seat.hero for seat in party.seats[1:]]
    document = msgspec.json.decode(campaign_file(guide), type=CampaignDocument)
    fight = next(each for each in document.encounters if each.id == party.encounter)
    camp = next(each.id for each in document.encounters if each.status == "camp")
    members = {each.id: each.id for each in document.members}

    builds = islice(cycle(BUILDS.values()), heroes - len(seated))
    others = [replace(build.fighter, name=f"Veteran {n}") for n, build in enumerate(builds)]
    rows.create(campaign, others, [{"player_id": key} for key in islice(cycle(members), len(others))])

    foes = list(Character.objects.with_gear().filter(campaign=campaign, kind="foe"))
    fighters = [row.to_fighter() for row in foes]
    for number in range(1, encounters):
        copies = rows.create(campaign, fighters, [plans.inherited(row) for row in foes])
        ids = {key: key for key in seated} | {str(row.pk): key for row, key in zip(foes, copies, strict=True)}
        row = new_encounter(campaign, replace(fight, name=f"Fight {number}"))
        row.save()
        rosters: dict[int, set[str] | None] = {row.pk: set(ids.values()), camp: None}
        history = History(IdMapping(ids, {fight.id: row.pk, camp: camp}), members, rosters)
        history.restore(row, fight, iter(_stretched(fight.journal, steps)))

    columns = ("encounter_id", "member_id", "label", "events", "changes", "advances")
    models = list(Entry.objects.filter(encounter=camp).values(*columns))
    Entry.objects.bulk_create(Entry(**values) for values in islice(cycle(models), between))
    lifecycle.touch(party.campaign)


def _stretched(journal: list[EntryData], steps: int) -> list[EntryData]:
    """Its moves over and over, then the award and the end."""
    return [*islice(cycle(journal[:-2]), steps - 2), *journal[-2:]]
