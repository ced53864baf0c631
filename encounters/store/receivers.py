"""What a change to a catalog entry or an account means for the campaigns that use it."""

from typing import Any

from django.contrib.auth.models import User
from django.db.models.signals import post_save, pre_delete
from django.dispatch import receiver

from encounters.models import Encounter
from encounters.store import revalidate, wake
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


@receiver([post_save, pre_delete], sender=User)
def follow_account(instance: User, created: bool = False, update_fields: Any = None, **_: Any) -> None:
    """Waking its campaigns closes the screens of an account that is deleted, or has a new password."""
    if not created and update_fields != {"last_login"}:
        for campaign_id in instance.memberships.order_by("campaign_id").values_list("campaign_id", flat=True):
            wake.touch(campaign_id)
