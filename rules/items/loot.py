"""What is left to hand out when an encounter ends (I3)."""

from collections.abc import Iterable

from msgspec import Struct

from rules.core import marks
from rules.core.fighter import Fighter
from rules.core.game import Game
from rules.core.gear import set_carry
from rules.core.limits import MAX_ARMAMENTS
from rules.core.table import Table
from rules.items.goods import Goods, goods_of, receive, remove


class Loot(Struct, frozen=True):
    owner: str  # Who carried or dropped it.
    word: str
    goods: Goods


def loot(table: Table) -> list[Loot]:
    """What lies dropped, and what the fallen and surrendered foes carry."""
    return [
        Loot(fighter.id, word, goods)
        for fighter in (table.fighters.values() if table.phase == "ended" else ())
        for word, goods in goods_of(fighter).items()
        if _beaten(fighter) or (goods.carried and goods.carried.carry == "dropped")
    ]


def _beaten(fighter: Fighter) -> bool:
    return fighter.side == "foes" and bool(not fighter.active or fighter.marked(marks.BEATEN))


def give_up(game: Game, finder: Fighter) -> None:
    """Each hero's armament that the finder picked up goes back to being theirs, dropped where it now is."""
    for key, owner_id in list(finder.passing.found.items()):
        owner = game.table.fighters.get(owner_id)
        if (
            owner
            and owner.side == "heroes"
            and key in finder.armaments
            and len(owner.armaments) < MAX_ARMAMENTS
        ):
            lies = finder.passing.dropped.get(key, finder.place)
            carried = owner.armaments[receive(owner, remove(game, finder, f"with {key}", 1))]
            if carried.carry != "broken":
                carried.carry, owner.passing.dropped[carried.key] = "dropped", lies


def gather_arms(game: Game, fighters: Iterable[Fighter]) -> None:
    """The heroes get back what they dropped, whoever has picked it up."""
    fighters = list(fighters)
    for fighter in fighters:
        give_up(game, fighter)
    for hero in (fighter for fighter in fighters if fighter.side == "heroes"):
        for carried in hero.armaments.values():
            if carried.carry == "dropped":
                set_carry(game, hero, carried, "stowed")
                game.say("I3", hero, f" gets back: {carried.armament.name}.")
