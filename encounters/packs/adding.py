"""Adding a pack to a campaign. It is all stored, or none of it is."""

from typing import Any

from msgspec import convert

from encounters import lifecycle
from encounters.models import Encounter
from encounters.packs.holdings import changed_in, holdings, settings_in, settings_of
from encounters.packs.planning import Change, Digests, Plan, plan_for
from encounters.store import revalidate, rows
from encounters.store.create import MAX_CHARACTERS
from encounters.store.draft import Draft
from encounters.store.transaction import member_change
from rules.core.prices import Prices
from rules.core.refusal import Refusal
from rules.packs.pack import KINDS, Pack
from rules.packs.reading import entry_from
from rules.packs.renaming import renamed_sheet
from sheets.catalog import storing
from sheets.limits import MAX_OWN_ENTRIES
from sheets.models import AddedPack, Campaign, Character, Member, SheetField, StarterBuild
from sheets.models.character import WRITINGS
from sheets.models.gear import GEAR
from sheets.models.packs import MAX_BUILDS, MAX_PACKS
from sheets.models.records import fighter_columns
from sheets.models.sheet_fields import MAX_SHEET_FIELDS
from sheets.starter import CATALOG_MODELS


def add_pack(
    guide: Member, pack: Pack, *, previewed: str = "", take_settings: bool = True, command_id: str = ""
) -> None:
    """`previewed` is the fingerprint of the plan that the Guide agreed to."""

    def work(draft: Draft) -> None:
        campaign = Campaign.objects.get(pk=guide.campaign_id)
        plan = plan_for(campaign, pack)
        if previewed and plan.fingerprint != previewed:
            raise Refusal("The campaign has changed since that preview. Here is a new one.")
        check_room(campaign, plan)
        if take_settings:
            _take_settings(guide, campaign, plan)
        store_entries(campaign, plan)
        _remember(campaign, plan, take_settings)
        prepared = campaign.encounters.filter(status=Encounter.Status.PREPARED)
        if any(change.fate == "updated" for change in plan.changes):
            revalidate.refit(campaign.pk, prepared.values_list("pk", flat=True))
        else:
            revalidate.refit(campaign.pk)

    member_change(guide, work, command_id, guide_only=True)


def check_room(campaign: Campaign, plan: Plan) -> None:
    if not plan.before and campaign.packs.count() >= MAX_PACKS:
        raise Refusal(f"A campaign has at most {MAX_PACKS} packs.")
    heroes = campaign.characters.filter(kind=Character.Kind.HERO).count()
    room = {"field": MAX_SHEET_FIELDS, "build": MAX_BUILDS, "foe": MAX_CHARACTERS - heroes}
    for kind, name in KINDS.items():
        new = sum(change.kind == kind and change.fate == "new" for change in plan.changes)
        if new > (left := max(0, room.get(kind, MAX_OWN_ENTRIES) - len(plan.held[kind]))):
            raise Refusal(f"The campaign has room for {left:,} more {name}, and the pack adds {new:,}.")


def _take_settings(guide: Member, campaign: Campaign, plan: Plan) -> None:
    if not (changed := {each.path: each.to for each in plan.settings if not each.edited}):
        return
    values = settings_of(campaign) | changed

    def part(name: str) -> dict[str, Any]:
        return {
            path.partition(".")[2]: value for path, value in values.items() if path.startswith(f"{name}.")
        }

    lifecycle.change_rules(guide, values["rules"], values["control"], part("house"))
    Campaign.objects.filter(pk=campaign.pk).update(prices=changed_in(convert(part("prices"), Prices)))


def store_entries(campaign: Campaign, plan: Plan) -> None:
    """The caller holds the campaign's lock. New builds and foes get their keys here."""
    for kind in KINDS:
        changes = [each for each in plan.changes if each.kind == kind and each.fate in ("new", "updated")]
        store = {"field": _store_fields, "build": _store_builds, "foe": _store_foes}.get(kind, _store_catalog)
        if changes:
            store(campaign, plan, changes)


