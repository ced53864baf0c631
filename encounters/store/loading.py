"""Read a campaign once for each change, however many screens show it."""

from django.db import transaction
from django.http import Http404

from encounters.store import cache
from encounters.store.snapshots import Snapshot
from sheets.models import Campaign
from sheets.models.fields import MAX_ID
from sheets.queries import CAMPAIGN


def snapshot(campaign_id: int) -> Snapshot:
    """The campaign as it stands. When nothing has changed, this takes one query."""
    campaign = _campaign(campaign_id, locking=False)
    if found := cache.find(campaign):
        return found
    found = Snapshot.read(campaign)
    if Campaign.objects.filter(pk=campaign_id, revision=campaign.revision).exists():
        cache.keep(found)
        return found
    # A change landed between two of those queries, so they may not agree.
    with transaction.atomic():
        return locked_snapshot(lock(campaign_id))


def lock(campaign_id: int) -> Campaign:
    """Hold off every other change to this campaign until the transaction ends."""
    return _campaign(campaign_id, locking=True)


def locked_snapshot(campaign: Campaign) -> Snapshot:
    if not (found := cache.find(campaign)):
        found = Snapshot.read(campaign)
        cache.keep(found)
    return found


def _campaign(campaign_id: int, *, locking: bool) -> Campaign:
    if 0 < campaign_id <= MAX_ID and (campaign := CAMPAIGN.find(campaign_id, locking=locking)):
        return campaign
    raise Http404
