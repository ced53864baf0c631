"""What adding a pack would do to a campaign. The preview shows a plan, and adding carries it out."""

import hashlib
import json
import re
from collections import defaultdict
from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple

from msgspec.structs import replace

from encounters.packs.holdings import SHEETS, Holdings, holdings, settings_in, settings_of
from rules.packs.pack import KINDS, Pack
from rules.packs.renaming import named_by, renamed
from rules.packs.tables import table_of
from rules.starter import STARTER
from sheets.models import AddedPack, Campaign, SheetField, Site
from sheets.models.catalog import BUILT_IN
from sheets.starter import CATALOG_MODELS, site_slugs
from sheets.text import fold

# "edited" and "removed" are the Guide's doing, and "dropped" is the pack's. All three are left alone.
Fate = Literal["new", "updated", "same", "edited", "removed", "dropped"]


class Change(NamedTuple):
    kind: str
    slug: str  # In the pack.
    name: str
    fate: Fate
    keys: tuple[str, ...] = ()  # Those in which the campaign's entry differs from the pack's.


class SettingChange(NamedTuple):
    path: str
    was: Any
    to: Any
    edited: bool  # The Guide has changed it since the last version, so it stays.


def digest(data: object) -> str:
    return hashlib.sha256(json.dumps(data, sort_keys=True).encode()).hexdigest()[:20]


def _values(table: dict[str, Any]) -> dict[str, Any]:
    return {key: value for key, value in table.items() if key != "slug"}


@dataclass
class Plan:
    pack: Pack
    before: AddedPack | None
    held: Holdings
    site: dict[tuple[str, str], str]  # The slug here of each shipped entry that the pack names.
    keys: dict[str, dict[str, str]] = field(default_factory=lambda: {kind: {} for kind in KINDS})
    changes: list[Change] = field(default_factory=list)
    settings: list[SettingChange] = field(default_factory=list)

    @property
    def fingerprint(self) -> str:
        return digest([self.changes, self.settings])

    def links(self, kind: str) -> dict[str, list[str]]:
        return dict(self.before.links.get(kind, {})) if self.before else {}

    def rename(self, kind: str, slug: str) -> str | None:
        return self.keys[kind].get(slug) or self.site.get((kind, slug))

    def table(self, kind: str, slug: str) -> dict[str, Any]:
        """A pack's entry as it would be here, less its slug."""
        return _values(renamed(kind, self.pack.entries(kind)[slug], self.rename))

    def differences(self, kind: str, slug: str) -> tuple[str, ...]:
        theirs, ours = (
            self.table(kind, slug),
            _values(table_of(kind, self.held[kind][self.keys[kind][slug]].entry)),
        )
        return tuple(key for key in theirs | ours if theirs.get(key) != ours.get(key))


class Digests:
    """Of entries under the pack's own slugs, so that they hold when a campaign moves to another site."""

    def __init__(self, links: dict[str, dict[str, list[str]]]) -> None:
        self.slugs = {(kind, key): slug for kind in links for slug, (key, _) in links[kind].items()}

    def of(self, kind: str, entry: Any) -> str:
        return digest(_values(renamed(kind, entry, lambda kind, key: self.slugs.get((kind, key), key))))


def plan_for(campaign: Campaign, pack: Pack) -> Plan:
    before = next((each for each in campaign.packs.all() if fold(each.name) == fold(pack.name)), None)
    pack, site = _completed(pack)
    plan = Plan(pack, before, holdings(campaign), site)
    unlinked = []
    for kind in KINDS:
        links = plan.links(kind)
        for slug in pack.entries(kind):
            # Others may name a catalog entry, so one that an admin deleted comes back.
            if slug in links and (links[slug][0] in plan.held[kind] or kind in SHEETS):
                plan.keys[kind][slug] = links[slug][0]
            else:
                unlinked.append((kind, slug))
    _adopt_equals(plan, unlinked)
    new = {(kind, slug) for kind, slug in unlinked if slug not in plan.keys[kind]}
    _give_slugs(plan, campaign)
    digests = Digests(before.links if before else {})
    for kind in KINDS:
        links, entries = plan.links(kind), pack.entries(kind)
        for slug, entry in entries.items():
            fate, keys = ("new", ()) if (kind, slug) in new else _fate(plan, kind, slug, links, digests)
            plan.changes.append(Change(kind, slug, entry.name, fate, keys))
        for slug, (key, _) in links.items():
            if slug not in entries and (held := plan.held[kind].get(key)) and held.offered:
                plan.changes.append(Change(kind, slug, held.entry.name, "dropped"))
    plan.settings = _settings(campaign, pack, before)
    return plan


