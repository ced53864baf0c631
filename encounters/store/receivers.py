"""Revalidate the fighters who use a catalog entry when it changes."""

from typing import Any

from django.dispatch import receiver

from encounters.models import Encounter
from encounters.store import revalidate
from sheets.models.gear import GEAR
from sheets.signals import catalog_changed


@receiver(catalog_changed)
def follow_catalog(kind: str, slug: str, **_: Any) -> None:
    model = next(gear.model for gear in GEAR if gear.entry == kind)
    uses = model.objects.filter(**{f"{kind}__slug": slug}, character__campaign__isnull=False)
    # In order of id, so that two edits take their locks in the same order.
    campaigns = uses.order_by("character__campaign_id").values_list("character__campaign_id", flat=True)
    for campaign_id in campaigns.distinct():
        prepared = Encounter.objects.filter(
            campaign=campaign_id,
            status=Encounter.Status.PREPARED,
            appearances__character__in=uses.filter(character__kind="foe").values("character"),
        )
        revalidate.refit(campaign_id, prepared.values_list("pk", flat=True).distinct())
