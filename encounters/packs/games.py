"""What a new campaign starts with."""

from datetime import timedelta
from functools import cache
from typing import Final

from django.contrib.auth.models import User
from django.db import transaction
from django.utils import timezone

from encounters.packs.adding import add_pack, store_entries
from encounters.packs.planning import plan_for
from encounters.store.transaction import locked_campaign
from rules.packs.pack import Pack
from rules.packs.reading import read_pack
from rules.starter import STARTER, shipped
from sheets import limits
from sheets.models import Campaign, Member

DOUBLE_TAP: Final = timedelta(seconds=10)


@cache
def _fields_of(name: str) -> Pack:
    return Pack(name=name, fields=read_pack(shipped(name), STARTER).fields)


def add_fields(campaign: Campaign, name: str = "heroes") -> None:
    """A shipped pack's sheet fields. They become the Guide's own, with no version to follow."""
    with locked_campaign(campaign.pk):
        store_entries(campaign, plan_for(campaign, _fields_of(name)))


@transaction.atomic
def start_campaign(user: User, campaign: Campaign, fields: str, pack: Pack | None) -> Campaign:
    """Save a new campaign with its Guide. A pack with a rule set is a whole game, and gets no `fields`."""
    User.objects.select_for_update().get(pk=user.pk)
    if pack and pack.rules:
        campaign.rule_set = pack.rules
    if pack and pack.control is not None:
        campaign.control = pack.control
    same = {name: getattr(campaign, name) for name in ("name", "rule_set", "control")}
    recent = Campaign.objects.filter(members__user=user, created__gt=timezone.now() - DOUBLE_TAP, **same)
    if twin := recent.filter(packs__name=pack.name if pack else None).first():
        return twin
    limits.check_room_to_start(user)
    campaign.save()
    guide = campaign.members.create(user=user, name=user.first_name or user.username, role=Member.Role.GUIDE)
    if not (pack and pack.rules):
        add_fields(campaign, fields)
    if pack:
        add_pack(guide, pack)
    return campaign
