"""The part of the editor that holds what an entry does: its draft, its faults and its sentence."""

import contextlib
import json
from collections.abc import Callable
from functools import cached_property
from typing import Any, Final

import msgspec
from django.http import QueryDict

from rules import sheet
from rules.abilities import reading
from rules.abilities.faults import names, references, unknown_names
from rules.abilities.stored import ability_of
from rules.abilities.telling import sentence
from rules.core.ability import MAX_EFFECTS, Ability, ConditionEntry, Item
from rules.core.catalog import Technique
from rules.core.effects import EFFECTS
from sheets.catalog.editor import drafts
from sheets.catalog.editor.inputs import Input
from sheets.catalog.editor.templates import TEMPLATES
from sheets.models import Condition, rules_of
from sheets.text import natural

Entry = Technique | ConditionEntry | Item

BEGAN: Final = "workings"  # The hidden input that holds the draft that the page began with.
READERS: Final[dict[str, Callable[[object], Entry]]] = {
    "technique": reading.read_technique,
    "condition": reading.read_condition,
    "item": reading.read_item,
}


def ability_in(entry: Entry) -> Ability:
    return ability_of(entry) if isinstance(entry, Technique) else entry.ability


class Workings:
    def __init__(self, row: Any, data: QueryDict | None) -> None:
        """`row` is the model, as it is stored now."""
        self.kind: str = row.kind
        self.keys: tuple[str, ...] = row.ability_keys
        self.campaign = row.campaign
        self.rules = rules_of(row.campaign)
        self.before: Entry = row.to_rules()
        self.stored = self._draft_of(self.before)
        self.draft = self.stored if data is None else drafts.posted_draft(data)
        self.faults: dict[str, str] = {}
        self.entry: Entry | None = self.before
        self.clashes: list[str] = []

    def _draft_of(self, entry: Entry) -> drafts.Draft:
        draft = drafts.draft_of(ability_in(entry))
        if self.kind == "condition" and draft["when"] == "use":
            draft["when"] = "turn-start"
        return draft

    @property
    def began(self) -> str:
        return json.dumps(self.stored)

    @property
    def changed(self) -> bool:
        return self.draft != self.stored

    @property
    def sentence(self) -> str:
        return sentence(self.entry, self.rules) if self.entry else ""

    @property
    def stored_sentence(self) -> str:
        return sentence(self.before, self.rules)

    @property
    def templates(self) -> list[str]:
        return list(TEMPLATES[self.kind])

    def merge(self, began: str) -> None:
        """Without the draft that its page began with, what was sent is taken as it is."""
        with contextlib.suppress(msgspec.DecodeError, RecursionError):
            was = msgspec.json.decode(began, type=dict[str, Any])
            self.draft, self.clashes = drafts.merged(was, self.draft, self.stored)

    def read(self, heading: dict[str, Any]) -> None:
        """An untouched draft is not read again, so what is stored stays exactly as it is."""
        if not self.changed:
            self.entry = msgspec.structs.replace(self.before, **heading)
            return
        data, self.faults = drafts.as_data(self.draft, self.keys)
        if self.kind == "condition" and not data["effects"]:
            data.pop("when", None)
        try:
            self.entry = entry = READERS[self.kind]({"name": "Draft", **heading, **data})
        except reading.Unreadable as error:
            found = error.faults
        else:
            # A name that it had already may stay, though the campaign has retired it since.
            ability, had = ability_in(entry), {slug for *_, slug in references(ability_in(self.before))}
            new = {path for path, _, slug in references(ability) if slug not in had}
            found = {path: cause for path, cause in unknown_names(ability, self.rules).items() if path in new}
        for index, row in enumerate(self.draft["cost"]):
            if cause := found.pop(f"cost.{row['pool']}", ""):
                found[f"cost.{index}.amount"] = cause
        self.faults = found | self.faults
        if self.faults:
            self.entry = None

    @cached_property
    def _names(self) -> dict[str, list[str]]:
        retired = Condition.objects.visible_to(self.campaign).filter(retired=True)
        gone = set(retired.values_list("slug", flat=True))
        found = {kind: list(slugs) for kind, slugs in names(self.rules).items()}
        conditions = (slug for slug in found["condition"] if slug not in gone)
        idle = sheet.idle_pools(self.rules) if self.campaign else ()
        return found | {
            "condition": sorted(conditions, key=lambda slug: natural(self.rules.name_of(slug))),
            "pool": [slug for slug in found["pool"] if slug not in idle],
        }

    @cached_property
    def unused(self) -> set[str]:
        """The paths of the numbers that the campaign has no use for. A site's entry serves any rules."""
        if not self.campaign:
            return set()
        paths = {f"passive.{name}" for name in {"armor", "protection"} - sheet.fields_used(self.rules)}
        # Without Exchanges, Edge is only one more bonus.
        return paths if sheet.has_exchanges(self.rules) else paths | {"passive.edge", "next.edge"}

    def values(self, each: Input) -> list[str]:
        """What an input offers."""
        if each.path == "when" and self.kind == "condition":
            return ["turn-start", "turn-end"]
        if not each.names:
            return list(each.values)
        return [*([] if each.required or each.widget == "ticks" else [""]), *self._names[each.names]]

    def edit(self, order: str) -> None:
        """Do what a button says, such as "add effects harm", "up effects 2" or "template Breath"."""
        match order.split(" ", 2):
            case ["template", *words] if data := TEMPLATES[self.kind].get(name := " ".join(words)):
                self.draft = self._draft_of(READERS[self.kind]({"name": name, **data}))
                self._prefer_a_condition_named(name)
            case ["add", "cost"]:
                self._add("cost", {})
            case ["add", "effects", key] if key in EFFECTS:
                self._add("effects", {"effect": key})
            case ["up" | "down" | "remove" as verb, name, at] if name in drafts.LISTS:
                rows = self.draft[name]
                if at in map(str, range(len(rows))):
                    row = rows.pop(int(at))
                    if verb != "remove":
                        rows.insert(max(0, int(at) + (1 if verb == "down" else -1)), row)

    def _prefer_a_condition_named(self, template: str) -> None:
        """Poison puts on Poisoned, where the catalog has it. A template can count only on T8's five."""
        for slug in self._names["condition"]:
            if self.rules.name_of(slug).casefold().startswith(template.casefold()):
                for row in self.draft["effects"]:
                    if row["effect"] == "condition":
                        row["condition"] = slug
                return

    def _add(self, name: str, row: drafts.Row) -> None:
        if len(self.draft[name]) < MAX_EFFECTS:
            self.draft[name].append(
                row | {each.path: self._first(each) for each in drafts.row_inputs(name, row)}
            )

    def _first(self, each: Input) -> str | list[str]:
        if not each.required:
            return each.write(None)
        if each.widget == "select":
            return self.values(each)[0]
        return "on" if each.widget == "tick" else "1" if each.numeric else ""
