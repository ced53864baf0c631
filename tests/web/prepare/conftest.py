from tests.web.characters.conftest import (
    ambush,
    archer,
    campaign,
    guide,
    hero,
    outsider,
    player,
    raider,
    teammate,
)

__all__ = ["ambush", "archer", "campaign", "guide", "hero", "outsider", "player", "raider", "teammate"]
