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


def _pass_dropped(game: Game, holder: Fighter, key: str, to: Fighter) -> None:
    """An armament becomes another's, and lies where it now is."""
    lies = holder.passing.dropped.get(key, holder.place)
    carried = to.armaments[receive(to, remove(game, holder, f"with {key}", 1))]
    if carried.carry != "broken":
        carried.carry, to.passing.dropped[carried.key] = "dropped", lies


def give_up(game: Game, finder: Fighter, *, only_dropped: bool = False) -> None:
    """Each hero's armament that the finder picked up goes back to being theirs."""
    for key, owner_id in list(finder.passing.found.items()):
        owner = game.table.fighters.get(owner_id)
        if (
            owner
            and owner.side == "heroes"
            and key in (finder.passing.dropped if only_dropped else finder.armaments)
            and len(owner.armaments) < MAX_ARMAMENTS
        ):
            _pass_dropped(game, finder, key, owner)


def leave_behind(game: Game, leaver: Fighter) -> None:
    """Only a foe who gets away keeps what they picked up, and not what they have dropped since.

    What lies on the ground is always on some sheet, so a foe's passes to one who stays.
    """
    give_up(game, leaver, only_dropped=leaver.side == "foes" and leaver.active)
    if not (game.table.fighting and leaver.side == "foes" and leaver.from_bestiary):
        return
    foes = [
        f for f in game.table.fighters.values() if f.side == "foes" and f.from_bestiary and f is not leaver
    ]
    for key in [key for key, carried in leaver.armaments.items() if carried.carry == "dropped"]:
        if roomy := [foe for foe in foes if len(foe.armaments) < MAX_ARMAMENTS]:
            _pass_dropped(game, leaver, key, min(roomy, key=lambda foe: (foe.hidden, foe.active)))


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
