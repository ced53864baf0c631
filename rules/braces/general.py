"""Forgo, Compel and Maneuver (K7, K8). They need the defences of K1, so they come with Braces."""

from typing import ClassVar, Final

from rules.core.actions import Action, still_able
from rules.core.dice import OUTCOMES, DieRoll, against, threshold
from rules.core.events import Said
from rules.core.fighter import Fighter
from rules.core.forms import Field, Form, Option, Words, whether
from rules.core.game import Game
from rules.core.looks import TARGET, Look
from rules.core.steps import Choice

_OPPOSED_BY: Final = {"compel": ("spirit", "will"), "maneuver": ("awareness", "intellect")}


class Forgo(Action):
    word, label, rule, group = "forgo", "Forgo", "K7", "defend"
    look = Look("Give up the action to regain a point.", icon="hourglass", seldom=True)

    def fields(self, game: Game, fighter: Fighter) -> list[Field]:
        options = tuple(
            Option(
                f"regain {pool}",
                f"1 {pool.title()}",
                note="" if getattr(fighter.spent, pool) > 0 else "Full",
                value=pool,
            )
            for pool in ("guard", "awareness")
        )
        return [Field("regain", "Regain", options)]

    def perform(self, game: Game, fighter: Fighter, words: Words) -> None:
        pool = words.value("regain")
        fighter.regain(pool, 1)
        game.say("K7", fighter, f" forgoes the action to regain {pool.title()}.")


class General(Action):
    rule = "K8"
    prominence = "seldom"
    timing = "turn or outside"
    purposes: ClassVar[tuple[str, ...]]  # They only name the attempt: the Guide says what comes of it.

    def fields(self, game: Game, fighter: Fighter) -> list[Field]:
        aims = [Option(f"target {other.id}", "", fighter=other.id) for other in game.others(fighter)]
        purposes = tuple(Option(f"purpose {word}", word.title(), value=word) for word in self.purposes)
        return [
            Field("target", "Against", (Option("unopposed", "Unopposed"), *aims), style=TARGET),
            Field("purpose", "Purpose", purposes, "maybe"),
        ]

    def perform(self, game: Game, fighter: Fighter, words: Words) -> None:
        game.then(GeneralRoll(fighter.id, self.word, words.target, words.value("purpose")))


class Compel(General):
    word, label = "compel", "Compel"
    look = Look("Sway, scare or command. The Guide says what it achieves.", icon="megaphone", seldom=True)
    rolls = ("compel",)
    purposes = ("persuade", "deceive")


class Maneuver(General):
    word, label = "maneuver", "Maneuver"
    look = Look(
        "Feint, sneak or use the ground. The Guide says what it achieves.", icon="venetian-mask", seldom=True
    )
    rolls = ("maneuver",)
    purposes = ("hide",)


class GeneralRoll(DieRoll, frozen=True, tag="general"):
    action: str
    target: str = ""
    purpose: str = ""

    rule = "K8"

    def kinds(self) -> tuple[str, ...]:
        return (self.action,)

    def lapsed(self, game: Game) -> str:
        return (
            "" if still_able(game, game[self.fighter], self.action) else f"The {self.action.title()} lapses."
        )

    def prompt(self, game: Game) -> list[Said]:
        if self.target:
            return [f"Roll {self.action.title()} against ", game[self.target], "."]
        return [f"Roll {self.action.title()}."]

    def totalled(self, game: Game, total: int, shown: list[Said]) -> None:
        purpose = f" to {self.purpose.title()}" if self.purpose else ""
        said: list[Said] = [game[self.fighter], f" rolls {self.action.title()}{purpose}"]
        if not self.target:
            tone = threshold(total, game.house.fail_up_to, game.house.struggle_up_to)
            game.say("K8", *said, ": ", *shown, ". ", OUTCOMES[tone])
            return
        target = game[self.target]
        tone, working = against(total, target, *_OPPOSED_BY[self.action])
        game.say("K8", *said, " against ", target, ": ", *shown, ". ", working, OUTCOMES[tone])
        if tone == "struggle":
            game.then(Withstand(target.id, self.fighter, self.action))


class Withstand(Choice, frozen=True, tag="resist-general"):
    target: str
    action: str

    rule = "K8"
    order = "resist"

    def prompt(self, game: Game) -> list[Said]:
        pool = _OPPOSED_BY[self.action][0].title()
        return [f"Pay 1 {pool} to make ", game[self.target], f"’s {self.action.title()} fail?"]

    def form(self, game: Game) -> Form:
        fighter, pool = game[self.fighter], _OPPOSED_BY[self.action][0]
        barred = "" if fighter.active and fighter.current(pool) else "You cannot pay."
        return Form((whether("resist", f"Resist (1 {pool.title()})", "Let it work", barred),))

    def chosen(self, game: Game, words: Words) -> None:
        fighter, pool = game[self.fighter], _OPPOSED_BY[self.action][0]
        if "resist" in words:
            fighter.lose(pool, 1)
            game.say("K8", fighter, f" pays 1 {pool.title()} and resists: ", OUTCOMES["failure"])
        else:
            game.say("K8", fighter, " does not resist: ", OUTCOMES["success"])
