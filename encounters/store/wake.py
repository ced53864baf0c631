"""Tell every process that has screens open that a campaign has changed."""

from collections.abc import Callable
from functools import partial
from typing import Final

from django.db import connection, transaction
from django.db.models import F

from sheets.background import relay
from sheets.models import Campaign

CHANNEL: Final = "standfast"

# Called with the campaign's id, on the thread that committed the change.
listeners: list[Callable[[int], None]] = []


def touch(campaign_id: int) -> None:
    """Raise the revision and wake the screens. Any change to what a snapshot holds must end with this."""
    Campaign.objects.filter(pk=campaign_id).update(revision=F("revision") + 1)
    notify(campaign_id)
    for listener in listeners:
        transaction.on_commit(partial(listener, campaign_id))
    relay(_call_listeners, campaign_id)


def _call_listeners(campaign_id: int) -> None:
    for listener in listeners:
        listener(campaign_id)


def notify(campaign_id: int, message: str = "") -> None:
    """Other processes hear this when the transaction commits. Without a message, they hear the id."""
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            cursor.execute("SELECT pg_notify(%s, %s)", [CHANNEL, message or str(campaign_id)])
