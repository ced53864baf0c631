"""Changes to items, coin, the stash and loot. Sums are done under the lock, so two at once add up."""

from collections.abc import Callable

from django.core.exceptions import PermissionDenied

from encounters import write
from encounters.read import snapshot
from encounters.store.draft import Draft
from encounters.store.permissions import NOT_YOURS
from encounters.store.snapshots import is_hero
from encounters.store.transaction import member_change
from rules.commands.base import Command
from rules.commands.belongings import HandOut, Receive, SetCoin, SetItem
from rules.commands.play import Act
from rules.core.ability import Item
from rules.core.fighter import Fighter
from rules.core.limits import MAX_NAME
from rules.core.refusal import Refusal, within
from rules.core.table import Table
from rules.items.actions import Fetch, PutOn, TakeOff
from rules.items.goods import Goods, item_word
from rules.items.loot import loot
from sheets import models
from sheets.models import Member
from sheets.search import search
from sheets.text import fold


def item_named(member: Member, slug: str, name: str) -> Item:
    """A typed name means the catalog's item of that name if there is one, and otherwise a one-off."""
    name = " ".join(name.split())
    if bool(slug) == bool(name):
        raise Refusal("Choose an item from the catalog or type a name" + (", not both." if slug else "."))
    if name and len(name) <= MAX_NAME and name.isprintable():
        alike = search(models.Item.objects.offered_to(member), name, "name").values_list("slug", "name")
        slug = next((found for found, other in alike if fold(other) == fold(name)), "")
    return Item(slug=slug, name=name)


def change_items(member: Member, key: str, item: Item, change: int, command_id: str = "") -> None:
    def command(fighter: Fighter) -> Command:
        carried = fighter.items.values()
        owned = fighter.items.get(item.slug) or next(
            (it for it in carried if not item.slug and fold(it.item.name) == fold(item.name)), None
        )
        had = owned.quantity if owned else 0
        if had + change < 0:
            raise Refusal(f"That is more than the {had} on this sheet.")
        return SetItem(key, owned.item if owned else item, had + change)

    _for_fighter(member, key, command, command_id)


def change_coin(member: Member, key: str, change: int, command_id: str = "") -> None:
    def command(fighter: Fighter) -> Command:
        if fighter.coin + change < 0:
            raise Refusal(f"That is more than the {fighter.coin} coin on this sheet.")
        return SetCoin(key, fighter.coin + change)

    _for_fighter(member, key, command, command_id)


def set_worn(member: Member, key: str, slug: str, worn: bool, command_id: str = "") -> None:
    action = PutOn if worn else TakeOff
    write.submit_for(member, key, Act(key, action.word, (item_word(slug),)), command_id)


def stock_stash(member: Member, item: Item | None, amount: int, command_id: str = "") -> None:
    """For the Guide. Without an item it is coin."""
    camp = snapshot(member.campaign_id).camp.encounter.pk
    write.submit(member, camp, Receive(Goods(amount=amount, item=item)), command_id)


def take_from_stash(member: Member, key: str, word: str, amount: int, command_id: str = "") -> None:
    write.submit_for(member, key, Act(key, Fetch.word, (word, f"amount {amount}")), command_id)


def hand_out(
    member: Member, encounter_id: int, lots: list[tuple[str, str, int]], hero: str, command_id: str = ""
) -> None:
    """Loot, each lot as its owner, word and amount, goes to a hero of that fight or else to the stash.

    It is one step of the ended fight's journal, so Undo meets it before the fight's end.
    """

    def work(draft: Draft) -> None:
        table, at_camp = draft.table(encounter_id), draft.table(draft.camp).fighters
        if hero and not (hero in table.fighters and is_hero(draft.characters[hero])):
            raise Refusal("Loot goes to a hero who ended this fight, or to the stash.")
        if hero and hero not in at_camp:
            raise Refusal(f"{draft.characters[hero].name} is in another fight. The stash can keep it.")
        left = {
            (it.owner, it.word): it.goods for it in loot(table) if not is_hero(draft.characters[it.owner])
        }
        if not lots:
            raise Refusal("There is no loot left.")
        draft.record_as(encounter_id, "Loot")
        for owner, word, amount in lots:
            if not (goods := left.get((owner, word))):
                raise Refusal("That is no longer among the loot.")
            within("The amount", amount, 1, goods.amount)
            draft.run(encounter_id, HandOut(owner, word, amount))
            draft.run(draft.camp, Receive(Goods(amount=amount, item=goods.item, carried=goods.carried), hero))
        # The lines belong with the step, where Undo strikes them through.
        draft.events[encounter_id] += draft.events.pop(draft.camp)

    member_change(member, work, command_id, guide_only=True)


def _for_fighter(member: Member, key: str, make: Callable[[Fighter], Command], command_id: str) -> None:
    now, waiting = snapshot(member.campaign_id), [make]
    if not now.controls(member, key):
        raise PermissionDenied(NOT_YOURS)

    def decide(table: Table) -> Command | None:
        if key not in table.fighters:
            raise Refusal("This one has just moved to another table. Try again.")
        return waiting.pop()(table.fighters[key]) if waiting else None

    write.submit_with(member, now.encounter_of(key).encounter.pk, decide, command_id)
