"""An ability that is paid for runs as steps: its dice, the checks to resist it, and its effects (A3, A4)."""

from collections.abc import Iterator
from itertools import islice

from msgspec import Struct
from msgspec.structs import replace

from rules.abilities.targets import bars_reach
from rules.core import checks
from rules.core.ability import ANSWERS_ATTACK, Ability
from rules.core.checks import Check, Gathering
from rules.core.effects import Attack, Effect, Landing
from rules.core.events import Die, Said, signed
from rules.core.fighter import Fighter
from rules.core.game import Game
from rules.core.notation import dice_in
from rules.core.steps import Roll


class Use(Struct, frozen=True):
    """It holds a copy of the ability, so it keeps its numbers if the catalog changes."""

    name: str
    ability: Ability
    targets: tuple[str, ...]  # In turn order.
    forced: bool = False  # The Guide has waived its range.


def begin(game: Game, user: Fighter, name: str, ability: Ability, targets: tuple[str, ...]) -> None:
    use = Use(name, ability, targets, game.forced)
    if ability.instant:
        effects = Effects(user.id, use, tuple(int(effect.amount) for effect in ability.effects))
        for landing in effects.aimed(game).landings():
            effects.land(game, *landing)
    elif ability.effects or targets:
        game.then(Amounts(user.id, use))


def _lapsed(game: Game, user: Fighter, use: Use) -> str:
    """Falling stops an ability that has not begun, unless falling was its moment or may be its price."""
    spared = use.ability.when == "fall" or "life" in dict(use.ability.cost)
    return "" if user.active or spared else f"{use.name} lapses."


class Amounts(Roll, frozen=True, tag="amounts"):
    """The dice of every effect, rolled once for all targets."""

    use: Use

    rule = "A4"

    def lapsed(self, game: Game) -> str:
        return _lapsed(game, game[self.fighter], self.use)

    def terms(self) -> list[tuple[tuple[int, ...], int]]:
        """Each effect's dice and bonus. What has nobody to land on is not rolled."""
        effects = self.use.ability.effects
        return [dice_in(e.amount if self.use.targets or e.on == "self" else 0) for e in effects]

    def prompt(self, game: Game) -> list[Said]:
        return [f"Roll for {self.use.name}."]

    def dice(self, game: Game) -> tuple[int, ...]:
        return tuple(sides for dice, _ in self.terms() for sides in dice)

    def rolled(self, game: Game, faces: tuple[int, ...]) -> None:
        left, amounts = iter(faces), []
        for dice, bonus in self.terms():
            mine = list(islice(left, len(dice)))
            amounts.append(max(0, sum(mine) + bonus))
            if dice:
                working = f"{f' {signed(bonus)}' if bonus else ''} = {amounts[-1]}"
                game.say(
                    "A4", game[self.fighter], f" rolls for {self.use.name}: ", *map(Die, dice, mine), working
                )
        effects = Effects(self.fighter, self.use, tuple(amounts))
        if resist := self.use.ability.resist:
            check = Check(
                score=resist.check, difficulty=resist.difficulty, purpose=f"to resist {self.use.name}"
            )
            present = (game[key] for key in effects.reached(game))
            checks.ask(game, [(target, check) for target in present if target.active], effects)
        else:
            game.then(effects)


class Effects(Gathering, frozen=True, tag="effects"):
    """Lands one effect on one fighter, and comes back for the next once all that follows from it is over."""

    fighter: str
    use: Use
    amounts: tuple[int, ...]
    done: int = 0

    rule = "A4"

    def lapsed(self, game: Game) -> str:
        user, ability = game[self.fighter], self.use.ability
        if not user.active and ability.when != "fall" and any(isinstance(e, Attack) for e in ability.effects):
            return f"The rest of {self.use.name} lapses."
        return "" if self.done else _lapsed(game, user, self.use)

    def reached(self, game: Game) -> tuple[str, ...]:
        """The targets whom no ruling has taken out of its reach since it was aimed (T11)."""
        use, aim = self.use, self.use.ability.targets
        unlimited = use.forced or aim.area or (aim.range is None and use.ability.when in ANSWERS_ATTACK)
        here = (game[key] for key in use.targets if key in game.table.fighters)
        return tuple(
            f.id for f in here if unlimited or not bars_reach(game, game[self.fighter], f, aim.range)
        )

    def landings(self) -> Iterator[tuple[str, Effect, int]]:
        """Who takes which effect and how much of it, in order."""
        tones = {result.fighter: result.tone for result in self.results}
        effects = list(zip(self.use.ability.effects, self.amounts, strict=True))
        for target in self.use.targets:
            tone = tones.get(target, "failure")
            for effect, amount in effects:
                if effect.on == "target" and (tone == "failure" or (tone == "struggle" and effect.halves)):
                    yield target, effect, amount if tone == "failure" else amount // 2
        yield from ((self.fighter, effect, amount) for effect, amount in effects if effect.on == "self")

    def aimed(self, game: Game) -> "Effects":
        return replace(self, use=replace(self.use, targets=self.reached(game)))

    def land(self, game: Game, target: str, effect: Effect, amount: int) -> None:
        use = self.use
        effect.land(game, Landing(use.name, game[self.fighter], game[target], amount, use.ability.roll))

    def run(self, game: Game) -> None:
        step = self if self.done else self.aimed(game)
        due = list(islice(step.landings(), self.done, self.done + 2))
        if due and due[0][0] in game.table.fighters:
            self.land(game, *due[0])
        if due[1:]:
            game.after(replace(step, done=self.done + 1, number=0))
