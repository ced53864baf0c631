"""Sprint, Disengage and opportunity attacks (X13, X14)."""

from msgspec.structs import replace

from rules.core import custom, marks
from rules.core.actions import Action
from rules.core.attacks import armament_field, arms_of, attack_with, begin_attack
from rules.core.conditions import bars_reaction
from rules.core.events import Said, secret
from rules.core.fighter import Fighter
from rules.core.forms import Form, Need, Words, whether
from rules.core.game import Game
from rules.core.looks import Look
from rules.core.movement import bars_move, base_movement
from rules.core.orders import order_of
from rules.core.steps import Choice
from rules.exchanges.commit import Way, base_cost, commitments, committed_orders, with_usual_boost


class Sprint(Action):
    word, label, rule, group = "sprint", "Sprint", "X13", "move"
    look = Look("Add your Base Movement to this turn’s movement.", icon="chevrons-right", seldom=True)
    skill = "athletics"

    def bar(self, game: Game, fighter: Fighter) -> str:
        # Someone Prone can still stand and use the movement.
        return bars_move(game, replace(fighter, conditions=[]))

    def perform(self, game: Game, fighter: Fighter, words: Words) -> None:
        fighter.mark(marks.SPRINTED, base_movement(game, fighter))
        game.say(
            "X13", fighter, " Sprints", secret(fighter, f", for {base_movement(game, fighter):g} m more"), "."
        )


class Disengage(Action):
    word, label, rule, group = "disengage", "Disengage", "X13", "move"
    look = Look("Step away this turn without being attacked for it.", icon="undo-2", seldom=True)

    def perform(self, game: Game, fighter: Fighter, words: Words) -> None:
        fighter.mark(marks.DISENGAGED)
        game.say("X13", fighter, " Disengages, and provokes nothing this turn.")


class Opportunity(Choice, frozen=True, tag="opportunity"):
    target: str

    rule = "X14"

    def prompt(self, game: Game) -> list[Said]:
        return [game[self.target], " is stepping away from you. Make an opportunity attack?"]

    def form(self, game: Game) -> Form:
        fighter, mover = game[self.fighter], game[self.target]
        cost = base_cost(game, fighter)
        leaving = mover.id in game.table.engaged(fighter.id) and not bars_move(game, mover)
        if not leaving or bars_reaction(fighter) or fighter.ready < cost:
            return Form()
        attacking, arms = (
            (Need(("opportunity",), "That goes with the attack."),),
            arms_of(fighter, ranged=False),
        )
        armaments = armament_field(game, fighter, mover, arms, attacking)
        if not armaments.open:
            return Form()
        ways = [Way("attack", "opportunity", option.word, arms[option.value]) for option in armaments.open]
        fields = (
            whether("opportunity", f"Attack ({cost} AD)", "Let them go"),
            armaments,
            *commitments(game, fighter, ways, fighter.ready - cost),
            *custom.declarable(game, fighter, ("attack", "melee"), attacking, [custom.Outlay("ad", cost)]),
        )
        return Form(fields, budget=fighter.ready - cost)

    def standing(self, game: Game, form: Form) -> list[str] | None:
        fighter = game[self.fighter]
        order = order_of(fighter, "opportunity")
        if order != "always":
            return None if order == "ask" else []
        return custom.by_order(fighter, form, with_usual_boost(fighter, form, ["opportunity"]))

    def as_orders(self, game: Game, form: Form, words: Words) -> dict[str, str]:
        if "opportunity" not in words:
            return {"opportunity": "never"}
        return {"opportunity": "always", **committed_orders(form, words)}

    def chosen(self, game: Game, words: Words) -> None:
        if "opportunity" in words:
            fighter = game[self.fighter]
            fighter.lose("ad", base_cost(game, fighter))
            game.say("X14", fighter, " takes an opportunity attack.")
            custom.declare(game, fighter, words, self.target, ("attack", "melee"))
            begin_attack(game, attack_with(fighter, self.target, words), words)
