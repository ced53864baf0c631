"""Who has a screen open. With several processes, each keeps its share of the answer in the database."""

import secrets
from contextlib import suppress
from datetime import timedelta
from typing import Final

from django.db import InternalError, OperationalError, connection
from django.db.models import Q
from django.db.models.functions import Now

from encounters.models import Presence
from encounters.store import wake

# A few heartbeats. After that, a process that has said nothing is taken to be dead.
LIFETIME: Final = timedelta(seconds=35)

_process = secrets.token_hex(8)
_here: dict[int, frozenset[int]] = {}


def connected(campaign_id: int) -> set[int]:
    """The ids of the members who have a live screen open."""
    members = set(_here.get(campaign_id, ()))
    if connection.vendor == "postgresql":
        others = Presence.objects.filter(campaign=campaign_id, seen__gt=Now() - LIFETIME)
        members.update(*others.exclude(process=_process).values_list("members", flat=True))
    return members


def report(campaign_id: int, members: frozenset[int], *, renew: bool = False) -> None:
    """Say who is connected to this process."""
    changed = members != _here.get(campaign_id, frozenset())
    if connection.vendor == "postgresql" and (changed or (renew and members)):
        # A database that takes no writes must not close the screens. A later heartbeat puts this right.
        with suppress(InternalError, OperationalError):
            _share(campaign_id, members, changed)
    if members:
        _here[campaign_id] = members
    else:
        _here.pop(campaign_id, None)


def _share(campaign_id: int, members: frozenset[int], changed: bool) -> None:
    if changed:
        stale = Q(process=_process) | Q(seen__lt=Now() - LIFETIME)
        Presence.objects.filter(stale, campaign=campaign_id).delete()
    if members:
        Presence.objects.bulk_create(
            [Presence(campaign_id=campaign_id, process=_process, members=sorted(members), seen=Now())],
            update_conflicts=True,
            unique_fields=["campaign", "process"],
            update_fields=["members", "seen"],
        )
    if changed:
        wake.notify(campaign_id)
