"""What a new campaign starts with."""

from datetime import timedelta
from functools import cache
from typing import Final

from django.contrib.auth.models import User
from django.db import transaction
from django.db.models import Q
from django.utils import timezone

from encounters.models import UnfinishedImport
from encounters.packs.adding import add_pack
from encounters.packs.planning import plan_for
from encounters.packs.storing import Rows
from encounters.store.transaction import locked_campaign
from encounters.transfer import unfinished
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
        Rows(campaign, plan_for(campaign, _fields_of(name))).write()


def start_campaign(user: User, campaign: Campaign, fields: str, pack: Pack | None) -> Campaign:
    """Save a new campaign with its Guide. A pack with a rule set is a whole game, and gets no `fields`."""
    started = _start(user, campaign, fields, pack)
    if pack and started is campaign:
        try:
            add_pack(campaign.members.get(user=user), pack)
        except BaseException:
            unfinished.discard(campaign.pk)
            raise
        UnfinishedImport.objects.filter(campaign=campaign).delete()
    return started


@transaction.atomic
def _start(user: User, campaign: Campaign, fields: str, pack: Pack | None) -> Campaign:
    """With a pack it is left unfinished, because planning a large one is too slow for the lock."""
    User.objects.select_for_update().get(pk=user.pk)
    if pack and pack.rules:
        campaign.rule_set = pack.rules
    if pack and pack.control is not None:
        campaign.control = pack.control
    same = {name: getattr(campaign, name) for name in ("name", "rule_set", "control")}
    recent = Campaign.objects.filter(members__user=user, created__gt=timezone.now() - DOUBLE_TAP, **same)
    alike = Q(packs__name=pack.name) | Q(unfinished_import__isnull=False) if pack else Q(packs__name=None)
    if twin := recent.filter(alike).first():
        return twin
    limits.check_room_to_start(user)
    campaign.save()
    campaign.members.create(user=user, name=user.first_name or user.username, role=Member.Role.GUIDE)
    if not (pack and pack.rules):
        add_fields(campaign, fields)
    if pack:
        UnfinishedImport.objects.create(campaign=campaign)
    return campaign
