"""T13: what a hero's request costs, and whether it can still be granted."""

import hashlib
from typing import Any, Final

import msgspec
from msgspec.structs import replace

from rules.core.catalog import ATTRIBUTES
from rules.core.fighter import SKILLS, Build, Fighter, Gauge
from rules.core.house import Rules
from rules.core.prices import Change, Prices

_PRICED_AS: Final = {
    **dict.fromkeys((*ATTRIBUTES, "vigor"), "attribute"),
    **dict.fromkeys(SKILLS, "skill"),
    **dict.fromkeys(("armor", "protection"), "armor"),
    **dict.fromkeys(("ad", "md"), "dice"),
    "life": "life",
    "effort": "effort",
    "base_movement": "movement",
}


def unspent(fighter: Fighter) -> int:
    return max(0, fighter.experience - fighter.experience_spent)


def value_of(fighter: Fighter, rules: Rules, kind: str, key: str) -> Any:
    """What the sheet has now. A skill or counter that the campaign has retired has None."""
    if kind == "build":
        return getattr(fighter.build, key)
    if kind == "skill":
        return fighter.skills.get(key, 0) if any(skill.slug == key for skill in rules.skills) else None
    if kind == "counter":
        return fighter.counted(counter)[1] if (counter := rules.counter(key)) else None
    return fighter.techniques[key].rank if kind == "technique" and key in fighter.techniques else 0


def price_of(change: Change, build: Build, prices: Prices) -> int:
    """A step down is free, and gives nothing back."""
    was: Any = change.was
    to: Any = change.to
    if change.kind == "technique":
        return int((prices.technique if to and not was else 0) + prices.rank * max(0, to - max(1, was)))
    if change.kind != "build":
        each = {"skill": prices.campaign_skill, "counter": prices.counter, "armament": prices.armament}
        return int(each[change.kind] * max(0, to - was))
    if change.key in _PRICED_AS:
        return int(getattr(prices, _PRICED_AS[change.key]) * max(0, to - was))
    stem, _, part = change.key.rpartition("_")
    after = replace(build, **{change.key: to})
    if part == "bonus":
        return int(prices.defence * max(0, to - was))
    if part == "override":
        return prices.defence * max(0, after.defence(stem) - build.defence(stem))
    if part == "die":
        return prices.die * max(0, after.die(stem) - build.die(stem)) // 2
    return prices.size if change.key == "size" else 0


def idle_prices(rules: Rules, fields: frozenset[str]) -> set[str]:
    """The prices of what a sheet lacks, given the `fields` of a build that these rules read."""
    priced = _PRICED_AS | {"guard_bonus": "defence", "attack_die": "die"}
    idle = set(priced.values()) - {priced[field] for field in fields & priced.keys()}
    own = {"campaign_skill": rules.skills, "counter": rules.counters}
    return idle | {name for name, entries in own.items() if not entries}


def cost_of(fighter: Fighter, prices: Prices) -> int:
    return sum(price_of(change, fighter.build, prices) for change in fighter.request)


def _shown(change: Change, value: object) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    die = change.kind == "build" and change.key.endswith("_die")
    return "derived" if value is None else f"d{value}" if die else str(value)


def told(change: Change) -> str:
    if change.kind == "armament":
        return f"Gain {change.name}" + (f" ×{change.to}" if change.to != 1 else "")
    if change.kind == "technique" and not (change.was and change.to):
        return f"Learn {change.name} at Rank {change.to}" if change.to else f"Forget {change.name}"
    what = {"technique": f"{change.name} Rank", "counter": f"Maximum {change.name}"}.get(
        change.kind, change.name
    )
    return f"{what} {_shown(change, change.was)} → {_shown(change, change.to)}"


def stale(change: Change, fighter: Fighter, rules: Rules) -> str:
    """Why the change no longer fits the sheet, if it does not."""
    now = value_of(fighter, rules, change.kind, change.key)
    if now == change.was:
        return ""
    if now is None and change.kind != "build":
        return f"{change.name} is no longer on the campaign’s sheet."
    was = _shown(change, change.was)
    return f"{change.name} was {was} when this was asked, and is now {_shown(change, now)}."


def obstacle(fighter: Fighter, rules: Rules, prices: Prices) -> str:
    """Why the request cannot be approved now, if it cannot."""
    if reasons := [reason for change in fighter.request if (reason := stale(change, fighter, rules))]:
        return f"This request is out of date. {' '.join(reasons)}"
    if (cost := cost_of(fighter, prices)) > unspent(fighter):
        return f"This costs {cost} experience, and {fighter.name} has {unspent(fighter)} unspent."
    return ""


def stamp_of(fighter: Fighter, prices: Prices) -> str:
    """Names a request at its price, so that an answer is never to something that its giver did not see."""
    return hashlib.sha256(msgspec.json.encode([fighter.request, cost_of(fighter, prices)])).hexdigest()[:16]


def as_requested(fighter: Fighter, rules: Rules) -> Fighter:
    """A copy with the numbers that its request asks for. Its gear is as it is."""
    wished = fighter.copy()
    for change in fighter.request:
        to: Any = change.to
        if stale(change, fighter, rules):
            continue
        if change.kind == "build":
            wished.build = replace(wished.build, **{change.key: to})
        elif change.kind == "skill":
            wished.skills[change.key] = to
        elif change.kind == "counter":
            wished.counters[change.key] = Gauge(0, to)
    return wished
