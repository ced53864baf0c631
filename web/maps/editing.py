"""The live parts of the Guide's editor. Each form is a region, redrawn only when its values change."""

from typing import Final

from django.conf import settings
from django.http import Http404

from encounters import map_pictures, universal_vtt
from encounters.visibility import TableView
from encounters.visibility.maps import fogged_foes
from rules.core.scene import FARTHEST, MAX_SPACES, SPACE
from rules.maps import ground_of
from rules.maps.mapped import Mapped
from web.maps.regions import map_regions
from web.render_cache import draw_uncached

MODES: Final = (
    ("story", "Story", "No map"),
    ("tactical", "Tactical", "2 m Spaces"),
    ("cinematic", "Cinematic", "10 m Zones"),
)


def editor_regions(view: TableView) -> dict[str, str]:
    seen = view.seen
    if seen.status == "camp":
        raise Http404
    ground = ground_of(seen.scene)
    mapped = ground if isinstance(ground, Mapped) else None
    context = {
        "campaign": view.campaign,
        "encounter": view.encounter,
        "seen": seen,
        "scene": seen.scene,
        "modes": MODES,
        "fogged": fogged_foes(view),
        "map": mapped,
        "most": mapped and MAX_SPACES * SPACE // mapped.side,
        "farthest": FARTHEST,
        "limits": map_pictures.LIMITS,
        "suffixes": ", ".join(universal_vtt.SUFFIXES),
        "megabytes": settings.MAX_UPLOAD_SIZE // 2**20,
        "steps": (("undo", "u", view.backstage.undo), ("redo", "y", view.backstage.redo)),
    }
    parts = ("rewind", "mode", "size", "picture", "sight", "line", "cast")
    return {
        **map_regions(view, editing=True),
        **{f"scene-{part}": draw_uncached(f"maps/editor/{part}", **context) for part in parts},
    }


def players_map_regions(view: TableView) -> dict[str, str]:
    return map_regions(view.as_player(""))
