"""Draw a campaign's open screens from one snapshot, checking again that each may still see it."""

import logging
import secrets
from dataclasses import dataclass

from django.core.exceptions import PermissionDenied
from django.http import Http404

from encounters import pointing, presence
from encounters.visibility import CampaignView, look
from sheets.models import Member
from web import screens
from web.live import auth
from web.live.screen import FAILED, REVOKED, SIGNED_OUT, Screen

logger = logging.getLogger(__name__)


@dataclass(frozen=True)
class Drawing:
    state: object
    regions: dict[str, str]


def draw(
    campaign_id: int, open_screens: list[Screen], *, beat: bool = False, check_sessions: bool = False
) -> dict[Screen, Drawing | int]:
    """For each screen that is out of date, its regions, or the code with which to close it."""
    try:
        now = look(campaign_id)
    except Http404:
        presence.report(campaign_id, frozenset())
        return dict.fromkeys(open_screens, REVOKED)
    admitted, refused = _admit(now, open_screens, check_sessions=check_sessions)
    results: dict[Screen, Drawing | int] = {**refused}
    presence.report(campaign_id, frozenset(member.pk for member in admitted.values() if member), renew=beat)
    guided = any(member and member.is_guide for member in admitted.values())
    present = presence.connected(campaign_id) if guided else None
    pointer = pointing.latest(campaign_id)
    drawn: dict[object, dict[str, str] | int] = {}
    for screen, member in admitted.items():
        state = now.campaign.revision, pointer, present if member and member.is_guide else None
        if state == screen.drawn_for:
            continue
        seat = now.seen_by(member)
        key = seat.viewer, screen.kind, screen.subject
        if key not in drawn:
            drawn[key] = _regions(seat, screen.kind, screen.subject)
        regions = drawn[key]
        results[screen] = regions if isinstance(regions, int) else Drawing(state, regions)
    return results


def draw_shared(campaign_id: int, open_screens: list[Screen]) -> dict[Screen, dict[str, str]]:
    """What can go ahead of `draw`, which will close any screen that this passes over."""
    now = look(campaign_id)
    admitted, _ = _admit(now, open_screens, check_sessions=False)
    return {
        screen: screens.shared(now.seen_by(member), screen.kind, screen.subject)
        for screen, member in admitted.items()
    }


def _admit(
    now: CampaignView, open_screens: list[Screen], *, check_sessions: bool
) -> tuple[dict[Screen, Member | None], dict[Screen, int]]:
    """Each screen's seat, and the close codes of those that have lost theirs."""
    seats = {member.user_id: member for member in now.members.values()}
    admitted, refused = {}, {}
    for screen in open_screens:
        credentials = screen.credentials
        member = seats.get(credentials.user_id or 0)
        if not member and not _opens_table_view(credentials.table_token, now):
            refused[screen] = REVOKED
        elif member and not auth.is_signed_in(credentials, member.user, check_session=check_sessions):
            refused[screen] = SIGNED_OUT
        else:
            admitted[screen] = member
    return admitted, refused


def _opens_table_view(token: str, now: CampaignView) -> bool:
    return bool(token) and secrets.compare_digest(token.encode(), now.campaign.table_token.encode())


def _regions(now: CampaignView, kind: str, subject: int) -> dict[str, str] | int:
    try:
        return screens.regions(now, kind, subject) if kind else {}
    except (Http404, PermissionDenied):
        return REVOKED
    except Exception:
        # One screen that cannot be drawn must not stop the others.
        logger.exception("Could not draw the %s screen of campaign %s", kind, now.campaign.pk)
        return FAILED
