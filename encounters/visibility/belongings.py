"""Items, coin, the party's stash and loot, as one seat may know them."""

from typing import Final

from msgspec import Struct

from encounters.store.snapshots import is_hero
from encounters.visibility.forms import SeenOffer
from encounters.visibility.guide import unfiltered
from encounters.visibility.view import TableView
from rules.abilities.telling import sentence
from rules.core.fighter import Fighter, Owned
from rules.core.house import Rules
from rules.items.actions import Fetch, Give, PutOn, Store, TakeOff
from rules.items.goods import COIN, Goods, goods_of, item_word
from rules.items.loot import loot

_BESIDE_A_THING: Final = {Store.word: "Stash", Fetch.word: "Take"}


class ItemCard(Struct, frozen=True, kw_only=True):
    slug: str
    name: str
    quantity: int
    worn: bool
    wearable: bool
    usable: bool
    text: str
    does: str  # Its ability, in a sentence.
    price: int


class Belongings(Struct, frozen=True):
    coin: int
    items: tuple[ItemCard, ...]


class Lot(Struct, frozen=True):
    """Some coin, so many of an item, or an armament. `word` names it in a form."""

    word: str
    name: str
    amount: int
    note: str = ""
    owner: str = ""  # For loot, who carried it.


class Deed(Struct, frozen=True):
    """An action that can be taken with one thing."""

    action: str
    label: str
    cost: str
    word: str = ""  # What picks that thing in its form.
    instant: bool = False  # The form has nothing else to choose.
    barred: str = ""
    warning: str = ""


def _card(owned: Owned, rules: Rules, *, guide: bool) -> ItemCard:
    """Of an item that is for the Guide alone, its bearer knows the name and how it is handled (A8)."""
    item, told = owned.item, guide or not owned.item.guide_only
    return ItemCard(
        slug=item.slug,
        name=item.name,
        quantity=owned.quantity,
        worn=owned.worn,
        wearable=owned.worn or item.ability.passive is not None,
        usable=item.usable,
        text=item.text if told else "",
        does=sentence(item, rules) if told else "",
        price=item.price if told else 0,
    )


def belongings_from(fighter: Fighter, rules: Rules, *, guide: bool) -> Belongings:
    shown = (o for o in fighter.items.values() if guide or fighter.side == "heroes" or not o.item.guide_only)
    return Belongings(fighter.coin, tuple(_card(owned, rules, guide=guide) for owned in shown))


def belongings_of(view: TableView, key: str) -> Belongings | None:
    """None, if this fighter's numbers are secret."""
    if not (view.sight.knows(key) or view.viewer.controls(key)):
        return None
    table, guide = view._loaded.table, view.viewer.guide
    return view.once(
        ("belongings", key), lambda: belongings_from(table.fighters[key], table.rules, guide=guide)
    )


def _lot(word: str, goods: Goods, owner: str = "") -> Lot:
    note = "Broken" if goods.carried and goods.carried.carry == "broken" else ""
    return Lot(word, goods.name, goods.amount, note, owner)


def stash_of(view: TableView) -> tuple[Lot, ...]:
    """Every seat may know what is in it, from any table."""
    stash = view._snapshot.camp.table.stash
    return tuple(_lot(word, goods) for word, goods in goods_of(stash).items()) if stash else ()


def loot_of(view: TableView) -> tuple[Lot, ...]:
    """For the Guide. What a hero drops after the fight is not its loot."""
    loaded = unfiltered(view)
    found = (each for each in loot(loaded.table) if not is_hero(loaded.characters[each.owner]))
    return tuple(_lot(each.word, each.goods, each.owner) for each in found)


class Deeds:
    """What a fighter's offers let them do with each thing."""

    def __init__(self, offers: list[SeenOffer]) -> None:
        self._offers = {offer.word: offer for offer in offers}

    def with_item(self, slug: str) -> tuple[Deed, ...]:
        use = self._offers.get(f"item-{slug}")
        first = [Deed(use.word, "Use", use.cost, barred=use.barred, warning=use.warning)] if use else []
        return (*first, *self._taking(item_word(slug), PutOn.word, TakeOff.word, Give.word, Store.word))

    def with_coin(self) -> tuple[Deed, ...]:
        return self._taking(COIN, Give.word, Store.word)

    def from_stash(self, word: str) -> tuple[Deed, ...]:
        return self._taking(word, Fetch.word)

    def with_anything(self) -> tuple[Deed, ...]:
        """These reach armaments too."""
        offers = filter(None, map(self._offers.get, (Give.word, Store.word)))
        return tuple(Deed(offer.word, offer.label, offer.cost, barred=offer.barred) for offer in offers)

    def _taking(self, word: str, *actions: str) -> tuple[Deed, ...]:
        return tuple(
            Deed(
                offer.word,
                _BESIDE_A_THING.get(offer.word, offer.label),
                offer.cost,
                word,
                instant=len(offer.form.fields) == 1,
            )
            for offer in filter(None, map(self._offers.get, actions))
            if any(option.word == word for field in offer.form.fields for option in field.open)
        )
