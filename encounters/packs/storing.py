"""A plan's rows. Their values are prepared first, so that even the largest pack holds the lock briefly."""

from collections.abc import Callable, Iterator
from typing import Any

from django.db import connection
from django.db.models import Max

from encounters.packs.holdings import SHEETS, field_of, settings_of
from encounters.packs.planning import Change, Plan
from encounters.store.rows import check_names
from rules.packs.pack import KINDS, Sheet
from rules.packs.reading import entry_from
from rules.packs.renaming import renamed_sheet
from sheets.catalog.storing import Statement, execute, statements
from sheets.models import AddedPack, Armament, Campaign, CarriedArmament, Character, SheetField, StarterBuild
from sheets.models.character import WRITINGS
from sheets.models.gear import GEAR, GearKind
from sheets.models.records import fighter_columns
from sheets.starter import CATALOG_MODELS


def basis(campaign_id: int) -> list[object]:
    """All that a plan rests on, as the database has it, to tell quickly whether any of it has changed."""
    foes = f"{Character._meta.db_table} WHERE campaign_id = %s AND kind = 'bestiary'"
    own = (SheetField, *CATALOG_MODELS.values(), StarterBuild, AddedPack)
    queries = [
        *(f"* FROM {model._meta.db_table} WHERE campaign_id = %s ORDER BY id" for model in own),
        f"* FROM {foes} ORDER BY id",
        *(
            f"* FROM {gear.model._meta.db_table} WHERE character_id IN (SELECT id FROM {foes}) ORDER BY id"
            for gear in GEAR
        ),
        *(
            f"campaign_id, count(*), max(id) FROM {model._meta.db_table} "
            "WHERE campaign_id IS NULL OR campaign_id = %s GROUP BY 1 ORDER BY 1"
            for model in CATALOG_MODELS.values()
        ),
    ]
    found: list[object] = [settings_of(Campaign.objects.get(pk=campaign_id))]
    with connection.cursor() as cursor:
        for query in queries:
            cursor.execute(f"SELECT {query}", [campaign_id])
            found.append(cursor.fetchall())
    return found


