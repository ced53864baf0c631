"""The hooks through which modules meet. A rule set is one `Combat` and a list of other modules."""

from __future__ import annotations

from collections.abc import Iterable
from inspect import isfunction
from typing import TYPE_CHECKING, ClassVar, NamedTuple

from msgspec import Struct

from rules.core.catalog import Armament, Technique
from rules.core.fighter import Carried, Fighter
from rules.core.forms import Field, Words
from rules.core.looks import Term
from rules.core.orders import END_TURN, Order

if TYPE_CHECKING:
    from rules.core.actions import Action
    from rules.core.checks import Check
    from rules.core.game import Game
    from rules.core.steps import Step


class Attack(Struct, frozen=True):
    """A declared attack. It holds a copy of the armament, so it keeps its numbers if the catalog changes."""

    attacker: str
    target: str
    armament: Armament
    key: str = ""  # Which carried armament; empty for bare hands.
    take_hold: bool = False
    forced: bool = False  # The Guide has waived its range.

    @property
    def kinds(self) -> tuple[str, ...]:
        return "attack", "ranged" if self.armament.ranged else "melee"


class Sway(NamedTuple):
    """Something that helps or hinders an attack, in the terms of each way to resolve one."""

    label: str
    strike: int = 0
    edge: int = 0
    advantage: int = 0


class Price(NamedTuple):
    major: bool
    ad: int = 1


class Module:
    """One part of a rule set. A `bars_` method gives the reason why not, if any; an `on_` one is an event."""

    name: ClassVar[str]
    actions: ClassVar[tuple[Action, ...]] = ()
    pools: ClassVar[tuple[str, ...]] = ()
    scores: ClassVar[tuple[str, ...]] = ()  # The attributes and skills that it puts on a sheet.
    dice: ClassVar[tuple[str, ...]] = ()  # The action dice that it rolls.
    terms: ClassVar[tuple[Term, ...]] = ()
    hold_rule: ClassVar[str] = ""  # The rule that says what a holder may do.
    provokes: ClassVar[bool] = False  # Whether stepping away can bring an attack.
    grants: ClassVar[tuple[str, ...]] = ()  # The Guide's rulings that it heeds.
    deeper_holds: ClassVar[tuple[str, ...]] = ()  # The names of a hold's levels, from the second up.

    def facts(self, fighter: Fighter, armament: Armament) -> Iterable[str]:
        """What a sheet says of an armament."""
        return ()

    def numbers(self, game: Game, fighter: Fighter) -> Iterable[tuple[str, int]]:
        """What a sheet shows beside the scores, by label."""
        return ()

    def orders(self, game: Game, fighter: Fighter) -> Iterable[Order]:
        return ()

    def own_actions(self, game: Game, fighter: Fighter) -> Iterable[Action]:
        """The actions that come from what this fighter knows or carries."""
        return ()

    def bars_action(self, game: Game, fighter: Fighter, action: Action) -> str:
        return ""

    def bars_armament(self, game: Game, fighter: Fighter, armament: Armament) -> str:
        return ""

    def bars_move(self, game: Game, fighter: Fighter) -> str:
        return ""

    def bars_hold(self, game: Game, holder: Fighter, held: Fighter) -> str:
        return ""

    def unhindered(self, game: Game, holder: Fighter) -> bool:
        """Whether a holder may move and fight as if holding nobody."""
        return False

    def sways(self, game: Game, attack: Attack) -> Iterable[Sway]:
        return ()

    def strays(self, game: Game, attack: Attack, total: int) -> str:
        """The fighter who is struck in the target's place."""
        return ""

    def protection(self, game: Game, fighter: Fighter) -> int:
        return 0

    def on_exchange_won(self, game: Game, attack: Attack) -> None:
        """An Exchange was won, and is about to harm."""

    def on_exchange_defended(self, game: Game, attack: Attack, blocked: bool) -> None:
        """An Exchange was stopped, by a block or a dodge."""

    def on_attack_stopped(self, game: Game, attack: Attack, blocked: bool, blocker: str) -> None:
        """An attack was dodged, or blocked with the carried armament `blocker` or bare hands."""

    def on_attack_wounded(self, game: Game, attacker: Fighter, target: Fighter) -> None:
        """An attack has just dealt lethal damage or a Wound."""

    def on_declared(self, game: Game, fighter: Fighter, technique: Technique, target: str) -> None:
        """A custom technique was declared with a roll, and is paid for."""

    def on_out_of_fight(self, game: Game, fighter: Fighter) -> None:
        """The fighter has just stopped being active."""

    def on_contact_made(self, game: Game, attack: Attack, penalty: int) -> None:
        """A Take hold got through."""

    def on_shove_in_hold(self, game: Game, shover: Fighter, target: Fighter) -> bool:
        """A Shove succeeded inside a hold. Return True to take over the ending of that hold."""
        return False

    def on_harm(self, game: Game, fighter: Fighter, lethal: bool) -> None:
        """Life or dice were just taken."""

    def on_fall(self, game: Game, fighter: Fighter) -> bool:
        """Life has run out. Return True to decide what follows, in place of going down."""
        return False

    def on_hold_begun(self, game: Game, holder: Fighter, held: Fighter) -> None:
        """A new hold is on the table."""

    def on_step_away(self, game: Game, mover: Fighter, foes: list[str]) -> Iterable[Step]:
        """What a move must pause for, as it steps out of Close from these Engaged foes."""
        return ()

    def on_turn_start(self, game: Game, fighter: Fighter) -> None:
        """It is called for inactive fighters too."""

    def on_turn_end(self, game: Game, fighter: Fighter) -> None:
        """It is called for inactive fighters too."""

    def owes_roll(self, fighter: Fighter) -> bool:
        return False

    def on_rest(self, game: Game, fighter: Fighter) -> bool:
        """Return True to decide what this fighter gets from a Rest."""
        return False


