"""How a hero's sheet has changed, read back from the journal."""

from collections.abc import Iterator, Mapping
from datetime import datetime
from typing import Any, Final, NamedTuple

import msgspec
from django.core.exceptions import PermissionDenied

from encounters.models import Entry
from encounters.store.formats import upgraded
from encounters.store.records import Changes
from encounters.visibility.campaign import CampaignView
from rules.core.events import title
from sheets.models import Armament, Character, Technique
from sheets.models.records import BUILD_FIELDS

WRITTEN: Final = ("name", "experience", *BUILD_FIELDS)


class Advance(NamedTuple):
    at: datetime
    by: str
    changes: list[str]


def advances_of(view: CampaignView, character: Character) -> Iterator[Advance]:
    """Newest first. What was undone never happened."""
    key, campaign_id = str(character.pk), view.campaign.pk
    if not view.viewer.controls(key):
        raise PermissionDenied("That hero is not yours to play.")
    entries = Entry.objects.filter(
        encounter__campaign=campaign_id, status=Entry.Status.DONE, changes__characters__has_key=key
    )
    for at, by, stored in entries.order_by("-pk").values_list("at", "member__name", "changes").iterator(200):
        changes = msgspec.convert(stored, Changes, str_keys=True)
        before, after = (
            upgraded({path: pair[side] for path, pair in changes.characters[key].items()}, changes.version)
            for side in (0, 1)
        )
        if said := list(_in_words(before, after)):
            yield Advance(at, by or "Someone who has left", said)


def _in_words(before: Mapping[str, Any], after: Mapping[str, Any]) -> Iterator[str]:
    """Damage, Uses and wielding are play, and are left to the log."""
    for path, new in after.items():
        old = before[path]
        kind, _, slug = path.partition("/")
        if path in WRITTEN:
            yield f"{title(path)} {_shown(path, old)} → {_shown(path, new)}"
        elif kind == "carried" and slug and not (old and new):
            yield f"{'Gained' if new else 'Discarded'}: {_name(Armament, (new or old)['armament'])}"
        elif kind == "known" and slug and not (old and new):
            yield f"Learned: {_name(Technique, slug)}" if new else f"Forgot: {_name(Technique, slug)}"
        elif kind == "known" and slug and old and old["rank"] != new["rank"]:
            yield f"{_name(Technique, slug)} Rank {old['rank']} → {new['rank']}"


def _shown(path: str, value: object) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    return "derived" if value is None else f"d{value}" if path.endswith("_die") else str(value)


def _name(catalog: type[Armament] | type[Technique], slug: str) -> str:
    return catalog.objects.filter(slug=slug).values_list("name", flat=True).first() or title(slug)
