"""What the Undo button calls a command. Players read it too, so it names no fighter."""

from typing import Final

from rules.commands.base import Command
from rules.commands.play import Act, Answer
from rules.commands.rolls import FreeRoll
from rules.core.table import Table
from rules.engine import game_of

LABELS: Final = {
    "acquire": "New armament",
    "afflict": "Condition",
    "award": "Experience",
    "call-check": "Called check",
    "conceal": "Ruling",
    "grant": "Ruling",
    "keep": "Ruling",
    "learn": "Ability",
    "leave": "Remove fighters",
    "map-image": "Picture",
    "modify": "Modifier",
    "put": "Place",
    "relieve": "Lift condition",
    "set-armament": "Armament",
    "set-coin": "Coin",
    "set-counter": "Counter change",
    "set-hold": "Hold",
    "set-door": "Door",
    "set-fog": "Fog",
    "set-item": "Item",
    "set-map": "Map",
    "set-orders": "Standing orders",
    "set-sizes": "Real sizes",
    "set-skill": "Skill",
}


def label_of(table: Table, command: Command) -> str:
    if isinstance(command, FreeRoll) or (isinstance(command, Answer) and command.faces):
        return "Roll"
    if isinstance(command, Act):
        action = game_of(table).rule_set.actions.get(command.action)
        return action.label if action else "Item" if command.action.startswith("item-") else "Ability"
    tag = str(command.__struct_config__.tag)
    return LABELS.get(tag) or tag.replace("-", " ").capitalize()
