"""How a prepared encounter tends to go: it is played many times, by the autopilot, on the real engine."""

import math
from collections import Counter
from collections.abc import Callable, Iterable
from operator import add
from random import Random
from typing import Final

from msgspec import Struct
from msgspec.structs import astuple, replace

from rules.autopilot.pilot import next_command
from rules.braces.grapple import Opposed
from rules.commands.base import Command
from rules.commands.encounter import Begin
from rules.commands.forces import Flee, Surrender
from rules.commands.play import Act, Answer, EndTurn
from rules.commands.walls import SetFog
from rules.core.fighter import Fighter
from rules.core.forms import Form
from rules.core.game import Game
from rules.core.refusal import Refusal
from rules.core.steps import Roll
from rules.core.table import Table
from rules.engine import game_of, play

MAX_ROUNDS: Final = 40
TERRAIN_HARM: Final = 3  # What the Guide is taken to say when someone is Shoved into dangerous terrain.
_COMMANDS_IN_A_TURN: Final = 500
_Z: Final = 1.96  # Margins are 95% intervals.

Policy = Callable[[Game], Command | None]


class Tally(Struct, frozen=True):
    """Whole-number sums over some fights, so that they add up the same in any order."""

    fights: int = 0
    won: int = 0
    unfinished: int = 0
    down: int = 0
    died: int = 0
    rounds: int = 0
    rounds_squared: int = 0
    uses: int = 0
    uses_squared: int = 0
    stamina: int = 0
    stamina_squared: int = 0
    early: int = 0
    actions: dict[str, int] = {}

    def __add__(self, other: "Tally") -> "Tally":
        sums = map(add, astuple(self)[:-1], astuple(other)[:-1])
        actions = {word: uses + self.actions.get(word, 0) for word, uses in other.actions.items()}
        return replace(Tally(*sums), actions=self.actions | actions)


class Estimate(Struct, frozen=True):
    estimate: float
    low: float
    high: float


class Forecast(Struct, frozen=True, kw_only=True):
    fights: int
    verdict: str
    win: Estimate
    hero_down: Estimate
    hero_dies: Estimate
    hero_out_early: Estimate
    unfinished: Estimate
    rounds: Estimate
    uses: Estimate
    stamina: Estimate
    actions: dict[str, float]  # The mean uses in a fight of each action's word.


def _sides_standing(table: Table) -> set[str]:
    return {fighter.side for fighter in table.fighters.values() if fighter.state == "active"}


def bars_forecast(table: Table) -> str:
    if table.phase != "prepared":
        return "Only an encounter that has not begun can be forecast."
    return (
        ""
        if len(_sides_standing(table)) == 2
        else "A forecast needs at least one active hero and one active foe."
    )


def autopilot(game: Game) -> Command | None:
    return next_command(game, game.table.fighters)


def fight(table: Table, dice: Random, policy: Policy = autopilot) -> Tally:
    """One fight, to its end and the last Survive roll. The table is left as it was."""
    game = game_of(table.copy(), quiet=True)
    now = game.table
    if now.scene.fog:  # The autopilot does not search, so its heroes are given the map.
        play(game, SetFog(on=False))
    for fighter in now.fighters.values():
        fighter.secrecy = "full"  # Nobody is there to reveal the hidden.
    heroes = [f for f in now.fighters.values() if f.side == "heroes" and not f.passing.ally]
    standing, living = [h for h in heroes if h.active], [h for h in heroes if h.state != "dead"]
    before = _spent(heroes)
    play(game, Begin())
    rounds, serial, commands = 0, 0, 0
    actions: Counter[str] = Counter()
    down = early = False
    owed = {hero.id: 2 for hero in standing}  # The turns that each must end, not to be out early.
    while now.round <= MAX_ROUNDS and commands < _COMMANDS_IN_A_TURN:
        if not now.stack and len(_sides_standing(now)) < 2:
            rounds = rounds or now.round
            if not any(hero.state in ("dying", "detached") for hero in heroes):
                break
        commands, serial = (commands + 1 if serial == now.serial else 0), now.serial
        command = _dice_or_ruling(game, dice) or policy(game)
        if command is None:
            break
        if word := _action_word(now, command):
            actions[word] += 1
        elif isinstance(command, EndTurn) and now.turn in owed:
            owed[now.turn] -= 1
        play(game, command)
        for hero in standing:
            if hero.state != "active":
                down, early = True, early or owed[hero.id] > 0
    won = _sides_standing(now) == {"heroes"}
    uses, stamina = (max(0, after - start) for after, start in zip(_spent(heroes), before, strict=True))
    length = rounds or min(now.round, MAX_ROUNDS)
    return Tally(
        fights=1,
        won=int(won),
        unfinished=int(not rounds),
        down=int(down),
        died=int(any(hero.state == "dead" for hero in living)),
        rounds=length,
        rounds_squared=length**2,
        uses=uses,
        uses_squared=uses**2,
        stamina=stamina,
        stamina_squared=stamina**2,
        early=int(early),
        actions=dict(actions),
    )


