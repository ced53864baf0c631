"""Finding a file's text fields, skills and counters on this campaign's sheet."""

from collections.abc import Iterable, Sequence

import msgspec

from encounters.transfer.documents import FieldData
from encounters.transfer.reading import Unreadable, validate
from sheets.background import short_write
from sheets.models import Campaign, SheetField
from sheets.models.sheet_fields import MAX_SHEET_FIELDS
from sheets.text import fold


def described_fields(rows: Iterable[SheetField]) -> list[FieldData]:
    return [FieldData(**{name: getattr(row, name) for name in FieldData.__struct_fields__}) for row in rows]


def import_fields(
    campaign: Campaign, fields: Sequence[FieldData], *, may_add: bool
) -> tuple[dict[str, str], list[str]]:
    """The slug that each has here, and the names of those that were added.

    One that may not be added still gets a slug, under which a sheet keeps its value.
    """
    here = list(campaign.sheet_fields.all())
    rows = [_checked(campaign, data) for data in fields]
    if len({row.slug for row in rows}) < len(rows):
        raise Unreadable("Two of its sheet fields have the same slug.")
    slugs: dict[str, str] = {}
    for key in (lambda row: fold(row.name), lambda row: row.slug):  # One may have been renamed since.
        unused = {(row.kind, key(row)): row.slug for row in here[::-1] if row.slug not in slugs.values()}
        for row in rows:
            if row.slug not in slugs and (found := unused.pop((row.kind, key(row)), None)):
                slugs[row.slug] = found
    new, taken = [row for row in rows if row.slug not in slugs], {row.slug for row in here}
    last = max((row.position for row in here), default=0)
    for position, row in enumerate(new, last + 1):
        slug = row.free_slug(taken) if row.slug in taken else row.slug
        slugs[row.slug], row.slug, row.position = slug, slug, position
        taken.add(slug)
    if not may_add:
        return slugs, []
    if len(here) + len(new) > MAX_SHEET_FIELDS:
        raise Unreadable(f"A campaign’s sheet has at most {MAX_SHEET_FIELDS} fields of its own.")
    with short_write():
        SheetField.objects.bulk_create(new)
    return slugs, [row.name for row in new]


def _checked(campaign: Campaign, data: FieldData) -> SheetField:
    row = SheetField(**msgspec.structs.asdict(data))
    validate(row, f"The sheet field “{data.name[:60]}”")
    if not row.slug:
        raise Unreadable(f"The sheet field “{data.name}” needs a slug.")
    row.campaign = campaign
    return row
