"""A command names catalog entries, and what they do is looked up here: the sender's copy is never used."""

from django.core.exceptions import ValidationError
from msgspec.structs import replace

from rules.commands.advancement import Approve, Decision
from rules.commands.base import Command, named, within
from rules.commands.belongings import Receive, SetItem
from rules.commands.rulings import Afflict
from rules.commands.sheet import Acquire, Learn
from rules.core import ability
from rules.core.fighter import Fighter
from rules.core.limits import MAX_AMMO, MAX_NAME, MAX_QUANTITY
from rules.core.refusal import Refusal
from rules.items.goods import Goods
from sheets.models import Armament, Condition, Item, Member, Technique
from sheets.models.catalog import CatalogQuerySet, Entry
from sheets.models.entries import MAX_ONE_OFFS
from sheets.models.fields import one_line
from sheets.text import fold


def with_catalog_entries(command: Command, member: Member, fighter: Fighter | None) -> Command:
    """What a fighter has already is theirs, even if it has been retired since."""
    match command:
        case Acquire(armament=armament):
            found = _found(Armament.objects.offered_to(member), armament.slug)
            return replace(command, armament=found.to_rules())
        case Learn(technique=technique):
            if fighter and (known := fighter.techniques.get(technique.slug)):
                return replace(command, technique=known.technique)
            technique = _found(Technique.objects.offered_to(member), technique.slug).to_rules()
            return replace(command, technique=technique)
        case Approve():
            slugs = [change.key for change in fighter.request] if fighter else []
            techniques = Technique.objects.available_to(member.campaign).filter(slug__in=slugs)
            armaments = Armament.objects.available_to(member.campaign).filter(slug__in=slugs)
            return replace(
                command,
                prices=member.campaign.price_list(),
                techniques={row.slug: row.to_rules() for row in techniques},
                armaments={row.slug: row.to_rules() for row in armaments},
            )
        case Decision():
            return replace(command, prices=member.campaign.price_list())
        case SetItem():
            return _set_item(command, member, fighter)
        case Receive(goods=goods):
            return replace(command, goods=_goods(goods, member))
        case Afflict(listed=True):
            _found(Condition.objects.offered_to(member), command.condition)
    return command


def _found(entries: CatalogQuerySet[Entry], slug: str) -> Entry:
    """The same words whether it is missing or for the Guide alone (A8)."""
    for entry in entries.filter(slug=slug) if slug.isprintable() else ():
        return entry
    raise Refusal(f"That {entries.model.kind} is not in this campaign’s catalog.")


def _set_item(command: SetItem, member: Member, fighter: Fighter | None) -> SetItem:
    """Without a slug it is a one-off, and its quantity is added to any that is carried."""
    items = fighter.items if fighter else {}
    if not command.item.slug:
        item = _one_off(command.item.name, member)
        had = items[item.slug].quantity if item.slug in items else 0
        within("A quantity", command.quantity, 1, MAX_QUANTITY)
        return replace(command, item=item, quantity=had + command.quantity, was=None)
    owned = items.get(command.item.slug)
    item = owned.item if owned else _found(Item.objects.offered_to(member), command.item.slug).to_rules()
    if command.quantity > (owned.quantity if owned else 0) and not member.is_guide:
        if item.guide_only:
            raise Refusal("Only the Guide can give you more of that.")
        if not member.may_build and not Item.objects.filter(slug=item.slug, one_off=True).exists():
            raise Refusal("The Guide has locked builds.")
    return replace(command, item=item)


def _goods(goods: Goods, member: Member) -> Goods:
    """Loot may be of retired entries."""
    if item := goods.item:
        entries = Item.objects.visible_to(member.campaign)
        item = _found(entries, item.slug).to_rules() if item.slug else _one_off(item.name, member)
        return Goods(amount=goods.amount, item=item)
    if carried := goods.carried:
        armament = _found(Armament.objects.visible_to(member.campaign), carried.armament.slug).to_rules()
        within("Ammunition", carried.ammo, 0, MAX_AMMO)
        steps = max(0, min(carried.load_left, len(armament.loading)))
        return replace(goods, carried=replace(carried, armament=armament, load_left=steps))
    return goods


def _one_off(name: str, member: Member) -> ability.Item:
    """Namesakes share a row, so that they stack when they change hands."""
    name = named("An item’s name", name, MAX_NAME)
    try:
        one_line(name)
    except ValidationError as error:
        raise Refusal(error.messages[0]) from None
    ours = Item.objects.filter(campaign=member.campaign_id, one_off=True)
    names, wanted = dict(ours.values_list("slug", "name")), fold(name)
    for slug, other in names.items():
        if fold(other) == wanted:
            return ability.Item(slug=slug, name=other)
    if len(names) >= MAX_ONE_OFFS:
        raise Refusal(f"A campaign holds at most {MAX_ONE_OFFS:,} items that were typed in by name.")
    return Item.objects.create(campaign_id=member.campaign_id, name=name, one_off=True).to_rules()
