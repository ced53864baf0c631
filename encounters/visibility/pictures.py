"""How much of a map's picture a seat may fetch (M3)."""

from django.db.models.fields.json import KT
from django.http import Http404

from encounters import map_tiles
from encounters.models import Encounter
from encounters.visibility.campaign import CampaignView
from encounters.visibility.fog import TILE, Tile
from encounters.visibility.view import TableView


def shows_whole_picture(now: CampaignView, key: str) -> bool:
    """To players only if no fog is over it, or if they were shown it without fog in another encounter."""
    if now.viewer.guide:
        return True
    using = Encounter.objects.filter(campaign=now.campaign).values_list(
        "status", KT("state__scene/image"), "state__scene/fog"
    )
    uses = [(status, fog) for status, image, fog in using if image == key]
    return not any(fog for _, fog in uses) or any(not fog and status != "prepared" for status, fog in uses)


def picture_tile(view: TableView, picture: str, tile: Tile) -> bytes | None:
    """Any Spaces that the party knows now. The rest of the square is empty. With any other, None."""
    seen, scene = view.as_player("").seen, view._loaded.table.scene
    if seen.status == "prepared" and not view.viewer.guide:
        raise Http404
    if not (seen.fog and picture == seen.fog.picture and 0 < tile.shown < 1 << TILE**2):
        return None
    if not (tile.column < scene.columns and tile.row < scene.rows and all(map(seen.fog.knows, tile.cells()))):
        return None
    left, top = tile.column * TILE, tile.row * TILE
    box = left, top, min(scene.columns, left + TILE), min(scene.rows, top + TILE)
    try:
        return map_tiles.cut(
            view.campaign, scene.image, (scene.columns, scene.rows), box, tuple(tile.cells())
        )
    except OSError:
        return None
