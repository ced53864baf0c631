"""Ids and slugs are the install's own, so each one in a file is exchanged for the one that it has here."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any, Final

from encounters.store.formats import Records
from rules.core.events import GUIDE

# Wherever one of these keys is found in a table or an event, it holds a fighter's id or a list of them.
FIGHTER_KEYS: Final = frozenset(
    {
        *("fighter", "target", "attacker", "actor", "resister", "subject", "holder", "held", "after"),
        *("asked", "owner", "owners", "unseen", "turn", "had", "order", "cast", "engagements", "targets"),
    }
)
# Likewise for the slugs of conditions, and of the campaign's own skills and counters.
CONDITION_KEYS: Final = frozenset({"entry", "condition", "remove", "immune"})
FIELD_KEYS: Final = frozenset({"cost", "pool", "check", "score", "roll"})
_MARK: Final = "worked "
_ORDER: Final = "use "


def slugs_under(keys: frozenset[str], value: Any, key: str = "") -> Iterator[str]:
    """Every text in plain JSON values that is found under one of these keys."""
    if isinstance(value, dict):
        for name, item in value.items():
            yield from slugs_under(keys, item, name)
    elif isinstance(value, list):
        for item in value:
            yield from slugs_under(keys, item, key)
    elif key in keys and isinstance(value, str):
        yield value


@dataclass
class IdMapping:
    """The ids and slugs in a file, each with the one that it has on this install."""

    fighters: dict[str, str] = field(default_factory=dict)
    encounters: dict[int, int] = field(default_factory=dict)
    armaments: dict[str, str] = field(default_factory=dict)
    techniques: dict[str, str] = field(default_factory=dict)
    items: dict[str, str] = field(default_factory=dict)
    conditions: dict[str, str] = field(default_factory=dict)
    sheet_fields: dict[str, str] = field(default_factory=dict)

    def fighter(self, key: str) -> str:
        """Someone who had been deleted gets an id that no row can have."""
        if key in ("", GUIDE):
            return key
        return self.fighters.get(key) or (f"-{key.lstrip('-')}" if key.lstrip("-").isdecimal() else "-0")

    def encounter(self, key: int) -> int:
        return self.encounters.get(key, -abs(key))

    def within(self, value: Any, key: str = "") -> Any:
        """Rename all through a piece of a table or of an event, which was found under `key`."""
        if isinstance(value, str):
            if key in FIGHTER_KEYS:
                return self.fighter(value)
            if key == "strand":  # Its branches, and the free rolls that stand aside, are named for fighters.
                return re.sub(r"(?:(?<=/)|(?<=^roll ))[^/]+", lambda found: self.fighter(found[0]), value)
            if key in CONDITION_KEYS:
                return self.conditions.get(value, value)
            if key in FIELD_KEYS:
                return self.sheet_fields.get(value, value)
            if key in ("slugs", "technique"):
                return self.technique(value)
            return self.armaments.get(value, value) if key in ("slug", "armament") else value
        if isinstance(value, list):
            return [self.within(item, key) for item in value]
        if not isinstance(value, dict):
            return value
        if key == "found":
            return {armament: self.fighter(owner) for armament, owner in value.items()}
        if key == "marks":
            return {self._mark(mark): amount for mark, amount in value.items()}
        return {name: self.within(item, name) for name, item in value.items()}

    def _mark(self, mark: str) -> str:
        for action, slugs in (("ability-", self.techniques), ("item-", self.items)):
            if mark.startswith(action) and (slug := slugs.get(mark.removeprefix(action))):
                return action + slug
        return _MARK + self.fighter(mark.removeprefix(_MARK)) if mark.startswith(_MARK) else mark

    def table(self, records: Records) -> Records:
        renamed = {}
        for path, value in records.items():
            kind, _, name = path.partition("/")
            new = f"passing/{self.fighter(name)}" if kind == "passing" else path
            if kind == "stash":
                renamed[new] = value and self.sheet(value)
            else:
                renamed[new] = value if kind == "scene" else self.within(value, path)
        if "engagements" in renamed:
            # The rules find a pair by its ids in order.
            renamed["engagements"] = [sorted(pair) for pair in renamed["engagements"]]
        return renamed

    def technique(self, slug: str) -> str:
        return self.techniques.get(slug, slug)

    def by_field(self, values: Records) -> Records:
        return {self.sheet_fields.get(slug, slug): value for slug, value in values.items()}

    def _change(self, change: Records) -> Records:
        fields = self.sheet_fields
        slugs = {"technique": self.techniques, "armament": self.armaments, "skill": fields, "counter": fields}
        return change | {"key": slugs.get(change["kind"], {}).get(change["key"], change["key"])}

    def _order(self, key: str) -> str:
        return _ORDER + self.technique(key.removeprefix(_ORDER)) if key.startswith(_ORDER) else key

    def sheet(self, records: Records) -> Records:
        """A carried armament keeps its key, which only has to be its owner's own."""
        renamed = {}
        for path, value in records.items():
            kind, _, name = path.partition("/")
            if kind == "known" and name:
                path = f"known/{self.technique(name)}"
            elif kind == "known":
                value = [self.technique(slug) for slug in value]
            elif kind == "owned" and name:
                path = f"owned/{self.items.get(name, name)}"
            elif kind == "owned":
                value = [self.items.get(slug, slug) for slug in value]
            elif kind in ("skills", "counters"):
                value = self.by_field(value)
            elif kind == "request":
                value = [self._change(change) for change in value]
            elif kind == "orders":
                value = {self._order(key): choice for key, choice in value.items()}
            elif kind == "conditions" or name:
                value = self.within(value)
            renamed[path] = value
        return renamed
