"""Tell every process that has screens open that a campaign has changed."""

from collections.abc import Callable
from functools import partial
from typing import Final

from django.db import connection, transaction

from sheets.background import relay
from sheets.models import Campaign

CHANNEL: Final = "standfast"
_TOUCH: Final = f"UPDATE {Campaign._meta.db_table} SET revision = revision + 1 WHERE id = %s"

# Called with the campaign's id, on the thread that committed the change.
listeners: list[Callable[[int], None]] = []


def touch(campaign_id: int) -> None:
    """Raise the revision and wake the screens. Any change to what a snapshot holds must end with this."""
    with connection.cursor() as cursor:
        cursor.execute(_TOUCH, [campaign_id])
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
