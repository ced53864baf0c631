"""Getting a hold and getting out of one: Restrain (G2) and Break free (G9)."""

from msgspec.structs import replace

from rules.control.contest import Contest, ContestAction, bars_unwieldy, resisting_skill
from rules.core import grants, marks
from rules.core.actions import targets
from rules.core.custom import Outlay
from rules.core.fighter import Fighter
from rules.core.forms import Field, Form, Option, Spend, Words
from rules.core.game import Game
from rules.core.holds import bars_hold, begin_hold, draw_close, end_holds
from rules.core.looks import Look
from rules.core.scene import CLOSE, REACH


def _bars_restrain(game: Game, fighter: Fighter, target: Fighter, forced: bool) -> str:
    snares = fighter.wields("snare") and not bars_unwieldy(game, fighter)
    bodies = game.ground.body(fighter), game.ground.body(target)
    if not forced and not game.ground.touches(*bodies, REACH if snares else CLOSE):
        return "Out of range."
    if target.id in game.table.holding(fighter.id):
        return "You already hold them."
    if grants.NO_ACCESS in target.passing.grants:
        return "The Guide rules that you cannot get at them."
    return bars_hold(game, fighter, target)


class Restrain(ContestAction):
    word, label, rule, verb = "restrain", "Restrain", "G2", "Restrain"
    look = Look("Win a contest to hold someone, without wounding them.", icon="hand-grab", hostile=True)

    def choices(self, game: Game, fighter: Fighter) -> list[Field]:
        def bars(target: Fighter) -> str:
            return _bars_restrain(game, fighter, target, game.forced)

        return [targets(game.others(fighter), bars, "Nobody whom you could Restrain is in range.")]

    def stands(self, game: Game, contest: Contest) -> bool:
        return not _bars_restrain(game, game[contest.actor], game[contest.subject], contest.forced)

    def won(self, game: Game, contest: Contest, margin: int) -> None:
        holder, held = game[contest.actor], game[contest.subject]
        draw_close(game, "G2", holder, held)
        begin_hold(game, holder, held, "G2")


class BreakFree(ContestAction):
    word, label, rule, verb = "break-free", "Break free", "G9", "free"
    look = Look(
        "Win a contest to end every hold on you, or on a Close ally.", icon="unlink", key="b", urgency=80
    )

    def _held(self, game: Game, fighter: Fighter) -> list[Fighter]:
        """The fighter and their allies, where someone else holds them."""
        held = [
            game[key] for key in dict.fromkeys(h.held for h in game.table.holds if h.holder != fighter.id)
        ]
        return sorted((one for one in held if one.side == fighter.side), key=lambda one: one is not fighter)

    def concerns(self, game: Game, fighter: Fighter) -> bool:
        return bool(self._held(game, fighter))

    def bar(self, game: Game, fighter: Fighter) -> str:
        return "It is once a turn." if fighter.marked(marks.used(self.word)) and not game.forced else ""

    def choices(self, game: Game, fighter: Fighter) -> list[Field]:
        def bars(held: Fighter) -> str:
            if held is not fighter and fighter.passing.restrained == 3:
                return "You are Pinned, and can free only yourself."
            return "" if game.forced or game.close(fighter, held) else "Out of range."

        known = [fighter, *game.others(fighter)]
        held = [one for one in self._held(game, fighter) if any(one is other for other in known)]
        bonus, left = game.house.effort_bonus, fighter.current("effort")
        efforts = [
            Option(f"effort {n}", str(n), note=f"+{n * bonus}", number=n, spends=(Spend("Effort", n, left),))
            for n in range(left + 1)
        ]
        return [
            targets(held, bars, "Neither you nor a Close ally is held.", "Free"),
            Field("effort", "Effort", tuple(efforts)),
        ]

    def look_now(self, game: Game, fighter: Fighter, form: Form) -> Look:
        if game.table.holders(fighter.id):
            return self.look
        return replace(self.look, urgency=0, label="Free an ally")

    def outlays(self, fighter: Fighter) -> list[Outlay]:
        return [Outlay("effort", n, f"effort {n}") for n in range(fighter.current("effort") + 1)]

    def contest(self, game: Game, fighter: Fighter, words: Words) -> Contest:
        held = words.target
        holders = [game[holder] for holder in game.table.holders(held) if holder != fighter.id]
        resister = max(holders, key=lambda holder: holder.build.score(resisting_skill(holder)))
        effort = words.number("effort")
        return Contest(self.word, fighter.id, resister.id, held, words.value("skill"), effort, game.forced)

    def perform(self, game: Game, fighter: Fighter, words: Words) -> None:
        fighter.mark(marks.used(self.word))
        fighter.lose("effort", words.number("effort"))
        super().perform(game, fighter, words)

    def stands(self, game: Game, contest: Contest) -> bool:
        near = contest.forced or game.close(game[contest.actor], game[contest.subject])
        # The resister cannot void the contest, for the other holders' sake, by letting go.
        return near and bool(game.table.holders(contest.subject))

    def won(self, game: Game, contest: Contest, margin: int) -> None:
        end_holds(game, "G9", held=contest.subject)
