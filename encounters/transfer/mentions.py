"""What an export must describe: the catalog entries, sheet fields and pictures that its records name."""

from collections.abc import Iterable
from typing import Any

from django.db.models import Q

from encounters.store.formats import Records
from encounters.transfer import documents as shapes
from encounters.transfer.catalogs import described
from encounters.transfer.id_mapping import CONDITION_KEYS, FIELD_KEYS, slugs_under
from rules.codec import to_data
from sheets.models import Campaign, Condition
from sheets.models.gear import GEAR, GEAR_BY_PATH


class Mentions:
    """They are gathered as the records go by."""

    def __init__(self, sheets: Iterable[Records] = ()) -> None:
        self.slugs: dict[str, set[str]] = {kind.path: set() for kind in GEAR}
        self.conditions: set[str] = set()
        self.images: set[str] = set()
        self.add(sheets, ())

    def add(self, sheets: Iterable[Records], tables: Iterable[Records]) -> None:
        for table in tables:
            self.images.update(filter(None, [table.get("scene/image")]))
            self.add(filter(None, [table.get("stash")]), ())
            steps = [step for step in table.get("stack") or () if "use" in step or "entry" in step]
            self.conditions.update(slugs_under(CONDITION_KEYS, steps))
        for path, value in (record for sheet in sheets for record in sheet.items()):
            name, _, key = path.partition("/")
            if key and value and (kind := GEAR_BY_PATH.get(name)):
                self.slugs[name].add(value[kind.entry] if kind.keyed else key)
            elif path == "request":
                for each in GEAR:
                    self.slugs[each.path].update(
                        asked["key"] for asked in value if asked["kind"] == each.entry
                    )
            elif path == "conditions":
                self.conditions.update(slugs_under(CONDITION_KEYS, value))

    def catalogs(self, campaign: Campaign | None, *, all_own: bool, secrets: bool = True) -> dict[str, Any]:
        """Each catalog, by its name in `Document`. An ability brings the conditions that it names."""
        catalogs, wanted = {}, set(self.conditions)
        for kind in GEAR:
            named = Q(slug__in=self.slugs[kind.path])
            visible = kind.catalog.objects.visible_to(campaign)
            rows = list(visible.filter(named | Q(campaign=campaign) if all_own else named))
            catalogs[kind.attribute] = described(rows, shapes.CATALOGS[kind.attribute])
            wanted.update(slugs_under(CONDITION_KEYS, [getattr(row, "ability", None) for row in rows]))
        conditions = Condition.objects.visible_to(campaign)
        left = {row.slug: row for row in (conditions if secrets else conditions.filter(guide_only=False))}
        wanted.update(slug for slug, row in left.items() if all_own and row.campaign_id)
        found = []
        while wanted:
            if row := left.pop(wanted.pop(), None):
                found.append(row)
                wanted.update(slugs_under(CONDITION_KEYS, row.ability))
        found.sort(key=lambda row: (row.name, row.pk))
        return catalogs | {"conditions": described(found, shapes.ConditionData)}


def fields_named(character: shapes.CharacterData, catalogs: dict[str, Any]) -> set[str]:
    """The slugs of the sheet fields that a character has a value in, or that their abilities name."""
    abilities = [getattr(entry, "ability", None) for entries in catalogs.values() for entry in entries]
    valued = {*character.sheet["skills"], *character.sheet["counters"], *character.texts}
    valued.update(each["key"] for each in character.sheet["request"] if each["kind"] in ("skill", "counter"))
    return valued | set(slugs_under(FIELD_KEYS, to_data(abilities)))
