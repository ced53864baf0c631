"""The effects of abilities, conditions and items (A4). A new one is a class, listed in `AnyEffect`."""

from collections.abc import Callable, Iterator
from typing import Annotated, ClassVar, Final, Literal, NamedTuple, get_args

from msgspec import Meta

from rules.core import pools
from rules.core.ability import MAX_AMOUNT, MAX_METRES, Bonus, Edge, Part, Slug
from rules.core.attacks import free_attack
from rules.core.conditions import afflict, condition_for, condition_word, for_rounds, has_room, lift
from rules.core.events import GUIDE, count, secret, signed
from rules.core.fighter import Condition, Fighter, Modifier
from rules.core.game import Game
from rules.core.harm import beyond_harm
from rules.core.holds import place, set_state
from rules.core.limits import MAX_CONDITIONS
from rules.core.scene import FARTHEST
from rules.core.worth import Scales

Amount = Annotated[int, Meta(ge=0, le=MAX_AMOUNT)] | Annotated[str, Meta(max_length=60)]  # Or dice.
Rounds = Annotated[int, Meta(ge=0, le=99)]
Namer = Callable[[str], str]  # From the slug of a pool, score or condition to its name.
Kind = Literal["pool", "condition", "roll"]


class Landing(NamedTuple):
    """An effect on its way to one fighter."""

    name: str  # Of the entry that it comes from.
    user: Fighter
    target: Fighter
    amount: int  # As rolled, and halved for a Struggle.
    declared: str = ""  # The kind of roll that its ability was declared with.


class Effect(Part, frozen=True, kw_only=True, tag_field="effect"):
    """Its tag is also the name of its first field, and so its key in cases and packs."""

    on: Literal["target", "self"] = "target"

    aggressive: ClassVar[bool] = False  # It harms, attacks or pushes (A1).
    halves: ClassVar[bool] = False  # A Struggle takes half of it, where otherwise it would take none (A3).
    needs_other: ClassVar[bool] = False  # It means nothing between a fighter and themselves.
    simple: ClassVar[bool] = False  # T10 has it too.

    @property
    def key(self) -> str:
        return str(self.__struct_config__.tag)

    @property
    def amount(self) -> int | str:
        amount: int | str = getattr(self, self.key) if self.halves else 0
        return amount

    @property
    def leaning(self) -> int:
        """Whether it does its target good (1) or ill (−1), if that is known."""
        return -1 if self.aggressive else 0

    def refers_to(self) -> Iterator[tuple[str, Kind, str]]:
        """Each field that holds a slug, with the kind of thing that it names, and the slug."""
        return iter(())

    def phrase(self, name: Namer) -> str:
        """What happens to its target, to follow "each target"."""
        raise NotImplementedError

    def worth(self, scales: Scales, user: Fighter, target: Fighter, amount: float) -> float:
        """The good that it does its target, or below 0 the ill. `amount` is the mean of its dice."""
        return self.leaning * (amount or 1)

    def land(self, game: Game, landing: Landing) -> None:
        raise NotImplementedError


class Harm(Effect, frozen=True, kw_only=True, tag="harm"):
    harm: Amount
    domain: Literal["physical", "mental"] = "physical"
    armored: bool = False

    aggressive = halves = True

    def phrase(self, name: Namer) -> str:
        kind = "Mental harm" if self.domain == "mental" else "harm"
        return f"takes {self.harm} {kind}" + (" less Armor or Protection" if self.armored else "")

    def worth(self, scales: Scales, user: Fighter, target: Fighter, amount: float) -> float:
        return scales.harm(target, amount, armored=self.armored, mental=self.domain == "mental")

    def land(self, game: Game, landing: Landing) -> None:
        target = landing.target
        if beyond_harm(target):
            return
        amount = landing.amount - (game.combat.armor(game, target) if self.armored else 0)
        if amount > 0:
            game.combat.harm(game, target, amount, self.domain == "mental")
        else:
            game.say("A4", target, " takes no harm.")


