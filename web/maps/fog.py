"""Fog over a map, and the tiles of the picture that show through it."""

from functools import lru_cache
from typing import Final

from django.utils.safestring import mark_safe

from encounters.visibility import TableView
from encounters.visibility.fog import TILE, SeenFog
from rules.maps import masks
from web.maps.terrain import Plan
from web.render_cache import draw, url

NO_FOG: Final[dict[str, str]] = {
    f"map-{name}": mark_safe(f'<div id="map-{name}"></div>') for name in ("tiles", "fog")
}


def fog_regions(view: TableView, plan: Plan) -> dict[str, str]:
    if (fog := view.seen.fog) is None:
        return NO_FOG
    return {
        "map-fog": _shrouds(fog, plan, view.viewer.guide),
        "map-tiles": view.once(("tiles", view.table_token), lambda: _tiles(view, fog, plan)),
    }


def _outline(mask: int, plan: Plan) -> str:
    """One shape for each run along a row, in Spaces."""
    shapes = []
    for y in range(plan.rows):
        x = 0
        for run in masks.row_of(mask, y, plan.columns).split("0"):
            if run:
                shapes.append(f"M{x} {y}h{len(run)}v1H{x}")
            x += len(run) + 1
    return "".join(shapes)


@lru_cache(maxsize=32)
def _shrouds(fog: SeenFog, plan: Plan, guide: bool) -> str:
    return draw(
        "maps/fog",
        plan=plan,
        guide=guide,
        unknown=_outline(~fog.known, plan),
        remembered=_outline(fog.known & ~fog.in_sight, plan),
        revealed=fog.revealed and _outline(fog.revealed, plan),
        covered=fog.covered and _outline(fog.covered, plan),
    )


def _tiles(view: TableView, fog: SeenFog, plan: Plan) -> str:
    """A tile's address says which of its Spaces it shows, so a move fetches only those that have grown."""
    if not fog.picture:
        return NO_FOG["map-tiles"]
    folder = url("map-tile", view.campaign, view.encounter, fog.picture, 0, 0, 0).rpartition("/")[0]
    query, side = f"?tv={view.table_token}" if view.table_token else "", plan.side * TILE
    images = (
        f'<image href="{folder}/{column}-{row}-{shown}.webp{query}" x="{column * side}" y="{row * side}" '
        f'width="{min(side, plan.width - column * side) + 0.5}" '
        f'height="{min(side, plan.height - row * side) + 0.5}" preserveAspectRatio="none"/>'
        for column, row, shown in fog.tiles()
    )
    return draw("maps/tiles", plan=plan, images=mark_safe("".join(images)))
