"""What a change to a catalog entry or an account means for the campaigns that use it."""

from typing import Any

from django.contrib.auth.models import User
from django.db.models.signals import post_delete, post_save, pre_delete
from django.dispatch import receiver

from encounters.models import Encounter
from encounters.store import revalidate, stash, wake
from sheets.models import Campaign, Character, Condition, Stashed
from sheets.models.gear import GEAR
from sheets.signals import catalog_changed, sheet_fields_changed


@receiver(catalog_changed)
def follow_catalog(kind: str, slug: str, **_: Any) -> None:
    if kind == Condition.kind:
        _follow_condition(Condition.objects.get(slug=slug))
        # SQLite cannot look inside a JSON list, but both databases can search its text.
        bearers = Character.objects.filter(conditions__icontains=f'"{slug}"', campaign__isnull=False)
        for campaign_id in sorted(set(bearers.values_list("campaign", flat=True))):
            prepared = Encounter.objects.filter(campaign=campaign_id, status=Encounter.Status.PREPARED)
            revalidate.refit(campaign_id, prepared.values_list("pk", flat=True))
        return
    model = next(gear.model for gear in GEAR if gear.entry == kind)
    uses = model.objects.filter(**{f"{kind}__slug": slug}, character__campaign__isnull=False)
    # In order of id, so that two edits take their locks in the same order.
    campaigns = uses.order_by().values_list("character__campaign_id", flat=True)
    if any(gear.entry == kind for gear in stash.KINDS):
        stashed = Stashed.objects.filter(**{f"{kind}__slug": slug})
        campaigns = campaigns.union(stashed.values_list("campaign_id", flat=True))
    for campaign_id in sorted(set(campaigns)):
        prepared = Encounter.objects.filter(
            campaign=campaign_id,
            status=Encounter.Status.PREPARED,
            appearances__character__in=uses.filter(character__kind="foe").values("character"),
        )
        revalidate.refit(campaign_id, prepared.values_list("pk", flat=True).distinct())


@receiver(post_delete, sender=Condition)
def _follow_condition(instance: Condition, **_: Any) -> None:
    """It is part of the rules of every campaign that can see it."""
    everyone = Campaign.objects.order_by("pk").values_list("pk", flat=True)
    for campaign_id in [instance.campaign_id] if instance.campaign_id else everyone:
        wake.touch(campaign_id)


@receiver(sheet_fields_changed)
def follow_sheet_fields(campaign_id: int, **_: Any) -> None:
    wake.touch(campaign_id)


@receiver([post_save, pre_delete], sender=User)
def follow_account(instance: User, created: bool = False, update_fields: Any = None, **_: Any) -> None:
    """Waking its campaigns closes the screens of an account that is deleted, or has a new password."""
    if not created and update_fields != {"last_login"}:
        for campaign_id in instance.memberships.order_by("campaign_id").values_list("campaign_id", flat=True):
            wake.touch(campaign_id)
