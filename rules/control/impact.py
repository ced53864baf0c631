"""Working a hold: the four grapple actions, and spending the Impact that they win (G4 to G7)."""

from typing import Final

from msgspec.structs import replace

from rules.control.contest import Contest, ContestAction
from rules.core import marks
from rules.core.actions import targets
from rules.core.conditions import afflict
from rules.core.events import Said, secret
from rules.core.fighter import Condition, Fighter
from rules.core.forms import Field, Form, Need, Option, Words
from rules.core.game import Game
from rules.core.holds import push
from rules.core.looks import EFFECT, Look, Style
from rules.core.steps import Choice

LEVELS: Final = ("Free", "Held", "Controlled", "Pinned")
FORBIDS: Final = (
    "",
    "No moving or disengaging.",
    "No moving, disengaging or standing up; −2 in contests.",
    "Can only Break free, at −2. Subdued if the turn ends so.",
)
_OWN_ACTION: Final = {
    "escalate": "escalate",
    "prone": "reposition",
    "drag": "reposition",
    "deny": "pressure",
    "hurt": "pressure",
}
_DENIED: Final = {"attack": "attacks", "shove": "Shoves", "technique": "techniques"}


def set_level(game: Game, held: Fighter, level: int, rule: str) -> None:
    held.passing.restrained = level
    game.say(rule, held, f" is {LEVELS[level]} (Restrained {level}).")


def direction_field(game: Game, *words: str) -> Field:
    needs = (Need(words, "A direction goes with moving them."),)
    return Field(
        "direction",
        "Direction",
        tuple(replace(o, needs=needs) for o in game.ground.directions),
        style=Style(minor=True),
    )


def drag(game: Game, cause: Fighter, other: Fighter, words: Words, rule: str) -> None:
    """Everyone linked to the two by holds moves as one."""
    group = [other.id]
    for member in group:
        group += [partner for partner in game.table.partners(member) if partner not in group]
    push(game, rule, cause, [game[member] for member in group], words.value("direction"))


def _bars_escalating(holder: Fighter, held: Fighter) -> str:
    if held.passing.restrained == 3:
        return "They are Pinned."
    return "It is once a turn." if holder.marked(marks.ESCALATED) else ""


class GrappleAction(ContestAction):
    rule = "G4"

    def concerns(self, game: Game, fighter: Fighter) -> bool:
        return bool(game.table.holding(fighter.id))

    def choices(self, game: Game, fighter: Fighter) -> list[Field]:
        began = {hold.held: hold.began for hold in game.table.holds if hold.holder == fighter.id}

        def bars(held: Fighter) -> str:
            return (
                "The hold began this turn." if began[held.id] == game.table.serial and not game.forced else ""
            )

        return [targets([game[held] for held in began], bars, "You hold nobody.")]

    def stands(self, game: Game, contest: Contest) -> bool:
        return contest.subject in game.table.holding(contest.actor)

    def won(self, game: Game, contest: Contest, margin: int) -> None:
        holder = game[contest.actor]
        impact = -(-margin // game.house.impact_divisor)
        holder.mark(marks.worked(contest.subject))
        game.say("G5", holder, " wins ", secret(holder, f"{impact} "), "Impact.")
        game.then(Spend(holder.id, contest.subject, self.word, impact))


class Maintain(GrappleAction):
    word, label, verb = "maintain", "Maintain", "Maintain the hold on"
    look = Look("Keep the hold from slipping, at +2, and win Impact.", icon="link")


class Escalate(GrappleAction):
    word, label, verb = "escalate", "Escalate", "Escalate the hold on"
    look = Look("Win Impact, to tighten the hold: Held, Controlled, then Pinned.", icon="lock", urgency=60)

    def look_now(self, game: Game, fighter: Fighter, form: Form) -> Look:
        held = (game[option.fighter] for field in form.fields for option in field.open if option.fighter)
        stuck = all(_bars_escalating(fighter, one) for one in held)
        return replace(self.look, urgency=0) if stuck else self.look


class Reposition(GrappleAction):
    word, label, verb = "reposition", "Reposition", "Reposition"
    look = Look("Win Impact, to drag the held or force them Prone.", icon="move")


class Pressure(GrappleAction):
    word, label, verb = "pressure", "Apply pressure", "Apply pressure to"
    look = Look("Win Impact, to hurt the held or deny them an action.", icon="weight")


class Spend(Choice, frozen=True, tag="impact"):
    target: str
    action: str
    impact: int

    rule = "G6"

    def lapsed(self, game: Game) -> str:
        return "" if self.target in game.table.holding(self.fighter) else "The Impact is lost with the hold."

    def prompt(self, game: Game) -> list[Said]:
        limit = "" if len(game.table.holders(self.target)) > 1 else " Alone, you buy one effect."
        return [f"Spend {self.impact} Impact on ", game[self.target], f", or lose it.{limit}"]

    def _option(self, effect: str, label: str, barred: str = "", value: str = "") -> Option:
        cost = 1 if _OWN_ACTION[effect] == self.action else 2
        barred = barred or (f"It costs {cost} Impact." if cost > self.impact else "")
        return Option(f"{effect} {value}" if value else effect, label, barred, cost=cost, value=value)

    def form(self, game: Game) -> Form:
        holder, held = game[self.fighter], game[self.target]
        level = held.passing.restrained
        no_escalate = _bars_escalating(holder, held)
        effects = (
            self._option("escalate", f"Escalate to {LEVELS[min(3, level + 1)]}", no_escalate),
            self._option("prone", "Force Prone", "They are Prone." if held.has("prone") else ""),
            dragging := self._option("drag", f"Drag {game.house.band} m"),
            self._option("hurt", "Hurt for 1", "It is once a turn." if holder.marked(marks.HURT) else ""),
        )
        denials = tuple(self._option("deny", f"Deny {name}", value=kind) for kind, name in _DENIED.items())
        fields = [
            Field("effect", "Effects", effects, "any", style=EFFECT),
            Field("deny", "On their next turn", denials, "maybe"),
        ]
        if not dragging.barred:
            fields.append(direction_field(game, "drag"))
        limit = None if len(game.table.holders(held.id)) > 1 else 1
        return Form(tuple(fields), budget=self.impact, unit="Impact", limit=limit)

    def chosen(self, game: Game, words: Words) -> None:
        holder, held = game[self.fighter], game[self.target]
        if "escalate" in words:
            holder.mark(marks.ESCALATED)
            set_level(game, held, held.passing.restrained + 1, "G6")
        if "prone" in words:
            afflict(game, held, Condition("prone"), "G6")
        if "drag" in words:
            drag(game, holder, held, words, "G6")
        if kind := words.value("deny"):
            held.passing.next_turn[marks.DENIED[kind]] = 1
            game.say("G6", held, f" is denied {_DENIED[kind]} on their next turn.")
        if "hurt" in words:
            holder.mark(marks.HURT)
            game.say("G6", holder, " hurts ", held, ".")
            game.combat.harm(game, held, 1)
