"""The two scene modes that have a map (T4)."""

from rules.core.ground import Ground
from rules.core.scene import Scene
from rules.maps.cinematic import Cinematic
from rules.maps.tactical import Tactical

_GROUNDS: dict[str, type[Ground]] = {"story": Ground, "tactical": Tactical, "cinematic": Cinematic}


def ground_of(scene: Scene) -> Ground:
    return _GROUNDS[scene.mode](scene)
