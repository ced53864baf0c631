"""A pack made from a campaign. It names the shipped entries that it uses, and holds all the others."""

import re
from collections.abc import Collection
from typing import Any, Final

from msgspec.structs import replace

from encounters.packs.holdings import SHEETS, Held, Holdings, changed_in, held, holdings, sheet_of
from rules.abilities.faults import names
from rules.abilities.reading import slug_of
from rules.core.fighter import free_key
from rules.core.house import Rules
from rules.core.refusal import Refusal
from rules.packs.pack import KINDS, BadPack, Pack
from rules.packs.reading import read_pack
from rules.packs.renaming import named_by, renamed
from rules.packs.tables import table_of
from rules.packs.writing import write_tables
from rules.starter import STARTER
from sheets.background import batches, steady_read
from sheets.models import Campaign, Character, Site
from sheets.models.catalog import BUILT_IN
from sheets.starter import CATALOG_MODELS, site_slugs

PARTS: Final = ("rules", "prices", *KINDS)
_RULES_OWN: Final = {
    "ability": BUILT_IN,
    "item": ("coin",),
    **dict.fromkeys(("field", "condition"), tuple(slug for each in names(Rules()).values() for slug in each)),
}

Key = tuple[str, str]  # A kind, and the key of an entry here.


def pack_file(
    campaign_id: int,
    heading: Pack,
    parts: Collection[str] = PARTS,
    secrets: bool = True,
    heroes: Collection[int] = (),
) -> bytes:
    """`heroes` go in as starter builds. Without `secrets`, nothing is in it that is for the Guide alone."""
    with steady_read():
        campaign = Campaign.objects.get(pk=campaign_id)
        found = holdings(campaign)
        chosen = [
            (kind, key) for kind in KINDS if kind in parts for key, it in found[kind].items() if it.offered
        ]
        for row in campaign.characters.filter(kind=Character.Kind.HERO, pk__in=heroes).with_gear():
            found["build"][f"hero-{row.pk}"] = _as_build(row)
            chosen.append(("build", f"hero-{row.pk}"))
        selection = _Selection(campaign, found, secrets)
        tables = selection.tables(chosen)
    if "rules" in parts:
        house = changed_in(campaign.house_rules())
        heading = replace(heading, rules=campaign.rule_set, control=campaign.control, house=house)
    if "prices" in parts:
        heading = replace(heading, prices=changed_in(campaign.price_list()))
    content = write_tables(heading, tables).encode()
    try:
        read_pack(content, STARTER)  # Nobody should learn from a friend that their pack does not open.
    except BadPack as bad:
        raise Refusal(f"Mend this, or leave that part out. {' '.join(str(bad).splitlines()[:3])}") from None
    return content


def _as_build(hero: Character) -> Held:
    """Their numbers, gear and calling, and nothing that their player wrote."""
    sheet = sheet_of(hero)
    fighter = replace(sheet.fighter, orders={})
    return Held(hero, sheet._replace(fighter=fighter, writings={"calling": hero.calling}), True)


