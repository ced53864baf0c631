"""Who a character is: their portrait, name and calling, and what is written about them."""

from encounters.visibility import TableView
from web.render_cache import draw, region


def identity_regions(view: TableView, key: str) -> dict[str, str]:
    me = view.fighter(key)
    person = draw(
        "sheet/person", campaign=view.campaign, key=key, name=me.name, portrait=me.portrait, player=me.player
    )
    notes = tuple(jottings[0].splitlines()) if (jottings := view.jottings(key)) else ()
    return {
        **region("person", person, "person"),
        **region("counters", "", "gauges"),
        **region("identity", "", "panels"),
        **region("notes", draw("sheet/notes", notes=notes), "panels"),
    }