class Rows:
    """What is new or updated in a plan, ready to be written."""

    def __init__(self, campaign: Campaign, plan: Plan) -> None:
        self.campaign, self.plan = campaign, plan
        self.entries: dict[tuple[str, str], Any] = {}  # As they will read back, by kind and the pack's slug.
        self._statements: list[Statement] = []
        self._unkeyed: dict[str, tuple[Any, list[str]]] = {}  # The model and slugs of new builds and foes.
        self._gear: list[tuple[str, list[tuple[str, list[Any]]]]] = []
        self._lengthened: list[Armament] = []
        self._updated_foes: list[str] = []
        for kind in KINDS:
            changes = [each for each in plan.changes if each.kind == kind and each.fate in ("new", "updated")]
            if changes:
                self._prepare(kind, changes)

    def write(self) -> None:
        """The caller holds the campaign's lock. New builds and foes get their keys here."""
        keys = self.plan.keys
        if self._lengthened:
            carried = CarriedArmament.objects.filter(armament__campaign=self.campaign, ammo=0)
            empty = set(carried.values_list("armament", flat=True))
            for armament in (each for each in self._lengthened if each.pk in empty):
                armament.supply_ammunition()
        execute(self._statements)
        for kind, (model, slugs) in self._unkeyed.items():
            newest = model.objects.filter(campaign=self.campaign).order_by("-pk")[: len(slugs)]
            keys[kind] |= zip(reversed(slugs), map(str, newest.values_list("pk", flat=True)), strict=True)
        for gear in GEAR if self._updated_foes else ():
            gear.model.objects.filter(character__in=self._updated_foes).delete()
        execute(
            [(sql, [[int(keys["foe"][foe]), *values] for foe, values in rows]) for sql, rows in self._gear]
        )

    def _prepare(self, kind: str, changes: list[Change]) -> None:
        """None is saved by its model, which would refit the campaign each time."""
        makers: dict[str, Callable[[list[Change]], Iterator[Any]]]
        makers = {"field": self._fields, "build": self._builds, "foe": self._foes}
        rows = dict(zip(changes, makers.get(kind, self._catalog)(changes), strict=True))
        new = {change.slug: row for change, row in rows.items() if change.fate == "new"}
        changed = []
        for change, row in rows.items():
            if change.fate == "updated":
                row.pk = self.plan.held[kind][self.plan.keys[kind][change.slug]].row.pk
                changed.append(row)
        model = type(rows[changes[0]])
        names = {field.name for field in model._meta.concrete_fields} - {"slug", "campaign", "position"}
        if kind == "foe":
            names = {*fighter_columns(self.entries[kind, changes[0].slug].fighter), *WRITINGS}
            self._updated_foes = [row.pk for row in changed]
        if kind in SHEETS:
            self._unkeyed[kind] = model, list(new)
        self._statements += statements(model, list(new.values()), changed, names)

    def _fields(self, changes: list[Change]) -> Iterator[SheetField]:
        last = self.campaign.sheet_fields.aggregate(last=Max("position", default=0))["last"]
        for position, change in enumerate(changes, last + 1):
            entry = self.plan.pack.fields[change.slug]
            row = SheetField(
                campaign=self.campaign,
                slug=self.plan.keys["field"][change.slug],
                position=position,
                **{name: getattr(entry, name) for name in ("name", "kind", "maximum", "refill")},
            )
            self.entries["field", change.slug] = field_of(row)
            yield row

    def _catalog(self, changes: list[Change]) -> Iterator[Any]:
        for kind, slug, _, fate, differences in changes:
            entry = entry_from(kind, self.plan.table(kind, slug) | {"slug": self.plan.keys[kind][slug]})
            row = CATALOG_MODELS[kind].from_rules(entry, campaign=self.campaign)
            if kind == "armament" and fate == "updated" and "length" in differences:
                self._lengthened.append(row)
            self.entries[kind, slug] = row.to_rules()
            yield row

    def _builds(self, changes: list[Change]) -> Iterator[StarterBuild]:
        for change in changes:
            table = self.plan.table("build", change.slug) | {"slug": change.slug}
            row = StarterBuild(campaign=self.campaign, table=table)
            self.entries["build", change.slug] = row.to_sheet()
            yield row

    def _foes(self, changes: list[Change]) -> Iterator[Character]:
        """Foes that are already in encounters are copies, and stay as they are."""
        sheets = {
            each.slug: renamed_sheet(self.plan.pack.foes[each.slug], self.plan.rename) for each in changes
        }
        self._gear = [_gear_rows(gear, sheets) for gear in GEAR]
        for slug, sheet in sheets.items():
            check_names(sheet.fighter)
            self.entries["foe", slug] = sheet
            columns = fighter_columns(sheet.fighter) | sheet.writings
            yield Character(campaign=self.campaign, kind=Character.Kind.BESTIARY, **columns)


def _gear_rows(gear: GearKind, sheets: dict[str, Sheet]) -> tuple[str, list[tuple[str, list[Any]]]]:
    """SQL, and each row's foe and other values. Neither a new foe nor a new entry has an id yet."""
    columns = (*gear.columns, *["position"] * gear.positioned)
    names = ", ".join(map(connection.ops.quote_name, ("character_id", f"{gear.entry}_id", *columns)))
    entry = f"(SELECT id FROM {gear.catalog._meta.db_table} WHERE slug = %s)"
    sql = f"INSERT INTO {gear.model._meta.db_table} ({names}) VALUES (%s, {entry}{', %s' * len(columns)})"
    return sql, [
        (
            slug,
            [gear.slug_of(piece), *(getattr(piece, name) for name in gear.columns), *[at] * gear.positioned],
        )
        for slug, sheet in sheets.items()
        for at, piece in enumerate(getattr(sheet.fighter, gear.attribute).values())
    ]
