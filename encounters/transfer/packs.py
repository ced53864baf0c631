"""A campaign's starter builds, and its record of the packs that it has had, in a campaign's file."""

from encounters.transfer.documents import BuildData, CampaignDocument, PackData
from encounters.transfer.id_mapping import IdMapping
from encounters.transfer.mentions import Mentions
from encounters.transfer.reading import Unreadable, validate
from rules.abilities.reading import Unreadable as BadEntry
from rules.packs.keys import bad_text, plain
from rules.packs.renaming import renamed
from rules.packs.sheets import loose_build
from sheets.background import short_write
from sheets.models import AddedPack, Campaign, StarterBuild
from sheets.models.records import fighter_records


def described_packs(campaign: Campaign) -> list[PackData]:
    return [PackData(**row) for row in campaign.packs.values(*PackData.__struct_fields__)]


def described_builds(campaign: Campaign, mentions: Mentions) -> list[BuildData]:
    rows = list(campaign.builds.all())
    mentions.add((fighter_records(row.to_sheet().fighter) for row in rows), ())
    return [BuildData(id=row.pk, table=row.table) for row in rows]


def create_packs(campaign: Campaign, document: CampaignDocument, id_mapping: IdMapping) -> None:
    keys = {
        "field": id_mapping.sheet_fields,
        "armament": id_mapping.armaments,
        "condition": id_mapping.conditions,
        "ability": id_mapping.techniques,
        "item": id_mapping.items,
        "foe": id_mapping.fighters,
        "build": {},
    }
    for build in document.builds:
        try:
            if faults := dict(bad_text(build.table)):
                raise BadEntry(faults)
            table = renamed("build", loose_build(build.table), lambda kind, key: keys[kind].get(key))
        except BadEntry as error:
            raise Unreadable(f"The starter build with the id {build.id}, {str(error)[:200]}") from None
        with short_write():
            keys["build"][str(build.id)] = str(StarterBuild.objects.create(campaign=campaign, table=table).pk)
    if len({pack.name for pack in document.packs}) < len(document.packs):
        raise Unreadable("Two of its packs have the same name.")
    for pack in document.packs:
        row = AddedPack(campaign=campaign, **plain(pack))
        validate(row, f"The pack “{pack.name[:60]}”")
        for path, cause in bad_text([row.links, row.settings]):
            raise Unreadable(f"The pack “{pack.name}”, {path}: {cause}")
        # What the Guide had deleted gets a key that no row can have.
        row.links = {
            kind: {slug: [keys[kind].get(key, "-"), digest] for slug, (key, digest) in links.items()}
            for kind, links in pack.links.items()
        }
        with short_write():
            row.save()
