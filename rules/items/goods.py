"""Coin, items and armaments as they pass between fighters and the party's stash (I2)."""

from typing import Final

from msgspec import Struct
from msgspec.structs import replace

from rules.core.ability import Item
from rules.core.fighter import Carried, Fighter, Owned, free_key
from rules.core.game import Game
from rules.core.gear import set_carry
from rules.core.limits import MAX_ARMAMENTS, MAX_COIN, MAX_ITEMS, MAX_QUANTITY, MAX_STASH
from rules.core.refusal import Refusal, within
from rules.core.table import Stash

COIN: Final = "coin"
Holder = Fighter | Stash


class Goods(Struct, frozen=True, kw_only=True):
    """So many of an item, or one armament, or else so much coin."""

    amount: int = 1
    item: Item | None = None
    carried: Carried | None = None

    @property
    def name(self) -> str:
        return self.item.name if self.item else self.carried.armament.name if self.carried else "Coin"

    @property
    def told(self) -> str:
        if not (self.item or self.carried):
            return f"{self.amount} coin"
        return self.name if self.amount == 1 else f"{self.name} × {self.amount}"


def item_word(slug: str) -> str:
    return f"item {slug}"


def goods_of(holder: Holder) -> dict[str, Goods]:
    """All that could change hands, by its word: "item SLUG", "with KEY" or "coin"."""
    goods = {item_word(slug): Goods(amount=it.quantity, item=it.item) for slug, it in holder.items.items()}
    goods |= {
        f"with {key}": Goods(carried=c) for key, c in holder.armaments.items() if not c.armament.natural
    }
    return goods | ({COIN: Goods(amount=holder.coin)} if holder.coin else {})


def stash_of(game: Game) -> Stash:
    """The stash is with the heroes who are in no encounter."""
    if game.table.phase != "outside":
        raise Refusal("The stash is out of reach during an encounter.")
    game.table.stash = game.table.stash or Stash()
    return game.table.stash


def remove(game: Game, holder: Holder, word: str, amount: int) -> Goods:
    goods = goods_of(holder).get(word)
    if goods is None:
        raise Refusal("That is no longer there.")
    within("The amount", amount, 1, goods.amount)
    if goods.item:
        owned = holder.items[goods.item.slug]
        owned.quantity -= amount
        if not owned.quantity:
            del holder.items[goods.item.slug]
    elif carried := goods.carried:
        if isinstance(holder, Fighter):
            set_carry(game, holder, carried, "broken" if carried.carry == "broken" else "stowed")
            holder.passing.found.pop(carried.key, None)
        del holder.armaments[carried.key]
    else:
        holder.coin -= amount
    return replace(goods, amount=amount)


def receive(holder: Holder, goods: Goods) -> str:
    """An armament arrives stowed or broken, and its new key is returned."""
    stash = isinstance(holder, Stash)
    if item := goods.item:
        if item.slug not in holder.items and len(holder.items) >= (most := MAX_STASH if stash else MAX_ITEMS):
            raise Refusal(f"There is room for only {most} kinds of item.")
        owned = holder.items.setdefault(item.slug, Owned(item=item, quantity=0))
        if owned.quantity + goods.amount > MAX_QUANTITY:
            raise Refusal(f"There is room for only {MAX_QUANTITY} of one item.")
        owned.quantity += goods.amount
    elif carried := goods.carried:
        if len(holder.armaments) >= (most := MAX_STASH if stash else MAX_ARMAMENTS):
            raise Refusal(f"There is room for only {most} armaments.")
        key = free_key(holder.armaments, carried.armament.slug)
        holder.armaments[key] = replace(
            carried, key=key, carry="broken" if carried.carry == "broken" else "stowed"
        )
        return key
    elif holder.coin + goods.amount > MAX_COIN:
        raise Refusal(f"There is room for only {MAX_COIN} coin.")
    else:
        holder.coin += goods.amount
    return ""
