"""Using, wearing and giving items, and the stash, as actions (I1, I2)."""

from collections.abc import Callable, Iterator
from typing import ClassVar, Final

from msgspec.structs import replace

from rules.abilities.actions import Usable
from rules.abilities.icons import item_icon
from rules.core.actions import SMALL, Action, targets
from rules.core.events import outward, secret
from rules.core.fighter import Fighter, Owned
from rules.core.forms import Field, Option, Words
from rules.core.game import Game
from rules.core.looks import ALLY, Look
from rules.core.module import Module
from rules.core.refusal import Refusal
from rules.core.scene import CLOSE
from rules.core.table import Stash
from rules.items.goods import Goods, Holder, goods_of, item_word, receive, remove, stash_of

_WORN: Final = "What is worn comes off only outside an encounter."


class UseItem(Usable):
    rule = "I1"

    def __init__(self, fighter: Fighter, owned: Owned) -> None:
        item = self.item = owned.item
        text = "" if item.guide_only and fighter.side == "heroes" else item.text
        super().__init__(f"item-{item.slug}", item.name, text, item.ability)
        self.source, self.look = item.slug, replace(self.look, icon=item_icon(item.ability))
        self.also_costs = "" if item.kept else f"1 of {owned.quantity}"

    def spend(self, game: Game, fighter: Fighter) -> None:
        item = self.item
        left = 0 if item.kept else fighter.items[item.slug].quantity - 1
        if not item.kept:
            remove(game, fighter, item_word(item.slug), 1)
        text = f": {item.text}" if item.text and not item.guide_only else "."
        stock = "" if item.kept else secret(fighter, f" ({left} left)")
        game.say("I1", fighter, " uses ", outward(fighter, item.name, "an item"), stock, text)


class Dress(Action):
    rule, group = "I1", "gear"
    timing = "outside"
    base_price = None
    worn: ClassVar[bool]
    verb: ClassVar[str]

    def options(self, fighter: Fighter) -> tuple[Option, ...]:
        return tuple(
            Option(item_word(slug), owned.item.name, value=slug)
            for slug, owned in fighter.items.items()
            if owned.worn != self.worn and (owned.worn or owned.item.ability.passive)
        )

    def concerns(self, game: Game, fighter: Fighter) -> bool:
        return bool(self.options(fighter))

    def fields(self, game: Game, fighter: Fighter) -> list[Field]:
        return [
            Field("item", "Item", self.options(fighter), empty=f"You have nothing to {self.label.lower()}.")
        ]

    def perform(self, game: Game, fighter: Fighter, words: Words) -> None:
        owned = fighter.items[words.value("item")]
        owned.worn = self.worn
        game.say("I1", fighter, f" {self.verb}: {owned.item.name}.")


class PutOn(Dress):
    word, label, verb, worn = "put-on", "Put on", "puts on", True
    look = Look("Wear an item, so that it counts.", icon="shirt")


class TakeOff(Dress):
    word, label, verb, worn = "take-off", "Take off", "takes off", False
    look = Look("Stop wearing an item.", icon="shirt")


def _goods_fields(holder: Holder, empty: str, bars: Callable[[Goods], str] = lambda _: "") -> list[Field]:
    """What, and how many."""
    options = tuple(
        Option(
            word,
            goods.name,
            bars(goods),
            note="" if goods.carried else f"{goods.amount}",
            value=word.partition(" ")[2],
        )
        for word, goods in goods_of(holder).items()
    )
    most = max((goods.amount for goods in goods_of(holder).values()), default=1)
    return [
        Field("goods", "What", options, empty=empty),
        Field("amount", "How many", kind="number", most=most),
    ]


def _bars_parting(game: Game, fighter: Fighter, goods: Goods) -> str:
    if goods.carried and goods.carried.carry == "dropped":
        return "Pick it up first."
    worn = goods.item and goods.amount == 1 and fighter.items[goods.item.slug].worn
    return _WORN if worn and game.table.fighting else ""


