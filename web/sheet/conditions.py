"""What lies on a fighter now: their state, holds and conditions."""

from encounters.visibility import TableView
from web.render_cache import draw, region


def condition_regions(view: TableView, key: str) -> dict[str, str]:
    me = view.fighter(key)
    drawn = draw("sheet/conditions", tags=me.tags, plight=me.plight or me.forbids, campaign=view.campaign)
    return region("conditions", drawn, "stack tight")
