"""The transaction that every change to play goes through."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.http import Http404

from encounters.models import MAX_COMMAND_ID, Receipt
from encounters.store import loading, saving, wake
from encounters.store.draft import Draft
from encounters.store.permissions import GUIDE_ONLY
from rules.core.refusal import Refusal
from sheets.models import Member


@contextmanager
def changing(member: Member, command_id: str = "", *, guide_only: bool = False) -> Iterator[Draft | None]:
    """Lock the campaign, check who is asking, and save the draft afterwards. A repeat is given None."""
    if len(command_id) > MAX_COMMAND_ID or not command_id.isprintable():
        raise Refusal(f"A command’s id is at most {MAX_COMMAND_ID} printable characters.")
    with transaction.atomic():
        try:
            campaign = loading.lock(member.campaign_id)
            # Read again, and by user too: the seat may have gone to someone else while this request waited.
            member = campaign.members.get(pk=member.pk, user=member.user_id)
        except (Http404, Member.DoesNotExist):
            raise PermissionDenied("You no longer have a seat at this campaign.") from None
        if guide_only and not member.is_guide:
            raise PermissionDenied(GUIDE_ONLY)
        if command_id and Receipt.objects.filter(campaign=campaign, command_id=command_id).exists():
            yield None
            return
        draft = Draft(loading.locked_snapshot(campaign), member)
        yield draft
        if command_id:
            Receipt.objects.create(campaign=campaign, command_id=command_id, made=draft.made)
        if draft.tables:
            saving.save(draft)
        else:
            wake.touch(campaign.pk)


def made_by(member: Member, command_id: str) -> int | None:
    """The id of the row that a command created the first time."""
    return Receipt.objects.get(campaign=member.campaign_id, command_id=command_id).made
