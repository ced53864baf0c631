"""The table view: what everyone may know, large enough for a TV."""

from encounters.read import LoadedEncounter, Snapshot
from encounters.visibility import Viewer, see, view_of
from web.maps.regions import map_regions
from web.play.log import latest_markup
from web.play.order import order_markup
from web.render_cache import draw, region


def current(snapshot: Snapshot) -> LoadedEncounter:
    """The newest running fight, or else the table between fights."""
    running = [fight for fight in snapshot.fights if fight.encounter.status == "running"]
    return max(running, key=lambda fight: fight.encounter.pk, default=snapshot.camp)


def table_regions(snapshot: Snapshot) -> dict[str, str]:
    loaded = current(snapshot)
    seen = see(snapshot, loaded, Viewer())
    heading = draw(
        "table_view/table_heading",
        name=snapshot.campaign.name,
        round=seen.round,
        acting=seen.sight.name(seen.turn) if seen.turn else "",
        waiting=seen.waiting,
        verdict=seen.verdict,
    )
    roll = latest_markup(seen.sight, loaded.log, with_dice=True)
    return {
        **region("status", heading, "marquee"),
        **map_regions(view_of(snapshot, loaded, Viewer())),
        **region("order", order_markup(seen, 0)),
        **region("log", roll or '<p class="muted">The last roll will show here.</p>'),
    }
