"""The table view: what everyone may know, large enough for a TV."""

from encounters.visibility import CampaignView
from web.maps.regions import map_regions
from web.play.log import latest_markup, log_regions
from web.play.order import order_regions
from web.posts.regions import tv_region
from web.render_cache import draw, region


def table_regions(now: CampaignView) -> dict[str, str]:
    view = now.seen_by(None).on_tv
    seen = view.seen
    heading = draw(
        "table_view/table_heading",
        name=now.campaign.name,
        round=seen.round,
        exploring=seen.exploring,
        fighting=seen.fighting,
        paused=seen.status == "paused",
        acting=seen.sight.name(seen.turn) if seen.turn else "",
        waiting=seen.waiting,
        verdict=seen.verdict,
    )
    return {
        **region("status", heading, "marquee"),
        **map_regions(view),
        **order_regions(seen, 0, token=view.table_token),
        **region("latest", latest_markup(view), "latest"),
        **log_regions(view),
        **tv_region(now),
    }
