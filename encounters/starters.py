"""The starter builds as a campaign would get them now."""

from typing import Any, NamedTuple

from rules.commands.sheet import Refit
from rules.core.fighter import Fighter
from rules.core.table import Rules, Table
from rules.engine import apply
from rules.packs.renaming import renamed_sheet
from sheets.models import Campaign, Site
from sheets.models.gear import GEAR
from sheets.models.records import catalogs_for, fighter_from, fighter_records, without_secrets
from sheets.starter import site_slugs
from sheets.starter.builds import BUILDS


class Starter(NamedTuple):
    fighter: Fighter  # With the catalog's numbers.
    pitch: str
    lacks: list[str]  # The names of its gear that is retired or deleted, which nobody can add.
    writings: dict[str, Any]  # Its calling, and so on.

    @property
    def notice(self) -> str:
        return (
            f"Left out, because the catalog no longer offers it: {', '.join(self.lacks)}."
            if self.lacks
            else ""
        )


def starters(campaign: Campaign, rules: Rules) -> dict[str, Starter]:
    """Those from its packs come first."""
    rename = site_slugs(Site.load())
    builds = {f"pack-{row.pk}": row.to_sheet() for row in campaign.builds.all()}
    builds |= {slug: renamed_sheet(build, rename) for slug, build in BUILDS.items()}
    records = {slug: fighter_records(build.fighter) for slug, build in builds.items()}
    catalogs = catalogs_for(campaign, records.values(), retired=False)
    whole = {slug: fighter_from(slug, each, catalogs) for slug, each in records.items()}
    fighters = {slug: without_secrets(fighter) for slug, fighter in whole.items()}
    for fighter in fighters.values():
        fighter.skills = {
            it.slug: fighter.skills[it.slug] for it in rules.skills if it.slug in fighter.skills
        }
        for carried in fighter.armaments.values():
            carried.ammo = Fighter(id="", name="").give(carried.armament).ammo
    fitted = apply(Table(rules=rules, fighters=fighters), Refit())[0].fighters
    return {
        slug: Starter(fitted[slug], build.pitch, _lacking(build.fighter, whole[slug]), build.writings)
        for slug, build in builds.items()
    }


def _lacking(written: Fighter, offered: Fighter) -> list[str]:
    return [
        getattr(piece, kind.entry).name
        for kind in GEAR
        for key, piece in getattr(written, kind.attribute).items()
        if key not in getattr(offered, kind.attribute)
    ]
