"""Starter builds and foes, from their tables and back. Every stored field of a fighter is a key."""

import re
from collections.abc import Callable, Mapping
from functools import cache
from typing import Annotated, Any, Final, Literal

from msgspec import Meta
from msgspec.structs import asdict, replace

from rules.abilities.reading import Unreadable
from rules.commands.sheet import MAX_TECHNIQUES
from rules.core import limits
from rules.core.ability import Ability, Item, Passive
from rules.core.catalog import Armament, Technique
from rules.core.events import title
from rules.core.fighter import (
    ACTION_DICE,
    BUILD_FIELDS,
    SIZES,
    TEMPERAMENTS,
    Build,
    Fighter,
    Gauge,
    Known,
    Owned,
)
from rules.core.table import Table
from rules.engine import standing_orders
from rules.exchanges.techniques import TECHNIQUES
from rules.packs.keys import Faults, between, named, plain, read_keys, shapes_of, text, unknown
from rules.packs.pack import Pack, Sheet, SheetField

MAX_PROSE: Final = 20_000
MAX_LINE: Final = 120

BLANK: Final = {
    "build": Fighter(id="", name=""),
    "foe": Fighter(id="", name="", side="foes", secrecy="rough", build=Build(survives=False)),
}
# What play changes is in no pack, and gear has keys of its own.
_NO_KEY: Final = (
    *("id", "name", "build", "spent", "state", "conditions", "passing"),
    *("experience", "experience_spent", "request", "surrendered"),
    *("armaments", "techniques", "items", "counters"),
)
_FIGHTER: Final = {name: shape for name, shape in shapes_of(Fighter).items() if name not in _NO_KEY} | {
    "coin": between(0, limits.MAX_COIN),
    "skills": dict[str, between(0, limits.MAX_SKILL)],  # type: ignore[misc]
    "orders": Annotated[dict[text(120), text(120)], Meta(max_length=200)],  # type: ignore[misc]
    "alias": text(limits.MAX_NAME),
    "temperament": Literal[TEMPERAMENTS],
}
_BUILD: Final = (
    {name: shapes_of(Build)[name] for name in BUILD_FIELDS}
    | {name: between(*bounds) for name, bounds in limits.BUILD_RANGES.items()}
    | {f"{name}_die": Literal[limits.DIE_SIDES] for name in ACTION_DICE}
    | {"size": Literal[SIZES]}
)
_GEAR: Final = {
    "wields": list[str],
    "stows": list[str],
    "knows": dict[str, between(1, limits.MAX_RANK)],  # type: ignore[misc]
    "carries": dict[str, between(1, limits.MAX_QUANTITY)],  # type: ignore[misc]
    "wears": list[str],
    "counters": dict[str, between(0, limits.MAX_COUNTER)],  # type: ignore[misc]
}
WRITINGS: Final = {
    **dict.fromkeys(("calling", "origin"), text(MAX_LINE)),
    **dict.fromkeys(("look", "background", "ideals", "bonds", "notes", "inventory"), text(MAX_PROSE)),
    "texts": dict[str, text(MAX_PROSE)],  # type: ignore[misc]
}
_FOE: Final = {"name": Any, "slug": Any} | WRITINGS | _BUILD | _FIGHTER | _GEAR
_KEYS: Final = {
    "foe": _FOE,
    "build": {key: _FOE[key] for key in _FOE if key not in ("side", "secrecy", "alias", "breaks", "boss")}
    | {"pitch": text(limits.MAX_TEXT)},
}


def read_sheet(kind: str, data: Mapping[str, Any], scope: Pack) -> Sheet:
    """`scope` has all that it may name."""
    faults: Faults = {}
    name, slug = named(data, faults)
    values = read_keys(data, _KEYS[kind], faults)

    def given(keys: Mapping[str, Any]) -> dict[str, Any]:
        return {key: values[key] for key in keys if key in values}

    blank = BLANK[kind].copy()
    fighter = replace(
        blank, id=slug, name=name, build=replace(blank.build, **given(_BUILD)), **given(_FIGHTER)
    )
    _equip(fighter, values, scope, faults, secrets=kind == "foe")
    choices = _order_choices() if fighter.orders else {}
    for key, choice in fighter.orders.items():
        if choice not in (words := choices.get(key, [choice])):
            faults[f"orders.{key}"] = f"Give one of {', '.join(words)}."
    for key, wanted in (("skills", "skill"), ("counters", "counter"), ("texts", "text")):
        fields = [slug for slug, field in scope.fields.items() if field.kind == wanted]
        for each in values.get(key, {}).keys() - fields:
            faults[key] = unknown(f"{wanted} field", each, fields)
    fighter.counters = {slug: Gauge(maximum=most) for slug, most in values.get("counters", {}).items()}
    if faults:
        raise Unreadable(faults)
    return Sheet(
        fighter, {key: value for key, value in given(WRITINGS).items() if value}, values.get("pitch", "")
    )


