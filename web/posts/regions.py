"""A handout or a private line, up on a live screen."""

from encounters.visibility import CampaignView, TableView
from encounters.visibility.posts import post_on_tv, raised_for
from web.render_cache import draw, region


def raised_region(view: TableView) -> dict[str, str]:
    return view.lasting_here("raised", lambda: _raised(view))


def _raised(view: TableView) -> dict[str, str]:
    raised = raised_for(view)
    drawn = draw("posts/raised", post=raised[0], more=raised[1], campaign=view.campaign) if raised else ""
    return region("raised", drawn)


def tv_region(now: CampaignView) -> dict[str, str]:
    post = post_on_tv(now.campaign)
    return region("raised", draw("posts/on_tv", post=post, token=now.campaign.table_token) if post else "")
