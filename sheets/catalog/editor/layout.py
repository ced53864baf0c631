"""The editor as its template draws it: each input with its value, its choices and its fault."""

from typing import Any, Final, NamedTuple

from rules.core.ability import MAX_EFFECTS
from rules.core.effects import EFFECTS
from sheets.catalog.editor import drafts
from sheets.catalog.editor.inputs import ABILITY_INPUTS, Input
from sheets.catalog.editor.wording import CHOICES, EFFECT_TITLES
from sheets.catalog.editor.workings import Workings

SECTIONS: Final = {
    "timing": ("when", "roll", "action", "uses"),
    "targets": (
        *(f"targets.{key}" for key in ("who", "shape", "count", "burst", "cone", "range", "anywhere")),
        *("resist.check", "resist.difficulty"),
    ),
    "passive": tuple(path for path in ABILITY_INPUTS if path.startswith("passive.")),
}


class Drawn(NamedTuple):
    input: Input
    name: str
    value: str | list[str]
    choices: list[tuple[str, str, bool]]
    fault: str
    idle: bool


def _title(key: str) -> str:
    return EFFECT_TITLES.get(key, key.capitalize())


def lay_out(workings: Workings) -> dict[str, Any]:
    draft, keys = workings.draft, workings.keys
    idle, faults = drafts.idle_paths(draft, keys), dict(workings.faults)
    for path in workings.clashes:
        faults[path] = (
            f"Someone else changed this meanwhile. Theirs reads: “{workings.stored_sentence}” "
            "Save again to replace it with yours."
        )
    alone = "targets" not in keys or (draft["targets.who"] == "self" and "targets.who" not in idle)

    def drawn(each: Input, value: Any, within: str = "", hidden: bool = False) -> Drawn:
        picked = value if isinstance(value, list) else [value]
        words = CHOICES.get(each.path, {})
        values = (
            dict.fromkeys([*workings.values(each), *picked]) if each.widget in ("select", "ticks") else ()
        )
        choices = [(slug, words.get(slug) or workings.rules.name_of(slug), slug in picked) for slug in values]
        hidden = hidden or (each.path in workings.unused and value == each.default)
        fault = faults.pop(within + each.path, "")
        if fault.endswith("or text of at most 60 characters."):
            fault = fault.replace("text of at most 60 characters", "dice such as 1d4+1")
        return Drawn(each, drafts.PREFIX + within + each.path, value, choices, fault, hidden and not fault)

    def row_of(name: str, index: int, row: drafts.Row) -> dict[str, Any]:
        within, key = f"{name}.{index}.", row.get("effect", "")
        inputs = []
        for each in drafts.row_inputs(name, row):
            fixed = each.path == key and each.widget == "tick"  # The effect has nothing to set.
            inputs.append(drawn(each, row[each.path], within, fixed or (each.path == "on" and alone)))
        return {"key": key, "title": _title(key), "inputs": inputs, "fault": faults.pop(within + key, "")}

    layout: dict[str, Any] = {
        section: [
            drawn(ABILITY_INPUTS[path], draft[path], hidden=path in idle)
            for path in paths
            if path.partition(".")[0] in keys
        ]
        for section, paths in SECTIONS.items()
    }
    for name in drafts.LISTS:
        layout[name] = [row_of(name, index, row) for index, row in enumerate(draft[name])]
        layout[f"{name}_fault"] = faults.pop(name, "")
    addable = [
        (key, _title(key)) for key, kind in EFFECTS.items() if "targets" in keys or not kind.needs_other
    ]
    return layout | {
        "addable": addable if len(draft["effects"]) < MAX_EFFECTS else [],
        "has_cost": "cost" in keys,
        "most": MAX_EFFECTS,
        "has_passive": any(
            each.fault or (each.value and each.value != each.input.default) for each in layout["passive"]
        ),
        "other_faults": list(faults.values()),
    }
