"""The table view: what everyone may know, large enough for a TV."""

from encounters.maps.regions import map_regions
from encounters.read import Sitting, Snapshot
from encounters.screens.draw import draw, region
from encounters.screens.order import order_markup
from encounters.screens.prose import latest_markup
from encounters.seen import Viewer, see


def current(snapshot: Snapshot) -> Sitting:
    """The newest running fight, or else the table between fights."""
    running = [fight for fight in snapshot.fights if fight.encounter.status == "running"]
    return max(running, key=lambda fight: fight.encounter.pk, default=snapshot.camp)


def table_regions(snapshot: Snapshot) -> dict[str, str]:
    sitting = current(snapshot)
    seen = see(snapshot, sitting, Viewer())
    heading = draw(
        "marquee",
        name=snapshot.campaign.name,
        round=seen.round,
        acting=seen.sight.name(seen.turn) if seen.turn else "",
        waiting=seen.waiting,
        verdict=seen.verdict,
    )
    roll = latest_markup(seen.sight, sitting.log, with_dice=True)
    return {
        **region("status", heading, "marquee"),
        **map_regions(snapshot, sitting, Viewer()),
        **region("order", order_markup(seen, 0)),
        **region("log", roll or '<p class="muted">The last roll will show here.</p>'),
    }