class Heal(Effect, frozen=True, kw_only=True, tag="heal"):
    heal: Amount

    halves = True

    @property
    def leaning(self) -> int:
        return 1

    def phrase(self, name: Namer) -> str:
        return f"heals {self.heal}"

    def worth(self, scales: Scales, user: Fighter, target: Fighter, amount: float) -> float:
        return scales.heal(target, amount)

    def land(self, game: Game, landing: Landing) -> None:
        target = landing.target
        if target.state == "dying" and landing.amount:
            set_state(game, target, "stable", "A4")
        elif target.state in ("dying", "stable") or beyond_harm(target):
            game.say("A4", target, f" is {target.state}, and regains nothing.")
        else:
            healed = game.combat.heal(target, landing.amount)
            game.say("A4", target, " heals", secret(target, f" {healed or 'nothing'}"), ".")
            mindless = "md" in game.rule_set.pools and 0 < target.build.md == target.spent.md_wounded
            if healed and target.state == "down" and not mindless:
                set_state(game, target, "active", "A4")


class OnPool(Effect, frozen=True, kw_only=True):
    pool: Slug

    halves = simple = True

    def refers_to(self) -> Iterator[tuple[str, Kind, str]]:
        yield "pool", "pool", self.pool


class Restore(OnPool, frozen=True, kw_only=True, tag="restore"):
    restore: Amount

    @property
    def leaning(self) -> int:
        return 1

    def phrase(self, name: Namer) -> str:
        return f"regains {self.restore} {name(self.pool)}"

    def worth(self, scales: Scales, user: Fighter, target: Fighter, amount: float) -> float:
        return scales.pool(target, self.pool, amount)

    def land(self, game: Game, landing: Landing) -> None:
        pools.restore(game, landing.target, self.pool, landing.amount)


class Drain(OnPool, frozen=True, kw_only=True, tag="drain"):
    drain: Amount

    @property
    def leaning(self) -> int:
        return -1

    def phrase(self, name: Namer) -> str:
        return f"loses {self.drain} {name(self.pool)}"

    def worth(self, scales: Scales, user: Fighter, target: Fighter, amount: float) -> float:
        return scales.pool(target, self.pool, -amount)

    def land(self, game: Game, landing: Landing) -> None:
        pools.drain(game, landing.target, self.pool, landing.amount)


def _lasting(rounds: int) -> str:
    return f" for {count(rounds, 'round')}" if rounds else ""


class PutOn(Effect, frozen=True, kw_only=True, tag="condition"):
    """One of T8's five conditions, or one from the catalog."""

    condition: Slug
    rounds: Rounds = 0

    simple = True

    def refers_to(self) -> Iterator[tuple[str, Kind, str]]:
        yield "condition", "condition", self.condition

    def phrase(self, name: Namer) -> str:
        return f"is {name(self.condition)}{_lasting(self.rounds)}"

    def worth(self, scales: Scales, user: Fighter, target: Fighter, amount: float) -> float:
        return scales.condition(target, self.condition, self.rounds)

    def land(self, game: Game, landing: Landing) -> None:
        condition = condition_for(game, self.condition)
        if condition and has_room(landing.target):
            afflict(game, landing.target, for_rounds(game, landing.target, condition, self.rounds), "A4")


class Tag(Effect, frozen=True, kw_only=True, tag="tag"):
    """A free-text tag, which is never an entry of the catalog (A7)."""

    tag: Annotated[str, Meta(min_length=1, max_length=40)]
    rounds: Rounds = 0

    simple = True

    def phrase(self, name: Namer) -> str:
        return f"is tagged “{self.tag}”{_lasting(self.rounds)}"

    def land(self, game: Game, landing: Landing) -> None:
        if has_room(landing.target):
            tag = for_rounds(game, landing.target, Condition(condition_word(self.tag)), self.rounds)
            afflict(game, landing.target, tag, "A4")


class Remove(Effect, frozen=True, kw_only=True, tag="remove"):
    remove: Slug

    @property
    def leaning(self) -> int:
        return 1

    def refers_to(self) -> Iterator[tuple[str, Kind, str]]:
        yield "remove", "condition", self.remove

    def phrase(self, name: Namer) -> str:
        return f"is no longer {name(self.remove)}"

    def worth(self, scales: Scales, user: Fighter, target: Fighter, amount: float) -> float:
        return scales.relief(target, self.remove)

    def land(self, game: Game, landing: Landing) -> None:
        if condition := condition_for(game, self.remove):
            lift(game, landing.target, condition, "A4")


