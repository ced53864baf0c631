"""The party's stash as one record of the camp. Like a sheet, it names catalog entries by slug."""

from typing import Final

from encounters.store.formats import Records
from rules.core.table import Stash
from sheets.models import Campaign, Stashed
from sheets.models.gear import GEAR
from sheets.models.records import catalogs_for, gear_from, gear_records

KINDS: Final = tuple(kind for kind in GEAR if kind.attribute in Stash.__struct_fields__)


def stash_records(stash: Stash) -> Records:
    records = {"coin": stash.coin}
    for kind in KINDS:
        records |= gear_records(kind, getattr(stash, kind.attribute).values())
    return records


def stash_from(records: Records, campaign: Campaign) -> Stash:
    catalogs = catalogs_for(campaign, [records])
    return Stash(coin=records["coin"], **{k.attribute: gear_from(k, records, catalogs) for k in KINDS})


def note_entries(campaign: Campaign, records: Records | None) -> None:
    """Keep `Stashed` in step with the stash."""
    Stashed.objects.filter(campaign=campaign).delete()
    Stashed.objects.bulk_create(
        Stashed(campaign=campaign, **{f"{kind.entry}_id": key})
        for kind in KINDS
        for key in kind.entry_ids(kind.slugs_in(records or {}).values()).values()
    )