class Give(Action):
    word, label, rule, group = "give", "Give", "I2", "gear"
    look = Look("Hand an ally an item, coin or an armament.", icon="gift", seldom=True, confirm=True)
    prominence = "seldom"
    timing = "turn or outside"
    base_price = SMALL
    intent = "helps"

    def concerns(self, game: Game, fighter: Fighter) -> bool:
        has = fighter.coin or fighter.items or any(not c.armament.natural for c in fighter.armaments.values())
        return bool(has) and any(
            f.side == fighter.side and f is not fighter for f in game.table.fighters.values()
        )

    def fields(self, game: Game, fighter: Fighter) -> list[Field]:
        def bars(ally: Fighter) -> str:
            if not game.table.fighting:
                return ""
            if not ally.active:
                return "They are out of the fight."
            near = game.reaches(fighter, ally, CLOSE)
            return "" if near or game.forced else "Out of range."

        allies = [other for other in game.others(fighter) if other.side == fighter.side]
        to = replace(targets(allies, bars, "No active ally is Close.", "To"), style=ALLY)
        return [
            to,
            *_goods_fields(fighter, "You have nothing to give.", lambda it: _bars_parting(game, fighter, it)),
        ]

    def perform(self, game: Game, fighter: Fighter, words: Words) -> None:
        ally, word, found = game[words.target], words.picked["goods"][0].word, dict(fighter.passing.found)
        worn = {slug for slug, owned in fighter.items.items() if owned.worn}
        goods = remove(game, fighter, word, words.amount)
        if game.table.fighting and worn - fighter.items.keys():
            raise Refusal(_WORN)
        key = receive(ally, goods)
        if goods.carried and found.get(goods.carried.key, ally.id) != ally.id:
            ally.passing.found[key] = found[goods.carried.key]
        game.say("I2", fighter, " gives ", ally, secret(fighter, f": {goods.told}", " something"), ".")


class Store(Action):
    word, label, rule, group = "stash", "Put in the stash", "I2", "gear"
    look = Look(
        "Leave something with the party’s shared goods.", icon="package-plus", seldom=True, confirm=True
    )
    timing = "outside"
    base_price = None

    def concerns(self, game: Game, fighter: Fighter) -> bool:
        return game.table.phase == "outside" and fighter.side == "heroes" and bool(goods_of(fighter))

    def bar(self, game: Game, fighter: Fighter) -> str:
        return (
            "" if game.table.phase == "outside" and fighter.side == "heroes" else "The stash is out of reach."
        )

    def fields(self, game: Game, fighter: Fighter) -> list[Field]:
        return _goods_fields(
            fighter, "You have nothing to put in.", lambda it: _bars_parting(game, fighter, it)
        )

    def perform(self, game: Game, fighter: Fighter, words: Words) -> None:
        goods = remove(game, fighter, words.picked["goods"][0].word, words.amount)
        receive(stash_of(game), goods)
        game.say("I2", fighter, f" puts in the stash: {goods.told}.")


class Fetch(Store):
    word, label = "unstash", "Take from the stash"
    look = Look(
        "Take something from the party’s shared goods.", icon="package-open", seldom=True, confirm=True
    )

    def concerns(self, game: Game, fighter: Fighter) -> bool:
        return bool(game.table.stash and goods_of(game.table.stash)) and not self.bar(game, fighter)

    def fields(self, game: Game, fighter: Fighter) -> list[Field]:
        return _goods_fields(game.table.stash or Stash(), "The stash is empty.")

    def perform(self, game: Game, fighter: Fighter, words: Words) -> None:
        goods = remove(game, stash_of(game), words.picked["goods"][0].word, words.amount)
        receive(fighter, goods)
        game.say("I2", fighter, f" takes from the stash: {goods.told}.")


class Items(Module):
    name = "items"
    actions = (Give(), PutOn(), TakeOff(), Store(), Fetch())

    def own_actions(self, game: Game, fighter: Fighter) -> Iterator[Action]:
        return (UseItem(fighter, owned) for owned in fighter.items.values() if owned.item.usable)
