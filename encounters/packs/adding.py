"""Adding a pack to a campaign. It is all stored, or none of it is."""

from collections import Counter
from typing import Any

from msgspec import convert

from encounters import lifecycle
from encounters.models import Encounter, PendingRefit
from encounters.packs.holdings import SHEETS, changed_in, settings_in, settings_of
from encounters.packs.planning import Digests, Plan, plan_for
from encounters.packs.storing import Rows, basis
from encounters.store import loading, revalidate
from encounters.store.create import MAX_CHARACTERS
from encounters.store.draft import Draft
from encounters.store.transaction import member_change
from rules.core.prices import Prices
from rules.core.refusal import Refusal
from rules.packs.pack import KINDS, Pack
from sheets.background import short_write
from sheets.limits import MAX_OWN_ENTRIES
from sheets.models import AddedPack, Campaign, Character, Member
from sheets.models.packs import MAX_BUILDS, MAX_PACKS
from sheets.models.sheet_fields import MAX_SHEET_FIELDS

Links = dict[str, dict[str, list[str]]]


def add_pack(
    guide: Member, pack: Pack, *, previewed: str = "", take_settings: bool = True, command_id: str = ""
) -> None:
    """`previewed` is the fingerprint of the plan that the Guide agreed to."""
    planned_on = basis(guide.campaign_id)
    campaign = Campaign.objects.get(pk=guide.campaign_id)
    plan = plan_for(campaign, pack)
    check_room(campaign, plan)
    rows = Rows(campaign, plan)
    links = _links(plan, _digests(plan, rows))

    def work(draft: Draft) -> None:
        played_since = draft.snapshot.campaign.revision != revision
        if stale or (played_since and basis(campaign.pk) != planned_on):
            raise Refusal("The campaign has changed since that preview. Here is a new one.")
        check_room(campaign, plan)  # Heroes take room too.
        if take_settings:
            _take_settings(guide, campaign, plan)
        rows.write()
        _remember(campaign, plan, links, take_settings)
        PendingRefit.objects.get_or_create(campaign=campaign)  # In case of a kill, for the next start.

    # Both are slow to read, so under the lock they are read again only if the campaign has changed.
    revision = loading.snapshot(campaign.pk).campaign.revision
    stale = previewed not in ("", plan.fingerprint) or basis(campaign.pk) != planned_on
    with short_write():
        member_change(guide, work, command_id, guide_only=True)
    prepared = campaign.encounters.filter(status=Encounter.Status.PREPARED).values_list("pk", flat=True)
    updated = any(change.fate == "updated" for change in plan.changes)
    revalidate.refit_in_steps(campaign.pk, prepared if updated else ())
    PendingRefit.objects.filter(campaign=campaign).delete()


def check_room(campaign: Campaign, plan: Plan) -> None:
    if not plan.before and campaign.packs.count() >= MAX_PACKS:
        raise Refusal(f"A campaign has at most {MAX_PACKS} packs.")
    heroes = campaign.characters.filter(kind=Character.Kind.HERO).count()
    room = {"field": MAX_SHEET_FIELDS, "build": MAX_BUILDS, "foe": MAX_CHARACTERS - heroes}
    added = Counter([change.kind for change in plan.changes if change.fate == "new"])
    for kind, name in KINDS.items():
        new = added[kind]
        if new > (left := max(0, room.get(kind, MAX_OWN_ENTRIES) - len(plan.held[kind]))):
            raise Refusal(f"The campaign has room for {left:,} more {name}, and the pack adds {new:,}.")


def _take_settings(guide: Member, campaign: Campaign, plan: Plan) -> None:
    if not (changed := {each.path: each.to for each in plan.settings if not each.edited}):
        return
    values = settings_of(campaign) | changed

    def part(name: str) -> dict[str, Any]:
        return {
            path.partition(".")[2]: value for path, value in values.items() if path.startswith(f"{name}.")
        }

    lifecycle.store_rules(guide, values["rules"], values["control"], part("house"))
    Campaign.objects.filter(pk=campaign.pk).update(prices=changed_in(convert(part("prices"), Prices)))


def _links(plan: Plan, digests: dict[tuple[str, str], str]) -> Links:
    """What was left alone keeps its old digest, so that it still counts as edited next time."""
    links = {kind: plan.links(kind) for kind in KINDS}
    for kind, keys in plan.keys.items():
        for slug in plan.pack.entries(kind):
            digest = digests.get((kind, slug)) or links[kind].get(slug, ["", ""])[1]
            links[kind][slug] = [keys.get(slug, "-"), digest]
    return links


def _digests(plan: Plan, rows: Rows) -> dict[tuple[str, str], str]:
    same = ((each.kind, each.slug) for each in plan.changes if each.fate == "same")
    entries = {(kind, slug): plan.held[kind][plan.keys[kind][slug]].entry for kind, slug in same}
    digests = Digests(_links(plan, {}))
    return {(kind, slug): digests.of(kind, entry) for (kind, slug), entry in (entries | rows.entries).items()}


def _remember(campaign: Campaign, plan: Plan, links: Links, took_settings: bool) -> None:
    for kind in SHEETS:  # The new ones have only now got their keys.
        for slug, key in plan.keys[kind].items():
            links[kind][slug][0] = key
    row, pack = plan.before or AddedPack(campaign=campaign), plan.pack
    row.name, row.version, row.credit, row.about = pack.name, pack.version, pack.credit, pack.about
    # A setting that was declined has not been edited, so it is offered again next time.
    declined = {each.path: each.was for each in plan.settings if not (took_settings or each.edited)}
    row.links, row.settings = links, settings_in(pack) | declined
    row.save()
