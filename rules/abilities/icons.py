"""The icon of an ability, an item or an armament, worked out from its data."""

from typing import Final

from rules.core.ability import Ability
from rules.core.catalog import Armament

_OF_EFFECT: Final = {
    "harm": "flame",
    "heal": "heart-pulse",
    "restore": "battery-charging",
    "drain": "droplet",
    "condition": "tag",
    "tag": "tag",
    "remove": "shield-plus",
    "push": "wind",
    "next": "dices",
    "attack": "swords",
    "remind": "wand-sparkles",
}


def ability_icon(ability: Ability) -> str:
    """Its first effect stands for it."""
    if ability.effects:
        return _OF_EFFECT.get(ability.effects[0].key, "sparkles")
    return "shield-half" if ability.passive else "sparkles"


def item_icon(ability: Ability) -> str:
    if not ability.effects:
        return "shirt" if ability.passive else "package"
    cures = ability.effects[0].key in ("heal", "restore", "remove")
    return "flask-round" if cures else ability_icon(ability)


def armament_icon(armament: Armament) -> str:
    if armament.ranged:
        return "bow-arrow"
    return "hand-fist" if armament.natural else "sword" if armament.melee else "shield"
