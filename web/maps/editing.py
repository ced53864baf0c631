"""The live parts of the Guide's editor. Each form is a region, redrawn only when its values change."""

from typing import Final

from django.http import Http404

from encounters import map_pictures
from encounters.read import Snapshot
from encounters.visibility import Viewer, see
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


def editor_regions(snapshot: Snapshot, viewer: Viewer, encounter: int) -> dict[str, str]:
    loaded = snapshot.load(encounter)
    if loaded.encounter.is_camp:
        raise Http404
    seen = see(snapshot, loaded, viewer)
    ground = ground_of(seen.scene)
    mapped = ground if isinstance(ground, Mapped) else None
    context = {
        "campaign": snapshot.campaign.pk,
        "encounter": encounter,
        "seen": seen,
        "scene": seen.scene,
        "modes": MODES,
        "map": mapped,
        "most": mapped and MAX_SPACES * SPACE // mapped.side,
        "farthest": FARTHEST,
        "limits": map_pictures.LIMITS,
        "steps": (("undo", "u", loaded.undo), ("redo", "y", loaded.redo)),
    }
    parts = ("rewind", "mode", "size", "picture", "line", "cast")
    return {
        **map_regions(snapshot, loaded, viewer, editing=True),
        **{f"scene-{part}": draw_uncached(f"maps/editor/{part}", **context) for part in parts},
    }