def _action_word(table: Table, command: Command) -> str:
    """A free Grapple or Shove is no command, so it is counted as it is rolled."""
    if isinstance(command, Act):
        return command.action
    if not isinstance(command, Answer):
        return str(command.__struct_config__.tag) if isinstance(command, (Flee, Surrender)) else ""
    step = table.stack[-1]
    return str(step.__struct_config__.tag) if isinstance(step, Opposed) and not step.by_hold else ""


def _spent(heroes: list[Fighter]) -> tuple[int, int]:
    uses = sum(known.spent for hero in heroes for known in hero.techniques.values())
    return uses, sum(hero.spent.stamina for hero in heroes)


def _dice_or_ruling(game: Game, dice: Random) -> Answer | None:
    if not game.table.stack:
        return None
    step = game.table.stack[-1]
    if isinstance(step, Roll):
        # Only `random()` is promised to give the same numbers in every version of Python.
        return Answer(
            step.fighter, faces=tuple([1 + int(dice.random() * sides) for sides in step.posed(game)])
        )
    return Answer("", _ruling(step.posed(game))) if step.for_guide else None


def _ruling(form: Form) -> tuple[str, ...]:
    harms = (f"harm {amount}" for amount in range(TERRAIN_HARM, 0, -1))
    return next(((word,) for word in harms if form.accepts([word])), ())


def fights(table: Table, seed: int, numbers: Iterable[int]) -> Tally:
    """Each fight has dice of its own, so it does not matter how they are shared between processes."""
    if reason := bars_forecast(table):
        raise Refusal(reason)
    return sum((fight(table, Random(f"{seed}/{number}")) for number in numbers), Tally())


def summarise(tally: Tally) -> Forecast:
    count = tally.fights
    return Forecast(
        fights=count,
        verdict=_verdict(tally.won / count, tally.down / count, tally.died / count),
        win=_chance(tally.won, count),
        hero_down=_chance(tally.down, count),
        hero_dies=_chance(tally.died, count),
        hero_out_early=_chance(tally.early, count),
        unfinished=_chance(tally.unfinished, count),
        rounds=_mean(tally.rounds, tally.rounds_squared, count),
        uses=_mean(tally.uses, tally.uses_squared, count),
        stamina=_mean(tally.stamina, tally.stamina_squared, count),
        actions={word: round(uses / count, 3) for word, uses in sorted(tally.actions.items())},
    )


def _verdict(win: float, down: float, dies: float) -> str:
    if win < 0.5 or dies >= 0.25:
        return "deadly"
    if win < 0.8 or dies >= 0.1:
        return "hard"
    return "easy" if win >= 0.95 and down < 0.25 else "fair"


def _chance(times: int, count: int) -> Estimate:
    """Wilson's interval, which stays honest near 0 and 1."""
    centre = (times + _Z**2 / 2) / (count + _Z**2)
    margin = _Z / (count + _Z**2) * math.sqrt(times * (count - times) / count + _Z**2 / 4)
    return Estimate(round(times / count, 3), round(max(0.0, centre - margin), 3), round(centre + margin, 3))


def _mean(total: int, squares: int, count: int) -> Estimate:
    mean = total / count
    margin = _Z * math.sqrt((count * squares - total**2) / max(1, count - 1)) / count
    return Estimate(round(mean, 2), round(max(0.0, mean - margin), 2), round(mean + margin, 2))
