"""Comparing a table with what a case expects."""

import json
from collections.abc import Iterable, Iterator

from rules.core.fighter import CONDITIONS
from rules.core.movement import move_left
from rules.core.passives import borne
from rules.core.table import Table
from rules.engine import game_of
from rules.replay.schema import Expected


def observe(table: Table, name: str) -> dict[str, object]:
    game = game_of(table)
    fighter = game[name]
    carried = fighter.armaments.values()
    ranged = sorted((c for c in carried if c.armament.ranged), key=lambda c: c.carry != "wielded")
    seen: dict[str, object] = {
        "state": fighter.state,
        **{pool: fighter.current(pool) for pool in ("guard", "stamina", "spirit", "awareness", "effort")},
        "guard_max": fighter.maximum("guard"),
        "stamina_max": fighter.maximum("stamina"),
        "life": game.combat.life(fighter)[0],
        "ready": fighter.ready,
        "used": fighter.spent.ad_used,
        "wounded": fighter.spent.ad_wounded,
        "restrained": fighter.passing.restrained,
        "x": fighter.passing.x,
        "move_left": move_left(game, fighter),
        "loaded": bool(ranged) and not ranged[0].load_left,
        "ammo": ranged[0].ammo if ranged else 0,
        "holding": table.holding(name),
        "engaged": table.engaged(name),
        "conditions": [word for word in CONDITIONS if fighter.has(word)]
        + [entry.slug for entry in borne(table.rules, fighter)],
        "coin": fighter.coin,
    }
    for key, carry in (
        ("wields", "wielded"),
        ("dropped", "dropped"),
        ("broken", "broken"),
        ("stowed", "stowed"),
    ):
        seen[key] = [c.armament.slug for c in carried if c.carry == carry]
    seen |= {f"counters.{counter.slug}": fighter.counted(counter)[0] for counter in table.rules.counters}
    seen |= {f"carries.{slug}": owned.quantity for slug, owned in fighter.items.items()}
    return seen | {f"uses.{word}": known.uses for word, known in fighter.techniques.items()}


def _same(wanted: object, actual: object) -> bool:
    if isinstance(wanted, list) and isinstance(actual, list):
        return sorted(wanted, key=str) == sorted(actual, key=str)
    return wanted == actual and isinstance(wanted, bool) == isinstance(actual, bool)


def _shown(value: object) -> str:
    """As it would be written in a case."""
    return f"{value:g}" if isinstance(value, float) else json.dumps(value, default=str, ensure_ascii=False)


def differences(table: Table, expected: Expected, items: Iterable[str] = ()) -> Iterator[str]:
    """Each of the `items` counts 0 for someone who does not carry it."""
    for name, values in expected.items():
        seen, wanted = {f"carries.{slug}": 0 for slug in items} | observe(table, name), dict(values)
        for key in ("uses", "carries", "counters"):
            if isinstance(each := wanted.get(key), dict):
                del wanted[key]
                wanted |= {f"{key}.{slug}": number for slug, number in each.items()}
        for key, value in wanted.items():
            if key not in seen:
                yield f"unknown key {name}.{key}"
            elif not _same(value, seen[key]):
                yield f"{name}.{key}: expected {_shown(value)}, got {_shown(seen[key])}"
