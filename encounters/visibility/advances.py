"""How a hero's sheet has changed, read back from the journal."""

from collections.abc import Callable, Iterator, Mapping
from datetime import datetime
from functools import cache
from typing import Any, NamedTuple

import msgspec
from django.core.exceptions import PermissionDenied

from encounters.store.advances import WRITTEN, advancing, maxima
from encounters.store.formats import upgraded
from encounters.store.records import Changes
from encounters.visibility.campaign import CampaignView
from rules.core.events import title
from rules.core.house import Rules
from sheets.models import Armament, Character, Technique


class Advance(NamedTuple):
    at: datetime
    by: str
    changes: list[str]


def advances_of(view: CampaignView, character: Character) -> Iterator[Advance]:
    """Newest first. What was undone never happened."""
    key, campaign_id = str(character.pk), view.campaign.pk
    if not view.viewer.controls(key):
        raise PermissionDenied("That hero is not yours to play.")
    entries = advancing(campaign_id).filter(changes__characters__has_key=key).order_by("-at", "-pk")
    names = cache(_name)
    for at, by, stored in entries.values_list("at", "member__name", "changes").iterator(200):
        changes = msgspec.convert(stored, Changes, str_keys=True)
        before, after = (
            upgraded({path: pair[side] for path, pair in changes.characters[key].items()}, changes.version)
            for side in (0, 1)
        )
        if said := [*_in_words(before, after, names), *_own_fields(before, after, view.rules)]:
            yield Advance(at, by or "Someone who has left", said)


def _in_words(before: Mapping[str, Any], after: Mapping[str, Any], name: Callable[..., str]) -> Iterator[str]:
    """Damage, Uses and wielding are play, and are left to the log."""
    for path, new in after.items():
        old = before[path]
        kind, _, slug = path.partition("/")
        if path in WRITTEN:
            yield f"{title(path)} {_shown(path, old)} → {_shown(path, new)}"
        elif kind == "carried" and slug and not (old and new):
            yield f"{'Gained' if new else 'Discarded'}: {name(Armament, (new or old)['armament'])}"
        elif kind == "known" and slug and not (old and new):
            yield f"Learned: {name(Technique, slug)}" if new else f"Forgot: {name(Technique, slug)}"
        elif kind == "known" and slug and old and old["rank"] != new["rank"]:
            yield f"{name(Technique, slug)} Rank {old['rank']} → {new['rank']}"


def _own_fields(before: Mapping[str, Any], after: Mapping[str, Any], rules: Rules) -> Iterator[str]:
    for slug, score in after.get("skills", {}).items():
        if score != (old := before["skills"].get(slug, 0)):
            yield f"{rules.name_of(slug)} {old} → {score}"
    for slug, most in maxima(after.get("counters", {})).items():
        if most != maxima(before["counters"]).get(slug):
            yield f"Maximum {rules.name_of(slug)} is now {most}"


def _shown(path: str, value: object) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    return "derived" if value is None else f"d{value}" if path.endswith("_die") else str(value)


def _name(catalog: type[Armament] | type[Technique], slug: str) -> str:
    return catalog.objects.filter(slug=slug).values_list("name", flat=True).first() or title(slug)
