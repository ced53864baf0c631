"""What being Restrained or holding someone does (G3, G8, G10, G12)."""

from collections.abc import Iterator

from rules.control.contest import bars_unwieldy, cramped
from rules.control.impact import LEVELS, Escalate, Maintain, Pressure, Reposition, set_level
from rules.control.restrain import BreakFree, Restrain
from rules.core import marks
from rules.core.actions import Action
from rules.core.catalog import Armament
from rules.core.fighter import Fighter
from rules.core.game import Game
from rules.core.grants import ALLOW_ARMAMENTS, NO_ACCESS, NO_RESISTING, RULED_OUT
from rules.core.holds import set_state
from rules.core.looks import Term
from rules.core.module import Attack, Module, Sway


def _unwieldy(armament: Armament) -> bool:
    return armament.length in ("long", "ranged") or "reach" in armament.traits


class Control(Module):
    name = "control"
    hold_rule = "G4"
    terms = (
        Term("Effort", "G9", "Each point spent adds {house.effort_bonus} to Break free.", place=1),
        Term("Impact", "G5", "What a holder wins in a contest, and spends at once on effects.", place=1),
    )
    grants = (NO_ACCESS, ALLOW_ARMAMENTS, *NO_RESISTING.values(), *RULED_OUT.values())
    deeper_holds = LEVELS[2:]
    pools = ("effort",)
    actions = (BreakFree(), Restrain(), Escalate(), Pressure(), Reposition(), Maintain())

    def bars_action(self, game: Game, fighter: Fighter, action: Action) -> str:
        level = fighter.passing.restrained
        if level == 3 and action.word != "break-free" and action.base_price is not None:
            return "You are Pinned: you can only Break free."
        if level >= 2 and action.word == "stand":
            return "You are Controlled, and cannot stand."
        return "You are Restrained." if level and action.word == "disengage" else ""

    def bars_move(self, game: Game, fighter: Fighter) -> str:
        if fighter.passing.restrained:
            return "You are Restrained."
        return "Release your hold first." if cramped(game, fighter) else ""

    def bars_armament(self, game: Game, fighter: Fighter, armament: Armament) -> str:
        if fighter.denied("attack"):
            return "A hold denies you attacks."
        return bars_unwieldy(game, fighter) if _unwieldy(armament) else ""

    def sways(self, game: Game, attack: Attack) -> Iterator[Sway]:
        armament = attack.armament
        if (armament.length == "medium" or _unwieldy(armament)) and cramped(game, game[attack.attacker]):
            yield Sway("awkward in a hold", strike=-2, edge=-1)

    def on_hold_begun(self, game: Game, holder: Fighter, held: Fighter) -> None:
        if not held.passing.restrained:
            set_level(game, held, 1, "G3")

    def on_turn_end(self, game: Game, fighter: Fighter) -> None:
        table = game.table
        for hold in table.holds:
            held = game[hold.held]
            idle = (
                hold.holder == fighter.id
                and hold.began != table.serial
                and not fighter.marked(marks.worked(held.id))
            )
            if idle and held.passing.restrained > 1 and len(table.holders(held.id)) == 1:
                set_level(game, held, held.passing.restrained - 1, "G8")
        if fighter.passing.restrained == 3:
            set_state(game, fighter, "subdued", "G12")
