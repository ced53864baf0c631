"""Answers to the questions that standing orders leave open."""

from collections.abc import Callable
from typing import Any, Final

from rules.abilities.triggers import Trigger
from rules.autopilot import holds, routes
from rules.autopilot.abilities import worth_declaring, worth_using
from rules.autopilot.responses import best_response
from rules.autopilot.sense import (
    adding,
    best_arms,
    boosting,
    enemies_of,
    open_words,
    temperament_of,
)
from rules.braces.contact import Contact
from rules.control.impact import Spend
from rules.core.actions import actions_left
from rules.core.fighter import Fighter
from rules.core.forms import Form
from rules.core.game import Game
from rules.core.steps import Choice
from rules.exchanges.declaring import Respond
from rules.exchanges.wounds import Batch

# Where a question has no rule of thumb below, it gets the first of these that is on offer.
_GLADLY: Final = ("breach", "quickload", "reroll", "hold-on", "bolster", "resist", "shove", "break")


def answer(game: Game, step: Choice) -> list[str]:
    form, fighter = step.posed(game), game[step.fighter]
    if rule_of_thumb := _ANSWERS.get(str(step.__struct_config__.tag)):
        return rule_of_thumb(game, fighter, step, form)
    return _first(form, *_GLADLY) or adding(form, [], _declared(game, step, form))


def _declared(game: Game, step: Choice, form: Form) -> list[str]:
    """The abilities that are worth declaring against whomever the question is about."""
    if not open_words(form, "use"):
        return []
    other = next((game.table.fighters.get(key) for key in sorted(step.involves() - {step.fighter})), None)
    return worth_declaring(game, game[step.fighter], form, other)


def _first(form: Form, *wanted: str) -> list[str]:
    offered = {option.word for field in form.fields for option in field.options if not option.barred}
    for word in wanted:
        if word in offered and form.accepts([word]):
            return [word]
    return []


def _committed(game: Game, step: Choice, form: Form, words: list[str], dice: int) -> list[str]:
    words = boosting(form, words, min(dice, len(open_words(form, "boost"))) - 1)
    declared = _declared(game, step, form)
    return adding(form, words, [*open_words(form, "technique"), *declared])


def _respond(game: Game, fighter: Fighter, step: Respond, form: Form) -> list[str]:
    arms = best_arms(game, fighter, form, step.exchange.attack.armament.ranged)
    clash, dice = best_response(game, fighter, step.exchange, arms[0].value if arms else "")
    words = ["clash", arms[0].word] if clash else _first(form, "full-guard", "evade")
    return words and _committed(game, step, form, words, dice)


def _opportunity(game: Game, fighter: Fighter, step: Choice, form: Form) -> list[str]:
    words = ["opportunity", *(arm.word for arm in best_arms(game, fighter, form, ranged=False)[:1])]
    return _committed(game, step, form, words, fighter.ready) if form.accepts(words) else []


def _afterwards(game: Game, fighter: Fighter, step: Choice, form: Form) -> list[str]:
    """Footwork goes on to the next enemy, or out of harm's way after the last attack."""
    route = next((field for field in form.fields if field.kind == "route"), None)
    enemies = enemies_of(game, fighter) if route else []
    word = ""
    if route and enemies and routes.safe_to_leave(game, fighter):
        if not actions_left(game, fighter):
            near = game.close(fighter, enemies[0])
            word = routes.away(game, fighter, enemies, route.metres) if near else ""
        elif not game.close(fighter, enemies[0]):
            word = routes.toward(game, fighter, enemies, route.metres)[0]
    return ["footwork", word] if word else _first(form, "quickload")


def _wounds(game: Game, fighter: Fighter, step: Batch, form: Form) -> list[str]:
    """One Wound fewer is no help if the rest are enough."""
    return _first(form, "brace-reaction") if step.amount <= game.combat.life(fighter)[0] else []


def _contact(game: Game, fighter: Fighter, step: Contact, form: Form) -> list[str]:
    contact = holds.Contact(game, fighter, game[step.target])
    holding = contact.grapple(step.penalty) > contact.shove(step.penalty)
    return _first(form, "grapple", "shove") if holding else _first(form, "shove", "grapple")


def _trigger(game: Game, fighter: Fighter, step: Trigger, form: Form) -> list[str]:
    ability = step.ability(game)
    wise = ability and worth_using(game, fighter, ability, [game[key] for key in step.targets(game, ability)])
    return _first(form, step.word) if wise else []


def _impact(game: Game, fighter: Fighter, step: Spend, form: Form) -> list[str]:
    return adding(form, [], ("escalate", "deny attack", "hurt", "prone"))


def _shoved(game: Game, fighter: Fighter, step: Choice, form: Form) -> list[str]:
    keeping = _first(form, "keep-hold") if temperament_of(fighter) == "grappler" else []
    return adding(form, keeping, ["separate" if temperament_of(fighter) == "archer" else "prone"])


_ANSWERS: Final[dict[str, Callable[[Game, Fighter, Any, Form], list[str]]]] = {
    "respond": _respond,
    "opportunity": _opportunity,
    "after-exchange": _afterwards,
    "wounds": _wounds,
    "contact": _contact,
    "trigger": _trigger,
    "impact": _impact,
    "after-shove": _shoved,
    "shove-effect": _shoved,
}
