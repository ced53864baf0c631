"""A step's keys, as the engine's action and words. What it cannot take is passed on, to be refused."""

import re

from rules.abilities.actions import ability_word
from rules.core.fighter import Fighter
from rules.core.forms import Form
from rules.core.refusal import Refusal
from rules.items.goods import COIN, item_word
from rules.replay.schema import CaseStep


def action_word(step: CaseStep) -> str:
    return {"use": ability_word(step.armament), "use-item": f"item-{step.armament}"}.get(step.do, step.do)


def fixed_words(fighter: Fighter, step: CaseStep, form: Form) -> tuple[str, ...]:
    aims: list[str] = list(step.targets or filter(None, [step.target]))
    if len(set(aims)) < len(aims) or step.targets == []:
        raise Refusal("Targets are one or more different fighters.")
    if step.do in ("break-free", "use", "use-item", "give"):
        aims = aims or [fighter.id]
    amount = [] if step.amount is None else [f"amount {step.amount}"]
    return (*(f"target {aim}" for aim in aims), *_with(fighter, step, form), *amount)


def _with(fighter: Fighter, step: CaseStep, form: Form) -> list[str]:
    slug = step.armament
    if not slug or step.do in ("use", "use-item"):
        return []
    if step.do == "give" and (slug == COIN or slug in fighter.items):
        return [COIN if slug == COIN else item_word(slug)]
    if step.do == "restrain" and any(
        c.armament.slug == slug and "snare" in c.armament.traits for c in fighter.wielded
    ):
        return []  # A wielded snare counts without being named (G2).
    # A second of a kind has the key "club-2", and another's is "club of bo".
    named = re.compile(rf"with {re.escape(slug)}(-\d+)?( of \w+)?")
    same = (option.word for field in form.fields for option in field.open if named.fullmatch(option.word))
    return [next(same, f"with {slug}")]
