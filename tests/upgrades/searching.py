"""Random play in memory, to find the commands that lead to each kind of question."""

import random

import msgspec
from msgspec.structs import replace

from rules.abilities.reading import read_technique
from rules.commands.encounter import Begin, EndEncounter, Join, Leave
from rules.core.house import Rules
from rules.core.refusal import Refusal
from rules.core.table import Table
from rules.engine import apply, standing_orders
from rules.starter import ARMAMENTS
from tests.rules.random_homebrew import equip, random_homebrew
from tests.rules.random_play import random_fighter, random_move, random_ruling

MAX_COMMANDS = 50
STAND_INS = ("@1", "@2", "@3")  # A hero and two foes, until they have rows.
HOMEBREW = random_homebrew(random.Random(1), Rules())
# Whatever was drawn, one ability rolls dice and is resisted, and one trigger asks.
HOMEBREW.abilities.extend(
    read_technique({"name": name, "effects": [{"harm": "1d4"}], **more})
    for name, more in {
        "Power of fire": {"targets": {"who": "enemy", "range": "any"}, "resist": {"check": "lore"}},
        "Power of spite": {"when": "hurt", "cost": {"luck": 1}},
    }.items()
)


def draw_fighter(rng, side, bill):
    """Some questions need two blockers, a weapon that both hooks and breaks, or an order to be asked."""
    fighter = random_fighter(rng, "someone", side)
    fighter.passing.x = 0
    if rng.random() < 0.5:
        fighter.armaments = {}
        fighter.give(bill, "wielded")
        fighter.give(ARMAMENTS["shield"], "wielded")
    if rng.random() < 0.3:
        equip(rng, fighter, HOMEBREW)
    orders = standing_orders(Table(fighters={fighter.id: fighter}), fighter.id)
    fighter.orders = {order.key: "ask" for order in orders if "ask" in dict(order.choices)}
    return fighter


def questions_met(rng, rules, cast, scene):
    """The commands that first lead to each kind of question, in the order met."""
    hero, foe = cast
    fighters = (replace(each.copy(), id=key) for each, key in zip((hero, foe, foe), STAND_INS, strict=True))
    table = Table(rules=rules, phase="prepared")
    for command in (Join(tuple(fighters)), *scene):
        table = apply(table, command)[0]
    commands, met = [], {}
    for _ in range(MAX_COMMANDS):
        command = random_ruling(rng, table) if commands and rng.random() < 0.15 else random_move(rng, table)
        if isinstance(command, Join | Leave | EndEncounter):
            continue
        if isinstance(command, Begin):
            command = Begin(roll=rng.random() < 0.2)
        try:
            table = apply(table, command)[0]
        except Refusal:
            continue
        commands.append(command)
        if table.stack:
            met.setdefault(table.stack[-1].__struct_config__.tag, commands.copy())
    return met


def recast(command, ids):
    text = msgspec.json.encode(command).decode()
    for stand_in, key in zip(STAND_INS, ids, strict=True):
        text = text.replace(stand_in, key)
    return msgspec.json.decode(text, type=type(command))