class Combat(Module):
    """The module that resolves attacks. It also says what a turn holds, and what harm is."""

    harm_name: ClassVar[str]
    mental_harm: ClassVar[bool] = False  # Whether harm can be Mental as well as Physical.
    has_edge: ClassVar[bool] = False
    uses_shipped_techniques: ClassVar[bool] = False

    def orders(self, game: Game, fighter: Fighter) -> Iterable[Order]:
        return (END_TURN,)

    def actions_in_turn(self, game: Game) -> int:
        raise NotImplementedError

    def price(self, fighter: Fighter, price: Price) -> Price:
        """What an action with this base price really costs."""
        raise NotImplementedError

    def describe(self, price: Price) -> str:
        raise NotImplementedError

    def allowances(self, game: Game, fighter: Fighter) -> tuple[str, ...]:
        """What is left of the fighter's turn, in words."""
        raise NotImplementedError

    def load_state(self, carried: Carried) -> str:
        """How far it is loaded, if it needs loading."""
        return ""

    def move_price(self) -> Price | None:
        return None

    def bars_skill(self, game: Game, fighter: Fighter, skill: str) -> str:
        """Why the fighter has no proactive use of this skill left."""
        return ""

    def bars_shot(self, fighter: Fighter, key: str) -> str:
        return "" if fighter.armaments[key].ammo else "You have no ammunition."

    def declarations(
        self, game: Game, fighter: Fighter, arms: dict[str, Armament], harms: bool
    ) -> list[Field]:
        """What is chosen with an attack. `arms` has the armaments on offer, by their key."""
        return []

    def attack(self, game: Game, attack: Attack, words: Words) -> None:
        raise NotImplementedError

    def harm(self, game: Game, fighter: Fighter, amount: int, mental: bool = False) -> None:
        """Harm that nothing worn reduces."""
        raise NotImplementedError

    def armor(self, game: Game, fighter: Fighter) -> int:
        """What comes off harm that armor reduces."""
        raise NotImplementedError

    def check(self, fighter: Fighter, check: Check) -> Step:
        """The roll for a check on a score (R1)."""
        raise NotImplementedError

    def take_life(self, game: Game, fighter: Fighter, amount: int) -> None:
        """Harm that nothing at all reduces."""
        self.harm(game, fighter, amount)

    def life(self, fighter: Fighter) -> tuple[int, int]:
        """What stands for Life: what is left, and its maximum."""
        raise NotImplementedError

    def heal(self, fighter: Fighter, amount: int) -> int:
        raise NotImplementedError

    def rest(self, game: Game, fighter: Fighter, heals: bool) -> None:
        """A Rest's own healing; without `heals`, Life is left alone."""
        raise NotImplementedError

    def roll_order(self, game: Game, fighter: Fighter) -> None:
        """Find the fighter's initiative, and give them their place in the order."""
        raise NotImplementedError


class RuleSet:
    def __init__(self, combat: Combat, others: Iterable[Module], shipped: Iterable[str]) -> None:
        self.combat = combat
        self.modules = (combat, *others)
        # For each moment, the modules that have something to say at it.
        self.heeding = {
            moment: tuple(module for module in self.modules if getattr(type(module), moment) is not silent)
            for moment, silent in vars(Module).items()
            if isfunction(silent)
        }
        self.names = frozenset(module.name for module in self.modules)
        listed = (*self.modules[1:], combat)
        self.actions = {action.word: action for module in listed for action in module.actions}
        self.pools = tuple(pool for module in self.modules for pool in module.pools)
        self.grants = frozenset(grant for module in self.modules for grant in module.grants)
        self.deeper_holds = tuple(level for module in self.modules for level in module.deeper_holds)
        self.shipped = frozenset(shipped)  # Techniques that are code, and so never custom.