def _fate(
    plan: Plan, kind: str, slug: str, links: dict[str, list[str]], digests: Digests
) -> tuple[Fate, tuple[str, ...]]:
    held = plan.held[kind].get(plan.keys[kind][slug])
    if not held or not held.offered:
        return "removed", ()
    if not (keys := plan.differences(kind, slug)):
        return "same", ()
    return "updated" if slug in links and links[slug][1] == digests.of(kind, held.entry) else "edited", keys


def _completed(pack: Pack) -> tuple[Pack, dict[tuple[str, str], str]]:
    """The pack with a copy of each shipped entry that it names and this site has deleted."""
    pack = replace(pack, **{name: dict(pack.entries(kind)) for kind, name in KINDS.items()})
    at_site, site = site_slugs(Site.load()), {}
    present = {
        kind: set(
            model.objects.filter(
                campaign=None, slug__in=[at_site(kind, slug) for slug in STARTER.entries(kind)]
            ).values_list("slug", flat=True)
        )
        for kind, model in CATALOG_MODELS.items()
    }
    waiting = [(kind, entry) for kind in KINDS for entry in pack.entries(kind).values()]
    while waiting:
        for kind, slug in named_by(*waiting.pop()):
            if slug in pack.entries(kind) or slug not in STARTER.entries(kind):
                continue
            if (here := at_site(kind, slug)) in present[kind]:
                site[kind, slug] = str(here)
            elif not (kind == "ability" and slug in BUILT_IN):  # The rules know those by slug.
                pack.entries(kind)[slug] = STARTER.entries(kind)[slug]
                waiting.append((kind, STARTER.entries(kind)[slug]))
    return pack, site


def _adopt_equals(plan: Plan, unlinked: list[tuple[str, str]]) -> None:
    """What the campaign already has is not added twice. A sheet has one field of a name, equal or not."""
    namesakes: dict[tuple[str, str, str], list[str]] = defaultdict(list)

    def likeness(kind: str, entry: Any) -> tuple[str, str, str]:
        return (kind, fold(entry.name), entry.kind) if kind == "field" else (kind, entry.name, "")

    for kind in KINDS:
        linked = set(plan.keys[kind].values())
        for key, held in plan.held[kind].items():
            if key not in linked and (held.offered or kind == "field"):
                namesakes[likeness(kind, held.entry)].append(key)
    doubtful = []
    for kind, slug in unlinked:
        if keys := namesakes[likeness(kind, plan.pack.entries(kind)[slug])]:
            plan.keys[kind][slug] = keys.pop(0)
            doubtful += [] if kind == "field" else [(kind, slug)]
    # Entries name one another, so one that proves to differ can make another differ.
    while unequal := {each for each in doubtful if plan.differences(*each)}:
        doubtful = [each for each in doubtful if each not in unequal]
        for kind, slug in unequal:
            del plan.keys[kind][slug]


def _give_slugs(plan: Plan, campaign: Campaign) -> None:
    for kind, model in ({"field": SheetField} | CATALOG_MODELS).items():
        if not (new := [each for each in plan.pack.entries(kind) if each not in plan.keys[kind]]):
            continue
        rows = campaign.sheet_fields if kind == "field" else model.objects
        taken = set(rows.values_list("slug", flat=True))
        for slug in new:
            name = slug if re.fullmatch("[a-z0-9-]+", slug) else plan.pack.entries(kind)[slug].name
            plan.keys[kind][slug] = model(campaign=campaign, name=name).free_slug(taken)
            taken.add(plan.keys[kind][slug])


def _settings(campaign: Campaign, pack: Pack, before: AddedPack | None) -> list[SettingChange]:
    now, usual = settings_of(campaign), settings_of(Campaign())
    given_before = before.settings if before else {}
    unedited = usual | given_before if before else now
    # A number that the last version gave, and this one does not, goes back to its default.
    wanted = {path: usual[path] for path in given_before if "." in path and path in usual} | settings_in(pack)
    return [
        SettingChange(path, now[path], value, unedited[path] != now[path])
        for path, value in wanted.items()
        if value != now[path]
    ]
