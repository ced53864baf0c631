"""Where Braces meets the rest of the game."""

from collections.abc import Iterator

from rules.braces.bolster import Bolster
from rules.braces.breaking import after_block
from rules.braces.contact import STANDING_FAST, Contact, Rebuff, StandFast, TakeHold
from rules.braces.general import Compel, Forgo, Maneuver
from rules.braces.grapple import Grapple, friendly_fire, hampered, too_large
from rules.braces.shove import Shove
from rules.braces.survive import OwedRoll, Recover, begin_dying, roll_owed
from rules.core.actions import Action
from rules.core.catalog import Armament
from rules.core.events import secret
from rules.core.fighter import Fighter
from rules.core.game import Game
from rules.core.grants import CONTACT
from rules.core.holds import end_holds
from rules.core.looks import Term
from rules.core.module import Attack, Module, Sway
from rules.core.orders import Order

_DEFAULT = (("ask", "Ask me"), ("always", "The default"))


class Braces(Module):
    name = "braces"
    dice = ("brace", "compel", "maneuver")
    hold_rule = "B3"
    terms = (
        Term(
            "Stamina",
            "B1",
            "A Grapple or Shove must beat it. You spend it to resist and to Stand Fast.",
            place=1,
        ),
        Term("Spirit and Awareness", "K8", "What a Compel and a Maneuver must beat.", place=1),
        Term("DR", "B13", "What a roll must beat to break an armament.", place=1),
    )
    grants = (CONTACT,)
    pools = ("guard", "stamina", "spirit", "awareness")
    actions = (
        TakeHold(),
        Grapple(),
        Shove(),
        StandFast(),
        Bolster(),
        Forgo(),
        Compel(),
        Maneuver(),
        OwedRoll(),
    )

    def facts(self, fighter: Fighter, armament: Armament) -> Iterator[str]:
        yield f"Guard +{armament.guard_bonus}"
        if armament.length:
            yield f"Guard damage {armament.guard_damage}"

    def orders(self, game: Game, fighter: Fighter) -> Iterator[Order]:
        yield Order("resist", "Pay to resist a Struggle", "B2")
        yield Order("shove", "Take Stand Fast’s free Shove", "B8")
        yield Order("block-with", "What to block with", "K4", _DEFAULT)
        if fighter.wields("hook") and fighter.wields("breaking"):
            yield Order("break", "Whether to break or disarm", "B14", _DEFAULT)
        yield Order("hold-on", "Pay to hold on when dying", "B9")
        yield Order("bolster", "Bolster a dying ally", "B10")

    def bars_action(self, game: Game, fighter: Fighter, action: Action) -> str:
        return self.bars_move(game, fighter) if action.word == "maneuver" else ""

    def bars_move(self, game: Game, fighter: Fighter) -> str:
        return "You are Rooted in a grapple." if hampered(game, fighter) else ""

    def bars_armament(self, game: Game, fighter: Fighter, armament: Armament) -> str:
        if hampered(game, fighter) and (armament.ranged or "reach" in armament.traits):
            return "A grapple allows only close melee attacks."
        return ""

    def bars_hold(self, game: Game, holder: Fighter, held: Fighter) -> str:
        return too_large(holder, held)

    def sways(self, game: Game, attack: Attack) -> Iterator[Sway]:
        if attack.target in game.table.holding(attack.attacker):
            yield Sway("brace advantage", advantage=1)
        if attack.attacker in game.table.holding(attack.target):
            yield Sway("brace disadvantage", advantage=-1)

    def strays(self, game: Game, attack: Attack, total: int) -> str:
        return friendly_fire(game, attack, total)

    def on_attack_stopped(self, game: Game, attack: Attack, blocked: bool, blocker: str) -> None:
        if blocked:
            after_block(game, attack, blocker)
        if not attack.armament.ranged and game[attack.target].has(STANDING_FAST):
            game.then(Rebuff(attack.target, attack.attacker))

    def on_contact_made(self, game: Game, attack: Attack, penalty: int) -> None:
        game.then(Contact(attack.attacker, attack.target, penalty, attack.forced))

    def on_harm(self, game: Game, fighter: Fighter, lethal: bool) -> None:
        if lethal:
            end_holds(game, "B6", holder=fighter.id)
        # With no Life left, `on_fall` comes next and calls for the roll.
        if fighter.state in ("dying", "stable") and game.combat.life(fighter)[0]:
            begin_dying(game, fighter)

    def on_fall(self, game: Game, fighter: Fighter) -> bool:
        rolls = fighter.build.survives or fighter.state in ("dying", "stable")
        if rolls:
            begin_dying(game, fighter)
        return rolls

    def on_turn_start(self, game: Game, fighter: Fighter) -> None:
        fighter.passing.stood_fast = None
        if fighter.spent.guard < 0:
            fighter.spent.guard = 0
            game.say(
                "B8",
                fighter,
                "’s Guard falls back to its maximum",
                secret(fighter, f", {fighter.maximum('guard')}"),
                ".",
            )
        roll_owed(game, fighter)

    def owes_roll(self, fighter: Fighter) -> bool:
        return fighter.state in ("dying", "detached")

    def on_rest(self, game: Game, fighter: Fighter) -> bool:
        if fighter.state == "stable":
            game.then(Recover(fighter.id))
        return fighter.state == "stable"
