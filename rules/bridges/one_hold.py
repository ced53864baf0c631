"""One hold for Braces and Control (C6), and what a brace Shove can do inside it (G11)."""

from rules.braces.grapple import bars_contact, hampered
from rules.control.impact import direction_field
from rules.control.shove import EFFECTS, follow_through
from rules.core.events import Said
from rules.core.fighter import Fighter
from rules.core.forms import PASS, Field, Form, Need, Option, Words
from rules.core.game import Game
from rules.core.holds import end_hold_between
from rules.core.looks import EFFECT
from rules.core.module import Module
from rules.core.steps import Choice


class OneHold(Module):
    name = "one-hold"

    def unhindered(self, game: Game, holder: Fighter) -> bool:
        table = game.table
        return bool(table.holding(holder.id)) and not table.holders(holder.id) and not hampered(game, holder)

    def on_shove_in_hold(self, game: Game, shover: Fighter, target: Fighter) -> bool:
        game.then(AfterShove(shover.id, target.id))
        return True


class AfterShove(Choice, frozen=True, tag="after-shove"):
    target: str

    rule = "G11"

    def lapsed(self, game: Game) -> str:
        return bars_contact(game, self.fighter, self.target)

    def prompt(self, game: Game) -> list[Said]:
        return ["Your Shove on ", game[self.target], " succeeds. What else does it do?"]

    def form(self, game: Game) -> Form:
        fields = []
        effects = [Option("prone", EFFECTS["prone"]), Option("separate", EFFECTS["separate"])]
        if self.target in game.table.holding(self.fighter):
            fields = [
                Field("hold", "Your hold", (Option("let-go", "Let go"), Option("keep-hold", "Keep hold")))
            ]
            effects[1:] = [
                Option(
                    "separate",
                    EFFECTS["separate"],
                    needs=(Need(("let-go",), "Pushing them away ends the hold."),),
                ),
                Option("drag", EFFECTS["drag"], needs=(Need(("keep-hold",), "Keep hold to drag them."),)),
            ]
        effect = Field(
            "effect", "Effect", (*effects, Option(PASS, EFFECTS[PASS])), default=PASS, style=EFFECT
        )
        return Form((*fields, effect, direction_field(game, "drag", "separate")))

    def chosen(self, game: Game, words: Words) -> None:
        shover, target = game[self.fighter], game[self.target]
        if "keep-hold" not in words:
            end_hold_between(game, "B7", shover, target)
        follow_through(game, shover, target, words)
