"""A campaign that is being imported. It is written in many short transactions."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import timedelta
from typing import Any, Final

from django.db import connection
from django.db.models import QuerySet
from django.utils import timezone

from encounters.models import Entry, UnfinishedImport
from encounters.transfer import pictures
from sheets.background import batches, short_write
from sheets.models import Campaign, Technique
from sheets.models.gear import GEAR
from sheets.seats import forget_guests

ABANDONED_AFTER: Final = timedelta(hours=1)


@contextmanager
def discarded_on_error(campaign: Campaign) -> Iterator[UnfinishedImport]:
    """Save a new campaign, marked as unfinished. Deleting the mark is what commits the import."""
    with short_write():
        campaign.save()
        mark = UnfinishedImport.objects.create(campaign=campaign)
    try:
        yield mark
    except BaseException:
        discard(campaign.pk)
        raise


def discard_abandoned(*, starting: bool = False) -> None:
    """Clear up after imports that were killed. On PostgreSQL, a recent one may be another server's."""
    marks = UnfinishedImport.objects.all()
    if not (starting and connection.vendor == "sqlite"):
        marks = marks.filter(campaign__created__lt=timezone.now() - ABANDONED_AFTER)
    for campaign_id in list(marks.values_list("campaign", flat=True)):
        discard(campaign_id)


def discard(campaign_id: int) -> None:
    """The mark goes last, so this too can be cut short and finished later."""
    mark = UnfinishedImport.objects.filter(campaign=campaign_id).first()
    if mark is None:
        return
    campaign = mark.campaign
    pictures.remove_imported(campaign)
    _delete(Entry.objects.filter(encounter__campaign=campaign), 500)
    _delete(campaign.encounters.all(), 25)
    _delete(campaign.characters.all(), 25)
    _delete(campaign.stashed.all(), 500)
    for kind in GEAR:
        _delete(kind.catalog.objects.filter(campaign=campaign), 100)
    _delete(campaign.conditions.all(), 100)
    for guests in batches(list(campaign.members.values_list("user", flat=True)), 25):
        with short_write():
            campaign.members.filter(user__in=guests).delete()
            forget_guests(*guests)
    with short_write():
        Technique.objects.filter(slug__in=mark.restored, retired=True, uses=None).delete()
        campaign.delete()


def _delete(rows: QuerySet[Any], size: int) -> None:
    for keys in batches(list(rows.values_list("pk", flat=True)), size):
        with short_write():
            rows.model._default_manager.filter(pk__in=keys).delete()
