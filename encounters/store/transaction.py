"""The transaction that every change to a campaign goes through."""

from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager

from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.http import Http404

from encounters.models import MAX_COMMAND_ID, Receipt
from encounters.receipts import RECEIPT
from encounters.store import loading, saving, wake
from encounters.store.draft import Draft
from encounters.store.permissions import GUIDE_ONLY
from rules.core.refusal import Refusal
from sheets.models import Campaign, Member
from sheets.queries import SEAT, insert

# Called with each member's change, once it is saved and the lock is let go.
followers: list[Callable[[Draft], None]] = []


class _Repeat(Exception):
    """Leaves the transaction without waking the screens, because nothing has changed."""

    def __init__(self, receipt: Receipt) -> None:
        self.made = receipt.made


@contextmanager
def locked_campaign(campaign_id: int) -> Iterator[Campaign]:
    """A transaction that holds the campaign's lock, then raises its revision and wakes its screens.

    By itself it serves for what is not play: seats, settings and notes.
    """
    with transaction.atomic():
        yield loading.lock(campaign_id)
        wake.touch(campaign_id)


@contextmanager
def system_change(campaign_id: int) -> Iterator[Draft]:
    """A change to play that no member asked for, so there is nobody to check."""
    with locked_campaign(campaign_id) as campaign, _saved_draft(campaign, None) as draft:
        yield draft


def member_change(
    member: Member, work: Callable[[Draft], object], command_id: str = "", *, guide_only: bool = False
) -> int | None:
    """Check the member's seat, run `work` on a draft and save it. A repeated `command_id` runs nothing.

    Returns the id of the row that the command created, now or the first time.
    """
    if len(command_id) > MAX_COMMAND_ID or not command_id.isprintable():
        raise Refusal(f"A command’s id is at most {MAX_COMMAND_ID} printable characters.")
    try:
        with _locked_seat(member) as (campaign, member):
            if guide_only and not member.is_guide:
                raise PermissionDenied(GUIDE_ONLY)
            if command_id and (receipt := RECEIPT.find(campaign.pk, command_id)):
                raise _Repeat(receipt)
            with _saved_draft(campaign, member) as draft:
                work(draft)
            if command_id:
                insert(Receipt(campaign_id=campaign.pk, command_id=command_id, made=draft.made))
    except _Repeat as repeat:
        return repeat.made
    for follow in followers:
        follow(draft)
    return draft.made


@contextmanager
def _locked_seat(member: Member) -> Iterator[tuple[Campaign, Member]]:
    with ExitStack() as stack:
        try:
            campaign = stack.enter_context(locked_campaign(member.campaign_id))
            # Read again, and by user too: the seat may have gone to someone else while this request waited.
            seat = SEAT.find(campaign.pk, member.user_id)
            if seat is None or seat.pk != member.pk:
                raise Http404
        except Http404:
            raise PermissionDenied("You no longer have a seat at this campaign.") from None
        seat.campaign = campaign
        yield campaign, seat


@contextmanager
def _saved_draft(campaign: Campaign, member: Member | None) -> Iterator[Draft]:
    draft = Draft(loading.locked_snapshot(campaign), member)
    yield draft
    if draft.tables:
        saving.save(draft)
