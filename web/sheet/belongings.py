"""What a character owns besides armaments."""

from encounters.visibility import TableView
from web.render_cache import draw, region


def belongings_regions(view: TableView, key: str) -> dict[str, str]:
    inventory = tuple(jottings[1].splitlines()) if (jottings := view.jottings(key)) else ()
    return {
        **region("belongings", draw("sheet/belongings", inventory=inventory), "panels"),
        **region("stash", "", "panels"),
    }
