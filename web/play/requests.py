"""A request to advance, as the sheet, the editor and the Party page all show it."""

from encounters.visibility import CampaignView
from encounters.visibility.identity import SeenRequest, open_requests
from web.render_cache import draw


def request_markup(campaign: int, asked: SeenRequest | None, *, guide: bool) -> str:
    return draw("characters/request", campaign=campaign, asked=asked, guide=guide) if asked else ""


def requests_sign(now: CampaignView) -> str:
    count = len(open_requests(now))
    return draw("dashboard/requests", campaign=now.campaign.pk, count=count) if count else ""
