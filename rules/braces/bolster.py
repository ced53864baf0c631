"""Bolstering an ally's Stand Fast (K12)."""

from msgspec.structs import replace

from rules.braces.contact import STANDING_FAST, raise_guard
from rules.core.actions import Action, still_able, targets
from rules.core.dice import OUTCOMES, DieRoll
from rules.core.events import Said, secret
from rules.core.fighter import Fighter
from rules.core.forms import Field, Words
from rules.core.game import Game
from rules.core.looks import Look


def _roll_to_beat(game: Game, ally: Fighter) -> int | None:
    """Their Stand Fast roll of this round, while it can still be Bolstered."""
    stood = ally.passing.stood_fast
    return (
        stood[1]
        if stood and stood[0] == game.table.round and ally.active and ally.has(STANDING_FAST)
        else None
    )


def _allies(game: Game, fighter: Fighter) -> list[Fighter]:
    return [
        ally
        for ally in game.table.fighters.values()
        if ally.passing.stood_fast
        and ally is not fighter
        and ally.side == fighter.side
        and _roll_to_beat(game, ally) is not None
    ]


class Bolster(Action):
    word, label, rule, group = "bolster", "Bolster", "K12", "defend"
    look = Look(
        "Roll Compel. If it beats an ally’s Stand Fast, they gain the difference in Guard.", icon="megaphone"
    )
    rolls = ("compel",)

    def concerns(self, game: Game, fighter: Fighter) -> bool:
        return bool(_allies(game, fighter))

    def fields(self, game: Game, fighter: Fighter) -> list[Field]:
        field = targets(
            _allies(game, fighter),
            lambda ally: "" if game.forced or game.close(fighter, ally) else "They are not Close.",
            "No ally has a Stand Fast to Bolster.",
            "Ally",
        )
        return [replace(field, style=replace(field.style, preset="ally"))]

    def perform(self, game: Game, fighter: Fighter, words: Words) -> None:
        game.then(BolsterRoll(fighter.id, words.target, game.forced))


class BolsterRoll(DieRoll, frozen=True, tag="bolster-stand-fast"):
    target: str
    forced: bool = False

    rule = "K12"
    die = "compel"

    def lapsed(self, game: Game) -> str:
        fighter, ally = game[self.fighter], game[self.target]
        able = still_able(game, fighter, Bolster.word) and (self.forced or game.close(fighter, ally))
        return "" if able and _roll_to_beat(game, ally) is not None else "The Bolster lapses."

    def prompt(self, game: Game) -> list[Said]:
        return ["Roll Compel to Bolster ", game[self.target], "."]

    def totalled(self, game: Game, total: int, shown: list[Said]) -> None:
        ally = game[self.target]
        theirs = _roll_to_beat(game, ally) or 0
        ally.passing.stood_fast = None
        said = (
            game[self.fighter],
            " Bolsters ",
            ally,
            ". Compel: ",
            *shown,
            secret(ally, f" against {theirs}"),
            ". ",
        )
        if total > theirs:
            game.say("K12", *said, OUTCOMES["success"], raise_guard(ally, total - theirs))
        else:
            game.say("K12", *said, OUTCOMES["failure"])
