"""Shove (B7), and the Guide's say on dangerous terrain."""

from msgspec.structs import replace

from rules.braces.grapple import Opposed
from rules.core import custom, grants
from rules.core.actions import Action, targets, use_grant
from rules.core.dice import OUTCOMES, against
from rules.core.events import Said
from rules.core.fighter import Fighter, Modifier
from rules.core.forms import PASS, Field, Form, Need, Option, Words
from rules.core.game import Game
from rules.core.harm import lose_guard
from rules.core.holds import end_hold_between, end_holds, place
from rules.core.looks import Look
from rules.core.steps import Choice

PENALTIES = (2, 3, 4, 5, 6)


def bars_shove(fighter: Fighter) -> str:
    return "A hold denies you a Shove." if fighter.denied("shove") else ""


def danger_field(needs: tuple[Need, ...] = ()) -> Field:
    option = Option(
        "danger", "Towards dangerous terrain", needs=needs, note="The Guide sets the penalty", rule="B7"
    )
    return Field("danger", "Where", (option,), "maybe")


def begin_shove(game: Game, roll: "ShoveRoll", words: Words) -> None:
    if "danger" in words or game.ground.danger(game.table, game[roll.fighter], game[roll.target]):
        game.then(SetPenalty(roll.fighter, roll))
    else:
        game.then(roll)


def free_shove(game: Game, roll: "ShoveRoll", words: Words) -> None:
    custom.before_roll(game, game[roll.fighter], "brace", roll.target)
    begin_shove(game, roll, words)


class ShoveRoll(Opposed, frozen=True, tag="shove"):
    danger: int | None = None  # The Guide's penalty, if it is towards dangerous terrain.

    rule = "B7"

    def kinds(self) -> tuple[str, ...]:
        return "brace", "shove"

    def lapsed(self, game: Game) -> str:
        return "The Shove lapses." if bars_shove(game[self.fighter]) else super().lapsed(game)

    def prompt(self, game: Game) -> list[Said]:
        return ["Roll Brace to Shove ", game[self.target], "."]

    def own_modifiers(self, game: Game) -> list[Modifier]:
        return super().own_modifiers(game) + ([Modifier("terrain", -self.danger)] if self.danger else [])

    def totalled(self, game: Game, total: int, shown: list[Said]) -> None:
        fighter, target = game[self.fighter], game[self.target]
        tone, working = against(total, target, "stamina", "strength")
        game.say("B7", fighter, " Shoves ", target, ". Brace: ", *shown, ". ", working, OUTCOMES[tone])
        if tone != "failure":
            lose_guard(game, target, 2 if tone == "success" else 1, "B7")
        if tone != "success":
            return
        in_hold = target.id in game.table.partners(fighter.id)
        end_holds(game, "B6", holder=target.id)
        if self.danger is not None:
            end_hold_between(game, "B7", fighter, target)
            self._topple(game, fighter, target)
        elif in_hold and not any(module.on_shove_in_hold(game, fighter, target) for module in game.modules):
            end_hold_between(game, "B7", fighter, target)

    def _topple(self, game: Game, fighter: Fighter, target: Fighter) -> None:
        game.say("B7", target, " goes into the dangerous terrain.")
        if danger := game.ground.danger(game.table, fighter, target):
            place(game, [(target, danger.place)])
        game.then(SetHarm(target.id))


class SetPenalty(Choice, frozen=True, tag="shove-penalty"):
    roll: ShoveRoll

    rule = "B7"
    for_guide = True

    def involves(self) -> set[str]:
        return self.roll.involves()

    def lapsed(self, game: Game) -> str:
        return self.roll.lapsed(game)

    def prompt(self, game: Game) -> list[Said]:
        return [
            game[self.fighter],
            " Shoves ",
            game[self.roll.target],
            " towards danger. What is the penalty?",
        ]

    def form(self, game: Game) -> Form:
        danger = game.ground.danger(game.table, game[self.fighter], game[self.roll.target])
        shown = danger.penalty if danger else 0
        # What the map says comes first, so that confirming it is one tap.
        penalties = dict.fromkeys((shown, 0, *PENALTIES))
        options = [Option(f"penalty {n}", f"−{n}" if n else "No penalty", number=n) for n in penalties]
        options.append(Option(PASS, "No danger there"))
        return Form((Field("penalty", "Penalty", tuple(options), default=f"penalty {shown}"),))

    def chosen(self, game: Game, words: Words) -> None:
        if PASS in words:
            game.then(self.roll)
            return
        penalty = words.number("penalty")
        game.say(
            "B7", f"The Guide sets {f'a penalty of −{penalty}' if penalty else 'no penalty'}.", kind="ruling"
        )
        game.then(replace(self.roll, danger=penalty))


class SetHarm(Choice, frozen=True, tag="terrain-harm"):
    rule = "B7"
    for_guide = True

    def prompt(self, game: Game) -> list[Said]:
        return ["What harm does the terrain do to ", game[self.fighter], "?"]

    def form(self, game: Game) -> Form:
        left = game.combat.life(game[self.fighter])[0]
        options = [
            Option("harm 0", "None"),
            *(Option(f"harm {n}", str(n), number=n) for n in range(1, min(left, 11))),
        ]
        if left:
            options.append(Option(f"harm {left}", f"All {left}", number=left))
        return Form((Field("harm", "Harm", tuple(options)),))

    def chosen(self, game: Game, words: Words) -> None:
        if amount := words.number("harm"):
            game.say("T11", "The Guide deals harm to ", game[self.fighter], ".", kind="ruling")
            game.combat.harm(game, game[self.fighter], amount)


class Shove(Action):
    word, label, rule, group = "shove", "Shove", "B7", "hold"
    look = Look("Push a foe off balance, or out of a hold.", icon="arrow-big-right-dash")
    rolls = ("brace",)

    def bar(self, game: Game, fighter: Fighter) -> str:
        return bars_shove(fighter)

    def fields(self, game: Game, fighter: Fighter) -> list[Field]:
        reached = [game[other] for other in game.table.partners(fighter.id)]
        if game.forced or grants.CONTACT in fighter.passing.grants:
            reached = [other for other in game.others(fighter) if game.forced or game.close(fighter, other)]
        empty = "It needs contact: Take hold first, or be in a grapple."
        return [targets(reached, lambda _: "", empty), danger_field()]

    def perform(self, game: Game, fighter: Fighter, words: Words) -> None:
        target = words.target
        by_hold = target in game.table.partners(fighter.id)
        if not by_hold:
            use_grant(fighter, grants.CONTACT)
        begin_shove(game, ShoveRoll(fighter.id, target, forced=game.forced, by_hold=by_hold), words)
