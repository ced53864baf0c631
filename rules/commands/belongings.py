"""Items, coin and loot, and a fighter's values for the campaign's own skills and counters."""

from rules.commands.base import Command
from rules.core.ability import Item
from rules.core.fighter import Gauge, Owned
from rules.core.game import Game
from rules.core.limits import MAX_COIN, MAX_COUNTER, MAX_QUANTITY, MAX_SKILL
from rules.core.refusal import Refusal, within
from rules.items.goods import Goods, receive, remove, stash_of
from rules.items.loot import loot


def _unchanged(label: str, was: int | None, now: int) -> None:
    if was not in (None, now):
        raise Refusal(f"{label} has changed to {now} meanwhile. Look again.")


class SetItem(Command, frozen=True, tag="set-item"):
    """Set how many of an item are carried. With `was`, it is refused if someone else has changed that."""

    fighter: str
    item: Item
    quantity: int
    was: int | None = None

    guide_only = False

    def run(self, game: Game) -> None:
        within("A quantity", self.quantity, 0, MAX_QUANTITY)
        fighter, item = game[self.fighter], self.item
        owned = fighter.items.get(item.slug) or Owned(item=item, quantity=0)
        had = owned.quantity
        _unchanged(item.name, self.was, had)
        if self.quantity > had:
            receive(fighter, Goods(amount=self.quantity - had, item=item))
        elif self.quantity < had:
            remove(game, fighter, f"item {item.slug}", had - self.quantity)
        else:
            return
        game.say("I1", fighter, f"’s {item.name}: {had} → {self.quantity}.", owner=fighter.id)


class SetCoin(Command, frozen=True, tag="set-coin"):
    fighter: str
    coin: int
    was: int | None = None

    guide_only = False

    def run(self, game: Game) -> None:
        within("Coin", self.coin, 0, MAX_COIN)
        fighter = game[self.fighter]
        _unchanged("Coin", self.was, fighter.coin)
        if self.coin != fighter.coin:
            game.say("I1", fighter, f"’s coin: {fighter.coin} → {self.coin}.", owner=fighter.id)
        fighter.coin = self.coin


class Receive(Command, frozen=True, tag="receive"):
    """The Guide gives goods to a fighter or, without one, to the stash."""

    goods: Goods
    fighter: str = ""

    def run(self, game: Game) -> None:
        goods = self.goods
        within(
            "The amount", goods.amount, 1, MAX_QUANTITY if goods.item else 1 if goods.carried else MAX_COIN
        )
        if goods.carried and goods.carried.armament.natural:
            raise Refusal("A natural armament cannot be given.")
        receive(game[self.fighter] if self.fighter else stash_of(game), goods)
        to = game[self.fighter] if self.fighter else "The stash"
        game.say("I3", to, f" receives: {goods.told}.", owner=self.fighter)


class HandOut(Command, frozen=True, tag="hand-out"):
    """Hand one line of `loot` to a fighter. Without one it is only taken, for a `Receive` elsewhere."""

    owner: str
    word: str
    amount: int = 1
    fighter: str = ""

    def run(self, game: Game) -> None:
        if all((each.owner, each.word) != (self.owner, self.word) for each in loot(game.table)):
            raise Refusal("That is not among the loot.")
        goods = remove(game, game[self.owner], self.word, self.amount)
        if self.fighter:
            Receive(goods, self.fighter).run(game)


class SetSkill(Command, frozen=True, tag="set-skill"):
    """Set a score in one of the campaign's own skills."""

    fighter: str
    skill: str
    score: int

    guide_only = False

    def run(self, game: Game) -> None:
        fighter, rules = game[self.fighter], game.table.rules
        if all(skill.slug != self.skill for skill in rules.skills):
            raise Refusal(f"This campaign has no skill “{self.skill[:40]}”.")
        name, had = rules.name_of(self.skill), fighter.skills.get(self.skill, 0)
        within(name, self.score, 0, MAX_SKILL)
        if self.score != had:
            fighter.skills[self.skill] = self.score
            game.say("T1", fighter, f"’s sheet: {name} {had} → {self.score}.", owner=fighter.id)


class SetCounter(Command, frozen=True, tag="set-counter"):
    """Set what is left of a counter, or this sheet's own maximum for it."""

    fighter: str
    counter: str
    value: int | None = None
    maximum: int | None = None
    was: int | None = None

    guide_only = False

    def run(self, game: Game) -> None:
        fighter, counter = game[self.fighter], game.table.rules.counter(self.counter)
        if counter is None:
            raise Refusal(f"This campaign has no counter “{self.counter[:40]}”.")
        had, most = before = fighter.counted(counter)
        _unchanged(counter.name, self.was, had)
        if self.maximum is not None:
            within(f"Maximum {counter.name}", self.maximum, 0, MAX_COUNTER)
            fighter.counters[counter.slug] = Gauge(min(most - had, self.maximum), self.maximum)
        if self.value is not None:
            within(counter.name, self.value, 0, fighter.counted(counter)[1])
            fighter.set_counter(counter, self.value)
        if (after := fighter.counted(counter)) != before:
            text = f"’s {counter.name}: {had} of {most} → {after[0]} of {after[1]}."
            game.say("T1", fighter, text, owner=fighter.id)
