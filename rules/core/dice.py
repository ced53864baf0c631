"""Rolls with labelled modifiers, so that the log can show its arithmetic."""

from collections.abc import Sequence
from typing import ClassVar, Final

from msgspec.structs import replace

from rules.core.events import Die, Outcome, Said, Secret, Tone, secret, signed, title
from rules.core.fighter import Fighter, Modifier
from rules.core.game import Game
from rules.core.passives import passive_modifiers
from rules.core.steps import Roll

OUTCOMES: Final[dict[Tone, Outcome]] = {
    "success": Outcome("Success", "success"),
    "struggle": Outcome("Struggle", "struggle"),
    "failure": Outcome("Failure", "failure"),
}


def waiting(game: Game, fighter: Fighter, kinds: Sequence[str]) -> list[Modifier]:
    """The passives that a roll of these kinds has, and the waiting modifiers that it will use."""
    if not fighter.passing.modifiers:
        return passive_modifiers(game.table.rules, fighter, kinds)
    found = (m for m in fighter.passing.modifiers if not m.roll or m.roll in kinds)
    once = [m if m.declared else replace(m, owner=fighter.id) for m in found]
    return passive_modifiers(game.table.rules, fighter, kinds) + once


def reason(modifier: Modifier, text: str) -> Said:
    """The words that say why a modifier applies, for those who may know it."""
    return Secret(text, (modifier.owner,)) if modifier.owner else text


def bonuses_shown(modifiers: Sequence[Modifier]) -> list[Said]:
    return [part for m in modifiers for part in (f" {signed(m.bonus)}", reason(m, f" ({m.label})"))]


def use_up(fighter: Fighter, kinds: Sequence[str]) -> None:
    if fighter.passing.modifiers:
        fighter.passing.modifiers = [m for m in fighter.passing.modifiers if m.roll and m.roll not in kinds]


def with_extra(dice: tuple[int, ...], modifiers: Sequence[Modifier]) -> tuple[int, ...]:
    return dice + tuple(abs(modifier.die) for modifier in modifiers if modifier.die)


def add_up(
    dice: tuple[int, ...], faces: Sequence[int], modifiers: Sequence[Modifier]
) -> tuple[int, list[Said]]:
    """Total a roll of `with_extra(dice, modifiers)`, and show the working.

    An advantage die may replace the lowest die, and a disadvantage die the highest (K9).
    Where dice are summed, a point of Edge counts as +1, as Prone does (T8).
    """
    kept = list(range(len(dice)))
    extras = enumerate((m.die for m in modifiers if m.die), len(dice))
    for index, die in sorted(extras, key=lambda extra: extra[1] < 0):
        kept.append(index)
        kept.remove((min if die > 0 else max)(reversed(kept), key=faces.__getitem__))
    total = sum(faces[index] for index in kept)
    sides = with_extra(dice, modifiers)
    shown: list[Said] = [Die(sides[i], face, discarded=i not in kept) for i, face in enumerate(faces)]
    for modifier in modifiers:
        bonus = modifier.bonus + modifier.edge
        total += bonus
        text = f" {signed(bonus)} ({modifier.label})" if bonus or not modifier.die else f" ({modifier.label})"
        shown.append(reason(modifier, text))
    if len(shown) > 1:
        owners = tuple({modifier.owner: None for modifier in modifiers if modifier.owner})
        text = f" = {total}".replace("-", "−")
        shown.append(Secret(text, owners) if owners else text)
    return total, shown


def against(total: int, target: Fighter, pool: str, attribute: str) -> tuple[Tone, Secret]:
    """Beating the pool is a Success and beating the attribute a Struggle. The pool may be the lower (B1)."""
    high, low = target.current(pool), target.build.score(attribute)
    upper, lower = f"{title(pool)} {high}", f"{title(attribute)} {low}"
    if total > high:
        return "success", secret(target, f"Beats {upper}: ")
    if total > low:
        return "struggle", secret(target, f"Beats {lower}, not {upper}: ")
    return "failure", secret(target, f"Beats neither {lower} nor {upper}: ")


def threshold(total: int, fail_up_to: int, struggle_up_to: int) -> Tone:
    return "failure" if total <= fail_up_to else "struggle" if total <= struggle_up_to else "success"


class Summed(Roll, frozen=True):
    """A roll whose dice and modifiers make one total."""

    def kinds(self) -> tuple[str, ...]:
        return ()

    def base(self, game: Game) -> tuple[int, ...]:
        raise NotImplementedError

    def own_modifiers(self, game: Game) -> list[Modifier]:
        return []

    def totalled(self, game: Game, total: int, shown: list[Said]) -> None:
        raise NotImplementedError

    def modifiers(self, game: Game) -> list[Modifier]:
        return self.own_modifiers(game) + waiting(game, game[self.fighter], self.kinds())

    def dice(self, game: Game) -> tuple[int, ...]:
        return with_extra(self.base(game), self.modifiers(game))

    def rolled(self, game: Game, faces: tuple[int, ...]) -> None:
        total, shown = add_up(self.base(game), faces, self.modifiers(game))
        use_up(game[self.fighter], self.kinds())
        self.totalled(game, total, shown)


class DieRoll(Summed, frozen=True):
    """A roll of one of the four action dice."""

    die: ClassVar[str] = "brace"

    def kinds(self) -> tuple[str, ...]:
        return (self.die,)

    def base(self, game: Game) -> tuple[int, ...]:
        return (game[self.fighter].build.die(self.kinds()[0]),)
