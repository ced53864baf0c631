"""What a campaign has, in the terms of a pack."""

from collections.abc import Iterable
from typing import Any, Final, NamedTuple

from msgspec import Struct
from msgspec.structs import asdict

from rules.packs import pack as packs
from rules.packs.keys import plain
from rules.packs.pack import Pack, Sheet
from sheets.models import Campaign, Character, SheetField
from sheets.models.character import WRITINGS
from sheets.starter import CATALOG_MODELS

SHEETS: Final = ("build", "foe")


class Held(NamedTuple):
    row: Any
    entry: Any
    offered: bool  # It is not retired, archived or a one-off.


# By kind, and then by key: the slug here, or for a build or a foe its id.
Holdings = dict[str, dict[str, Held]]


def holdings(campaign: Campaign) -> Holdings:
    """The campaign's own, and none of the site's."""
    foes = Character.objects.filter(campaign=campaign, kind=Character.Kind.BESTIARY).with_gear()
    return {
        "field": {row.slug: Held(row, field_of(row), not row.retired) for row in campaign.sheet_fields.all()},
        **{kind: held(model.objects.filter(campaign=campaign)) for kind, model in CATALOG_MODELS.items()},
        "build": {str(row.pk): Held(row, row.to_sheet(), True) for row in campaign.builds.all()},
        "foe": {str(row.pk): Held(row, sheet_of(row), not row.archived) for row in foes},
    }


def held(rows: Iterable[Any]) -> dict[str, Held]:
    return {
        row.slug: Held(row, row.to_rules(), not (row.retired or getattr(row, "one_off", False)))
        for row in rows
    }


def sheet_of(row: Character) -> Sheet:
    return Sheet(row.to_fighter(), {name: value for name in WRITINGS if (value := getattr(row, name))})


def field_of(row: SheetField) -> packs.SheetField:
    names = ("name", "slug", "kind", *(("maximum", "refill") if row.kind == row.Kind.COUNTER else ()))
    return packs.SheetField(**{name: getattr(row, name) for name in names})


def settings_of(campaign: Campaign) -> dict[str, Any]:
    """Every setting, by its path in a pack."""
    house, prices = values_of(campaign.house_rules()), values_of(campaign.price_list())
    return settings_in(
        Pack(name="", rules=campaign.rule_set, control=campaign.control, house=house, prices=prices)
    )


def settings_in(pack: Pack) -> dict[str, Any]:
    given = {key: value for key in ("rules", "control") if (value := getattr(pack, key)) not in ("", None)}
    return given | {
        f"{part}.{key}": value for part in ("house", "prices") for key, value in getattr(pack, part).items()
    }


def values_of(struct: Struct) -> dict[str, Any]:
    return {name: plain(value) for name, value in asdict(struct).items()}


def changed_in(struct: Struct) -> dict[str, Any]:
    usual = values_of(type(struct)())
    return {name: value for name, value in values_of(struct).items() if value != usual[name]}
