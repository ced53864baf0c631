"""Fit fighters to an imported catalog one campaign at a time, so that no table waits for all of them."""

from collections.abc import Set
from typing import Any

from django.db.models import F
from django.dispatch import receiver

from encounters.models import Encounter, PendingRefit
from encounters.store import revalidate, stash
from sheets.background import short_write
from sheets.models import Campaign, Condition, Stashed
from sheets.models.gear import GEAR
from sheets.signals import catalog_imported, catalog_importing


def _affected(kind: str, slugs: Set[str]) -> set[int]:
    if kind == Condition.kind:  # The site's conditions are part of every campaign's rules.
        return set(Campaign.objects.values_list("pk", flat=True))
    gear = next(gear for gear in GEAR if gear.entry == kind)
    uses = gear.model.objects.filter(character__campaign__isnull=False).order_by()
    pairs = list(uses.values_list("character__campaign", f"{kind}__slug").distinct())
    if gear in stash.KINDS:
        pairs += Stashed.objects.values_list("campaign", f"{kind}__slug")
    return {campaign_id for campaign_id, slug in pairs if slug in slugs}


@receiver(catalog_importing)
def note_refits(kind: str, slugs: Set[str], **_: Any) -> None:
    campaigns = sorted(_affected(kind, slugs))
    PendingRefit.objects.bulk_create(
        (PendingRefit(campaign_id=key) for key in campaigns), ignore_conflicts=True
    )
    Campaign.objects.filter(pk__in=campaigns).update(revision=F("revision") + 1)  # Retires their snapshots.


@receiver(catalog_imported)
def finish_refits(**_: Any) -> None:
    """It also runs at each start, in case an import was killed after its commit."""
    for campaign_id in list(PendingRefit.objects.values_list("campaign", flat=True)):
        with short_write():
            if PendingRefit.objects.filter(campaign=campaign_id).delete()[0]:
                prepared = Encounter.objects.filter(campaign=campaign_id, status=Encounter.Status.PREPARED)
                revalidate.refit(campaign_id, prepared.values_list("pk", flat=True))
