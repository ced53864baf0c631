"""A draft is what the editor's inputs hold, as typed, so that nonsense can be shown again.

It has a text for each input's path, and a list of rows under "cost" and "effects".
"""

from functools import reduce
from typing import Any, Final

from django.http import QueryDict

from rules.core.ability import ANSWERS_ATTACK, MAX_EFFECTS, Ability
from rules.core.effects import EFFECTS
from sheets.catalog.editor.inputs import ABILITY_INPUTS, COST_INPUTS, Input, effect_inputs

Draft = dict[str, Any]
Row = dict[str, Any]

PREFIX: Final = "w-"
LISTS: Final = ("cost", "effects")
MAX_TYPED: Final = 2000  # Above the limit of every input, so that the rules refuse what is too long.


def row_inputs(name: str, row: Row) -> tuple[Input, ...]:
    return COST_INPUTS if name == "cost" else effect_inputs(EFFECTS[row["effect"]])


def _at(part: object, path: str) -> object:
    return reduce(lambda found, key: getattr(found, key, None), path.split("."), part)


def draft_of(ability: Ability) -> Draft:
    draft: Draft = {path: each.write(_at(ability, path)) for path, each in ABILITY_INPUTS.items()}
    targets = ability.targets
    draft["targets.shape"] = "burst" if targets.burst else "cone" if targets.cone else "picked"
    if targets.range == "any":
        draft |= {"targets.range": "", "targets.anywhere": "on"}
    draft["cost"] = [{"amount": str(amount), "pool": pool} for pool, amount in ability.cost]
    draft["effects"] = [
        {"effect": effect.key}
        | {each.path: each.write(_at(effect, each.path)) for each in effect_inputs(type(effect))}
        for effect in ability.effects
    ]
    return draft


def posted_draft(data: QueryDict) -> Draft:
    def typed(each: Input, within: str = "") -> str | list[str]:
        name = PREFIX + within + each.path
        if each.widget == "ticks":
            return sorted({slug[:MAX_TYPED] for slug in data.getlist(name)})
        return str(data.get(name, "" if each.widget == "tick" else each.default)).strip()[:MAX_TYPED]

    draft: Draft = {path: typed(each) for path, each in ABILITY_INPUTS.items()} | {"cost": [], "effects": []}
    for index in range(MAX_EFFECTS + 1):  # One too many is read, and then refused.
        if f"{PREFIX}cost.{index}.pool" in data:
            draft["cost"].append({each.path: typed(each, f"cost.{index}.") for each in COST_INPUTS})
        if (key := str(data.get(f"{PREFIX}effects.{index}.effect"))) in EFFECTS:
            row = {each.path: typed(each, f"effects.{index}.") for each in effect_inputs(EFFECTS[key])}
            draft["effects"].append({"effect": key} | row)
    return draft


def merged(began: Draft, sent: Draft, stored: Draft) -> tuple[Draft, list[str]]:
    """The sent changes on top of what is stored, and the paths that both changed. A list is one value."""
    draft, clashes = dict(stored), []
    for path, value in sent.items():
        if value != began.get(path):
            draft[path] = value
            if stored[path] not in (value, began.get(path, stored[path])):
                clashes.append(path)
    return draft, clashes


def idle_paths(draft: Draft, keys: tuple[str, ...]) -> set[str]:
    """The inputs that mean nothing beside the others' values. They are hidden, and not read."""
    when = draft["when"] if "when" in keys else "use"
    others = draft["targets.who"] != "self"
    answers, used = when in ANSWERS_ATTACK, when == "use"
    shape = draft["targets.shape"] if used else "picked" if answers or when == "roll" else "burst"
    ranged = answers or (others and (when == "roll" or (used and shape != "cone")))
    matters = {
        "action": used,
        "roll": when == "roll",
        "targets.who": not answers,
        "targets.shape": others and used,
        "targets.count": others and used and shape == "picked",
        "targets.burst": others and shape == "burst",
        "targets.cone": others and shape == "cone",
        "targets.range": ranged and (answers or not draft["targets.anywhere"]),
        "targets.anywhere": ranged and not answers,
        "resist.difficulty": bool(draft["resist.check"]),
    }
    return {
        path for path in ABILITY_INPUTS if path.partition(".")[0] not in keys or not matters.get(path, True)
    }


def _put(data: dict[str, Any], each: Input, typed: Any) -> None:
    """What is empty or as by default is left out, and so is a part that has nothing else."""
    if (typed or each.widget == "tick") and typed != each.default:
        *parts, key = each.path.split(".")
        reduce(lambda found, part: found.setdefault(part, {}), parts, data)[key] = each.read(typed)


def as_data(draft: Draft, keys: tuple[str, ...]) -> tuple[dict[str, Any], dict[str, str]]:
    """The dict for the rules to read, and the faults that it could not show them."""
    data: dict[str, Any] = {}
    faults = {}
    idle = idle_paths(draft, keys)
    for path, each in ABILITY_INPUTS.items():
        if path not in idle and path not in ("targets.shape", "targets.anywhere"):
            _put(data, each, draft[path])
    if draft["targets.anywhere"] and "targets.anywhere" not in idle:
        data["targets"]["range"] = "any"
    for path in {"targets.burst", "targets.cone"} - idle:
        if not ABILITY_INPUTS[path].read(draft[path]):
            faults[path] = "Give its size: 1 m or more."
    for index, row in enumerate(draft["cost"] if "cost" in keys else ()):
        if row["pool"] in data.setdefault("cost", {}):
            faults[f"cost.{index}.pool"] = "It has a cost in this pool already."
        data["cost"].setdefault(row["pool"], COST_INPUTS[0].read(row["amount"]))
    data["effects"] = []
    for index, row in enumerate(draft["effects"]):
        effect: dict[str, Any] = {row["effect"]: {}}
        for each in row_inputs("effects", row):
            _put(effect, each, row[each.path])
            if each.required and not row[each.path]:
                faults[f"effects.{index}.{each.path}"] = "Fill this in, or remove the effect."
        data["effects"].append(effect)
    return data, faults