class _Selection:
    """The chosen entries and all that they name, each with its slug in the pack."""

    def __init__(self, campaign: Campaign, found: Holdings, secrets: bool) -> None:
        self.campaign, self.found, self.secrets = campaign, found, secrets
        self.at_site = site_slugs(Site.load())
        self.ours = {
            (kind, self.at_site(kind, slug)): slug
            for kind in CATALOG_MODELS
            for slug in STARTER.entries(kind)
        }
        self.linked = {
            (kind, key): slug
            for pack in campaign.packs.all()
            for kind, links in pack.links.items()
            for slug, (key, _) in links.items()
        }

    def tables(self, chosen: list[Key]) -> dict[str, list[dict[str, Any]]]:
        secret = self._secret(self._closure(chosen, set()))
        left_out = set() if self.secrets else secret
        keys = self._closure([key for key in chosen if key not in left_out], left_out, secret)
        shipped = {key for key in keys if self._is_shipped(key)}
        slugs = self._slugs(
            [key for key in keys if key not in shipped], {key: self.ours[key] for key in shipped}
        )
        public = {key: slug for key, slug in slugs.items() if key not in secret}
        tables: dict[str, list[dict[str, Any]]] = {kind: [] for kind in KINDS}
        for kind, key in (key for key in keys if key not in shipped):
            known = public if kind == "build" else slugs
            table = renamed(kind, self._entry((kind, key)), lambda *named, known=known: known.get(named))
            tables[kind].append(table | {"slug": slugs[kind, key]})
        order = {slugs.get(("field", key)): place for place, key in enumerate(self.found["field"])}
        for kind, each in tables.items():
            each.sort(key=(lambda it: order[it["slug"]]) if kind == "field" else (lambda it: it["slug"]))
        return tables

    def _entry(self, key: Key) -> Any:
        return self.found[key[0]][key[1]].entry

    def _named(self, key: Key) -> list[Key]:
        named = [] if self._is_shipped(key) else named_by(key[0], self._entry(key))
        if key[0] in SHEETS:  # A sheet keeps its values for a retired field, and a pack does not.
            fields = self.found["field"]
            return [it for it in named if it[0] != "field" or (it[1] in fields and fields[it[1]].offered)]
        return named

    def _closure(self, chosen: list[Key], left_out: set[Key], secret: Collection[Key] = ()) -> list[Key]:
        keys, fresh = dict.fromkeys(chosen), chosen
        while fresh:
            named = {
                each: None
                for key in fresh
                for each in self._named(key)
                if each not in keys and each not in left_out and not (key[0] == "build" and each in secret)
            }
            self._load_from_site([each for each in named if each[1] not in self.found[each[0]]])
            fresh = [(kind, key) for kind, key in named if key in self.found[kind]]
            keys |= dict.fromkeys(fresh)
        return list(keys)

    def _load_from_site(self, keys: list[Key]) -> None:
        for kind, model in CATALOG_MODELS.items():
            for slugs in batches([slug for each, slug in keys if each == kind], 500):
                self.found[kind] |= held(model.objects.filter(campaign=None, slug__in=slugs))

    def _secret(self, keys: list[Key]) -> set[Key]:
        """What is for the Guide alone (A8), and the entries that would not work without it."""
        secret = {key for key in keys if getattr(self._entry(key), "guide_only", False)}
        if self.secrets:
            return secret
        rest = {key: self._named(key) for key in keys if key[0] not in SHEETS}
        while more := {
            key for key, named in rest.items() if key not in secret and secret.intersection(named)
        }:
            secret |= more
        return secret

    def _is_shipped(self, key: Key) -> bool:
        """Whether it is one of ours, and no admin has changed it."""
        if key not in self.ours or self.found[key[0]][key[1]].row.campaign_id:
            return False
        if key[0] == "ability" and key[1] in BUILT_IN:
            return True
        as_shipped = renamed(key[0], STARTER.entries(key[0])[self.ours[key]], self.at_site)
        return as_shipped | {"slug": key[1]} == table_of(key[0], self._entry(key))

    def _slugs(self, keys: list[Key], slugs: dict[Key, str]) -> dict[Key, str]:
        """An entry keeps the slug that it came with, so that a later version finds it again."""
        taken = {kind: set(_RULES_OWN.get(kind, ())) for kind in KINDS}
        for (kind, _), slug in slugs.items():
            taken[kind].add(slug)
        for kind, key in sorted(keys, key=lambda key: (key not in self.linked, len(key[1]), key[1])):
            if not (wanted := self.linked.get((kind, key))):
                wanted = (
                    slug_of(self._entry((kind, key)).name)[:70].strip("-") or kind if kind in SHEETS else key
                )
                wanted = re.sub(rf"-c{self.campaign.pk}(?=(-\d+)?$)", "", wanted)
                if kind in CATALOG_MODELS and wanted != key and wanted in STARTER.entries(kind):
                    wanted = f"own-{wanted}"
            slugs[kind, key] = free_key(taken[kind], wanted)
            taken[kind].add(slugs[kind, key])
        return slugs
