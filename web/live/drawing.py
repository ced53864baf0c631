"""Draw a campaign's open screens from one snapshot, checking again that each may still see it."""

import logging
import secrets
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import partial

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


Results = dict[Screen, Drawing | int]  # An int is the code with which to close the screen.


def draw(
    campaign_id: int, open_screens: list[Screen], *, beat: bool = False, check_sessions: bool = False
) -> tuple[Results, Callable[[], Results] | None]:
    """The players' screens that are out of date, and how to draw the Guides', which take longer."""
    try:
        now = look(campaign_id)
    except Http404:
        presence.report(campaign_id, frozenset())
        return dict.fromkeys(open_screens, REVOKED), None
    admitted, refused = _admit(now, open_screens, check_sessions=check_sessions)
    presence.report(campaign_id, frozenset(member.pk for member in admitted.values() if member), renew=beat)
    guides = {screen: member for screen, member in admitted.items() if member and member.is_guide}
    players = {screen: member for screen, member in admitted.items() if screen not in guides}
    state = now.campaign.revision, pointing.latest(campaign_id)
    results = {**refused, **_draw_each(now, players, state)}
    if not guides:
        return results, None
    later = partial(_draw_each, now, guides, (state, presence.connected(campaign_id)))
    return (results, later) if results else (later(), None)


def _draw_each(now: CampaignView, seats: Mapping[Screen, Member | None], state: object) -> Results:
    results: Results = {}
    drawn: dict[object, dict[str, str] | int] = {}
    for screen, member in seats.items():
        if state == screen.drawn_for:
            continue
        seat = now.seen_by(member)
        key = seat.viewer, screen.kind, screen.subject
        if key not in drawn:
            drawn[key] = _regions(seat, screen.kind, screen.subject)
        regions = drawn[key]
        results[screen] = regions if isinstance(regions, int) else Drawing(state, regions)
    return results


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
