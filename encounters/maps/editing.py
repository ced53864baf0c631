"""The live parts of the Guide's editor. Each form is a region, redrawn only when its values change."""

from typing import Final

from django.http import Http404

from encounters.maps import pictures
from encounters.maps.regions import map_regions, markup
from encounters.read import Snapshot
from encounters.seen import Viewer, see
from rules.core.scene import FARTHEST, MAX_SPACES, SPACE
from rules.maps import ground_of
from rules.maps.mapped import Mapped

MODES: Final = (
    ("story", "Story", "No map"),
    ("tactical", "Tactical", "2 m Spaces"),
    ("cinematic", "Cinematic", "10 m Zones"),
)


def editor_regions(snapshot: Snapshot, viewer: Viewer, encounter: int) -> dict[str, str]:
    sitting = snapshot.sitting(encounter)
    if sitting.encounter.is_camp:
        raise Http404
    seen = see(snapshot, sitting, viewer)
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
        "limits": pictures.LIMITS,
        "steps": (("undo", "u", sitting.undo), ("redo", "y", sitting.redo)),
    }
    parts = ("rewind", "mode", "size", "picture", "line", "cast")
    return {
        **map_regions(snapshot, sitting, viewer, editing=True),
        **{f"scene-{part}": markup(f"editor/{part}", **context) for part in parts},
    }