class Push(Effect, frozen=True, kw_only=True, tag="push"):
    push: Annotated[int, Meta(ge=-MAX_METRES, le=MAX_METRES)] | Annotated[str, Meta(max_length=60)]

    aggressive = needs_other = True

    @property
    def amount(self) -> int | str:
        return abs(self.push) if isinstance(self.push, int) else self.push

    @property
    def pulls(self) -> bool:
        return isinstance(self.push, int) and self.push < 0

    def phrase(self, name: Namer) -> str:
        return f"is pulled {self.amount} m closer" if self.pulls else f"is pushed {self.amount} m away"

    def worth(self, scales: Scales, user: Fighter, target: Fighter, amount: float) -> float:
        return scales.push(user, target, -amount if self.pulls else amount)

    def land(self, game: Game, landing: Landing) -> None:
        user, target = landing.user, landing.target
        if target is user or not game.table.fighting:
            return
        ground, metres = game.ground, float(landing.amount)
        if self.pulls:
            to = ground.pulled(game.table, user, target, metres)
        else:
            (to,) = ground.pushed(game.table, [target], ground.middle(user), "away", metres)
        if to != target.place and max(map(abs, to)) <= FARTHEST:
            game.say("A4", target, " is moved to ", game.name_place(target, to), ".")
            place(game, [(target, to)])


class Sway(Part, frozen=True, kw_only=True):
    """What `next` does to a roll. A `die` below 0 is one of disadvantage."""

    bonus: Bonus = 0
    edge: Edge = 0
    die: Literal[-12, -10, -8, -6, -4, 0, 4, 6, 8, 10, 12] = 0
    roll: Slug = ""

    @property
    def told(self) -> str:
        parts = (
            signed(self.bonus).replace(" ", "") if self.bonus else "",
            f"{signed(self.edge).replace(' ', '')} Edge" if self.edge else "",
            f"a d{abs(self.die)} of {'advantage' if self.die > 0 else 'disadvantage'}" if self.die else "",
        )
        return " and ".join(filter(None, parts))


class Next(Effect, frozen=True, kw_only=True, tag="next"):
    next: Sway

    simple = True

    @property
    def leaning(self) -> int:
        return -1 if min(self.next.bonus, self.next.edge, self.next.die) < 0 else 1

    def refers_to(self) -> Iterator[tuple[str, Kind, str]]:
        if self.next.roll:
            yield "next.roll", "roll", self.next.roll

    def phrase(self, name: Namer) -> str:
        return f"has {self.next.told} on the next {f'{name(self.next.roll)} roll'.strip()}"

    def worth(self, scales: Scales, user: Fighter, target: Fighter, amount: float) -> float:
        sway = self.next
        return scales.sway(target, Modifier("", sway.bonus, sway.edge, sway.die, sway.roll))

    def land(self, game: Game, landing: Landing) -> None:
        sway, target = self.next, landing.target
        roll = sway.roll or (landing.declared if target is landing.user else "")
        declared = target is landing.user and roll == landing.declared != ""
        waiting = target.passing.modifiers
        if declared or len(waiting) < MAX_CONDITIONS:
            waiting.append(Modifier(landing.name, sway.bonus, sway.edge, sway.die, roll, declared=declared))
            if not declared:
                game.say("A4", target, f" {self.phrase(game.table.rules.name_of)}.")


class Attack(Effect, frozen=True, kw_only=True, tag="attack"):
    attack: bool

    aggressive = needs_other = True

    def phrase(self, name: Namer) -> str:
        return "is attacked in melee"

    def worth(self, scales: Scales, user: Fighter, target: Fighter, amount: float) -> float:
        return scales.attack(user, target)

    def land(self, game: Game, landing: Landing) -> None:
        free_attack(game, landing.user, landing.target, "A4")


class Remind(Effect, frozen=True, kw_only=True, tag="remind"):
    remind: Annotated[str, Meta(min_length=1, max_length=300)]

    def phrase(self, name: Namer) -> str:
        return f"is left to the Guide (“{self.remind}”)"

    def land(self, game: Game, landing: Landing) -> None:
        game.say("A4", f"{landing.name}, on ", landing.target, f": {self.remind}", kind="ruling", owner=GUIDE)


AnyEffect = Harm | Heal | Restore | Drain | PutOn | Tag | Remove | Push | Next | Attack | Remind
EFFECTS: Final[dict[str, type[Effect]]] = {kind.__struct_config__.tag: kind for kind in get_args(AnyEffect)}
