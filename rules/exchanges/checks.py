"""A check on a score with Exchanges (R1): a pool of dice, then Edge."""

from msgspec.structs import replace

from rules.core.checks import CheckRoll
from rules.core.dice import bonuses_shown
from rules.core.events import Said, Tone, signed
from rules.core.fighter import Modifier
from rules.core.game import Game
from rules.exchanges.pool import drawn, rerolled_by_edge, total_of


def edge_of(modifiers: tuple[Modifier, ...]) -> int:
    """An advantage die is 1 Edge (C5)."""
    return sum(m.edge + (m.die > 0) - (m.die < 0) for m in modifiers)


class PoolCheck(CheckRoll, frozen=True, tag="check-pool"):
    """It is asked a second time, with `faces` and what weighs on them, if Edge rerolls any."""

    faces: tuple[int, ...] = ()
    weighing: tuple[Modifier, ...] = ()

    pool = True

    def places(self, game: Game) -> list[int]:
        return rerolled_by_edge(game.house, self.faces, edge_of(self.weighing))

    def prompt(self, game: Game) -> list[Said]:
        if not self.faces:
            return super().prompt(game)
        return ["Edge: reroll ", *drawn(game.house, [self.faces[place] for place in self.places(game)])]

    def dice(self, game: Game) -> tuple[int, ...]:
        first = 1 + self.rating(game)
        return game.house.pool(len(self.places(game)) if self.faces else first)

    def tone(self, game: Game, total: int) -> Tone:
        needed: int = getattr(game.house, f"check_{self.check.difficulty}")
        return "success" if total >= needed else "struggle" if 0 < total == needed - 1 else "failure"

    def rolled(self, game: Game, faces: tuple[int, ...]) -> None:
        if not self.faces:
            thrown = replace(self, faces=faces, weighing=tuple(self.modifiers(game)), ticket=0)
            self.use_modifiers(game)
            if thrown.places(game):
                game.then(thrown)
            else:
                thrown.rolled(game, ())
            return
        places = self.places(game)
        kept = [face for place, face in enumerate(self.faces) if place not in places]
        total = max(0, total_of(game.house, [*kept, *faces]) + sum(m.bonus for m in self.weighing))
        shown: list[Said] = [*drawn(game.house, self.faces + faces, places)]
        shown += [f" ({signed(edge_of(self.weighing))} Edge)"] if places else []
        shown += bonuses_shown([modifier for modifier in self.weighing if modifier.bonus])
        self.totalled(game, total, [*shown, f" = {total}"])