@cache
def _order_choices() -> dict[str, list[str]]:
    known = {word: Known(technique=each.entry()) for word, each in TECHNIQUES.items()}
    orders = standing_orders(Table(fighters={"": Fighter(id="", name="", techniques=known)}), "")
    return {order.key: [word for word, _ in order.choices] for order in orders}


def loose_build(table: Mapping[str, Any]) -> Sheet:
    """A stored build, apart from any catalog: its gear has only slugs, and names made from those."""
    values = read_keys(table, _KEYS["build"], {})

    def blanks(make: Callable[..., Any], *keys: str, **options: Any) -> dict[str, Any]:
        slugs = (slug for key in keys for slug in values.get(key, ()))
        return {
            slug: make(slug=slug, name=title(re.sub(r"-c\d+(-\d+)?$", "", slug)), **options) for slug in slugs
        }

    scope = Pack(
        name="",
        fields=blanks(SheetField, "texts")
        | blanks(SheetField, "skills", kind="skill")
        | blanks(SheetField, "counters", kind="counter"),
        armaments=blanks(Armament, "wields", "stows", hands=0),
        abilities=blanks(Technique, "knows"),
        items=blanks(Item, "carries", "wears", ability=Ability(passive=Passive())),
    )
    return read_sheet("build", table, scope)


def _equip(fighter: Fighter, values: dict[str, Any], scope: Pack, faults: Faults, *, secrets: bool) -> None:
    def found(key: str, kind: str, most: int) -> list[Any]:
        entries, slugs = scope.entries(kind), values.get(key, ())
        if len(slugs) > most:
            faults[key] = f"Give at most {most}."
        elif missing := [slug for slug in slugs if slug not in entries]:
            faults[key] = unknown(kind, missing[0], entries)
        elif not secrets and any(getattr(entries[slug], "guide_only", False) for slug in slugs):
            faults[key] = "Players read a starter build, so it can have nothing that is for the Guide alone."
        return [] if key in faults else [entries[slug] for slug in slugs]

    for armament in found("wields", "armament", limits.MAX_ARMAMENTS):
        fighter.give(armament, "wielded")
    if fighter.free_hands < 0:
        faults["wields"] = "These need more than two hands. Move one to stows."
    for armament in found("stows", "armament", limits.MAX_ARMAMENTS - len(fighter.armaments)):
        fighter.give(armament)
    for ability in found("knows", "ability", MAX_TECHNIQUES):
        fighter.techniques[ability.slug] = Known(technique=ability, rank=values["knows"][ability.slug])
    for item in found("carries", "item", limits.MAX_ITEMS):
        fighter.items[item.slug] = Owned(item=item, quantity=values["carries"][item.slug])
    for item in found("wears", "item", limits.MAX_ITEMS):
        fighter.items.setdefault(item.slug, Owned(item=item)).worn = True
        if not item.ability.passive:
            faults["wears"] = f"{item.name} has no passive, so it is carried, not worn."
    if len(fighter.items) > limits.MAX_ITEMS:
        faults["carries"] = f"A sheet has at most {limits.MAX_ITEMS} kinds of item."


def written_sheet(kind: str, sheet: Sheet) -> dict[str, Any]:
    """The table that reads as this sheet, rested and with its armaments whole. Defaults are left out."""
    fighter, blank = sheet.fighter, BLANK[kind]
    armaments, items = fighter.armaments.values(), fighter.items
    worn = sorted(slug for slug, it in items.items() if it.worn and it.item.ability.passive)
    changed = {
        key: value for key, value in asdict(fighter.build).items() if value != getattr(blank.build, key)
    }
    changed |= {
        key: getattr(fighter, key) for key in _FIGHTER if getattr(fighter, key) != getattr(blank, key)
    }
    gear = {
        "wields": [each.armament.slug for each in armaments if each.carry == "wielded"],
        "stows": [each.armament.slug for each in armaments if each.carry != "wielded"],
        "knows": {slug: known.rank for slug, known in fighter.techniques.items()},
        "carries": {slug: it.quantity for slug, it in items.items() if it.quantity > 1 or slug not in worn},
        "wears": worn,
        "counters": {slug: it.maximum for slug, it in fighter.counters.items() if it.maximum is not None},
    }
    words = {"pitch": sheet.pitch} | {key: sheet.writings.get(key) for key in WRITINGS}
    data = {"name": sheet.name, "slug": sheet.slug} | _said(words) | changed | _said(gear)
    # A database may hand back the keys of these in any order.
    data |= {
        key: dict(sorted(data[key].items()))
        for key in ("texts", "skills", "counters", "orders", "knows", "carries")
        if key in data
    }
    return {key: plain(value) for key, value in data.items() if key in _KEYS[kind]}


def _said(values: Mapping[str, Any]) -> dict[str, Any]:
    return {key: value for key, value in values.items() if value}