def _store_fields(campaign: Campaign, plan: Plan, changes: list[Change]) -> None:
    for change in changes:
        entry, key = plan.pack.fields[change.slug], plan.keys["field"][change.slug]
        row = (
            plan.held["field"][key].row
            if change.fate == "updated"
            else SheetField(campaign=campaign, slug=key)
        )
        row.name, row.kind, row.maximum, row.refill = entry.name, entry.kind, entry.maximum, entry.refill
        row.save()


def _store_catalog(campaign: Campaign, plan: Plan, changes: list[Change]) -> None:
    """In bulk, because saving an entry would refit the campaign each time."""
    kind, new, changed = changes[0].kind, [], []
    model = CATALOG_MODELS[kind]
    for change in changes:
        key = plan.keys[kind][change.slug]
        row = model.from_rules(
            entry_from(kind, plan.table(kind, change.slug) | {"slug": key}), campaign=campaign
        )
        if change.fate == "new":
            new.append(row)
        else:
            row.pk = plan.held[kind][key].row.pk
            changed.append(row)
            if kind == "armament" and "length" in change.keys:
                row.supply_ammunition()
    names = {field.name for field in model._meta.concrete_fields} - {"slug", "campaign"}
    storing.execute(list(storing.statements(model, new, changed, names)))


def _store_builds(campaign: Campaign, plan: Plan, changes: list[Change]) -> None:
    keys = plan.keys["build"]
    for change in changes:
        table = plan.table("build", change.slug) | {"slug": change.slug}
        row = StarterBuild(pk=keys.get(change.slug), campaign=campaign, table=table)
        row.save()
        keys[change.slug] = str(row.pk)


def _store_foes(campaign: Campaign, plan: Plan, changes: list[Change]) -> None:
    """Foes that are already in encounters are copies, and stay as they are."""
    keys = plan.keys["foe"]
    sheets = {each.slug: renamed_sheet(plan.pack.foes[each.slug], plan.rename) for each in changes}
    new = {slug: sheet for slug, sheet in sheets.items() if slug not in keys}
    blank = {name: getattr(Character(), name) for name in WRITINGS}
    updated = {keys[slug]: sheet for slug, sheet in sheets.items() if slug in keys}
    for key, sheet in updated.items():
        Character.objects.filter(pk=key).update(**fighter_columns(sheet.fighter), **blank | sheet.writings)
    for gear in GEAR:
        gear.model.objects.filter(character__in=list(updated)).delete()
        gear.insert({key: sheet.fighter for key, sheet in updated.items()})
    columns = [{"kind": Character.Kind.BESTIARY} | sheet.writings for sheet in new.values()]
    keys |= zip(new, rows.create(campaign, [sheet.fighter for sheet in new.values()], columns), strict=True)


def _remember(campaign: Campaign, plan: Plan, took_settings: bool) -> None:
    """What was left alone keeps its old digest, so that it still counts as edited next time."""
    links, held = {kind: plan.links(kind) for kind in KINDS}, holdings(campaign)
    fresh = [each for each in plan.changes if each.fate in ("new", "updated", "same")]
    for kind, keys in plan.keys.items():
        for slug, key in keys.items():
            links[kind][slug] = [key, links[kind].get(slug, ["", ""])[1]]
    digests = Digests(links)
    for each in fresh:
        link = links[each.kind][each.slug]
        link[1] = digests.of(each.kind, held[each.kind][link[0]].entry)
    row, pack = plan.before or AddedPack(campaign=campaign), plan.pack
    row.name, row.version, row.credit, row.about = pack.name, pack.version, pack.credit, pack.about
    # A setting that was declined has not been edited, so it is offered again next time.
    declined = {each.path: each.was for each in plan.settings if not (took_settings or each.edited)}
    row.links, row.settings = links, settings_in(pack) | declined
    row.save()
