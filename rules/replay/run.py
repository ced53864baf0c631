"""Playing one case through the engine."""

from typing import Final

import msgspec

from rules.commands.base import Command
from rules.commands.encounter import EndEncounter, Rest
from rules.commands.play import Act, EndTurn
from rules.commands.rulings import Grant, Harm, Modify
from rules.core.attacks import arms_of
from rules.core.refusal import Refusal
from rules.core.table import Table
from rules.engine import apply, offers
from rules.replay.expect import differences
from rules.replay.schema import NAMES, Case, CaseStep, Failure
from rules.replay.script import Script, knows
from rules.replay.start import start_table
from rules.rule_sets import rule_set
from rules.starter import ARMAMENTS

ACTIONS: Final = frozenset(rule_set("combined", True).actions)


def run_case(data: object) -> list[str]:
    """What went wrong with a case; nothing if it passed."""
    where = "start"
    try:
        case = msgspec.convert(data, Case)
        table = start_table(case)
        for number, step in enumerate(case.steps, 1):
            where = f"step {number}"
            table = _step(table, step)
            if wrong := list(differences(table, step.expect)):
                return [f"{where}: {difference}" for difference in wrong]
    except (Failure, msgspec.ValidationError) as failure:
        return [f"{where}: {failure}"]
    return [f"after {where}: {difference}" for difference in differences(table, case.expect)]


def _step(table: Table, step: CaseStep) -> Table:
    script = Script(step)
    try:
        after = _play(table, step, script)
    except Refusal as refusal:
        if step.refused and not script.rolled:
            return table
        raise Failure(f"expected it to go ahead, but it was refused: {refusal}") from None
    if step.refused:
        raise Failure("expected a refusal, but it went ahead")
    if script.unused:
        raise Failure(f"expected everything to be used, but left over: {', '.join(script.unused)}")
    return after


def _do(table: Table, script: Script, command: Command) -> Table:
    return script.answer(apply(table, command, patient=True)[0])


def _play(table: Table, step: CaseStep, script: Script) -> Table:
    if bool(step.turn) == bool(step.who) or bool(step.who) != bool(step.do):
        raise Failure("a step has either `who` and `do`, or `turn`")
    if step.turn:
        table = _do(table, script, EndTurn())
        while table.turn != step.turn:
            table = _do(table, script, EndTurn())
        return table
    if step.who == "guide":
        table = _rule(table, step, script)
    else:
        table = _act(_pass_turns(table, script, str(step.who)), step, script)
    # The turn of a fighter who fell on it passes by itself. That shows only if the next turn owes a roll.
    return _pass_turns(table, script) if script.unused and not step.refused else table


def _pass_turns(table: Table, script: Script, actor: str = "") -> Table:
    for _ in NAMES:
        if not table.fighting or table.turn == actor or table.fighters[table.turn].active:
            break
        if not actor and not script.unused:
            break
        table = _do(table, script, EndTurn())
    return table


def _rule(table: Table, step: CaseStep, script: Script) -> Table:
    if step.do == "harm":
        if not step.target:
            raise Failure("harm needs a `target`")
        return _do(table, script, Harm((step.target,), step.amount, step.domain == "mental"))
    if step.do not in ("end-encounter", "rest", "downtime"):
        raise Failure(f"unknown action “{step.do}” for the Guide")
    if table.fighting or step.do == "end-encounter":
        table = _do(table, script, EndEncounter())
    if step.do == "end-encounter":
        return table
    return _do(table, script, Rest(NAMES, "rest" if step.do == "rest" else "downtime"))


def _act(table: Table, step: CaseStep, script: Script) -> Table:
    who = str(step.who)
    if step.do not in ACTIONS:
        raise Failure(f"unknown action “{step.do}”")
    if step.armament and step.armament not in ARMAMENTS:
        raise Failure(f"unknown armament “{step.armament}”")
    if step.contact:
        table = _do(table, script, Grant(who, "contact"))
    if step.penalty:
        table = _do(table, script, Modify(who, -abs(step.penalty), roll="shove", label="terrain"))
    fixed = _fixed_words(table, step)
    if step.refused:
        # Words that the action would only leave for later must be what gets it refused.
        form = next((offer.form for offer in offers(table, who) if offer.word == step.do), None)
        words = tuple(word for word in step.choose.get(step.who, []) if form and knows(form, word))  # type: ignore[arg-type]
        return apply(table, Act(who, step.do, fixed + words), patient=True)[0]
    table = script.answer(script.say(table, who, lambda words: Act(who, step.do, fixed + words)))
    for command in (Grant(who, "contact", on=False), Modify(who)) if step.contact or step.penalty else ():
        table = _do(table, script, command)
    return table


def _fixed_words(table: Table, step: CaseStep) -> tuple[str, ...]:
    who = str(step.who)
    target = (f"target {step.target}",) if step.target else ()
    if step.do == "break-free":
        return target or (f"target {who}",)
    if step.armament:
        form = next((offer.form for offer in offers(table, who) if offer.word == step.do), None)
        if step.do == "restrain" and step.armament in table.fighters[who].armaments:
            return target
        options = [option.word for field in form.fields for option in field.open] if form else []
        same = [
            word for word in options if word.split(" of ")[0].rstrip("-23456789") == f"with {step.armament}"
        ]
        return (*target, same[0] if same else f"with {step.armament}")
    if step.do not in ("melee", "ranged"):
        return target
    # Bare hands are the default only for someone who wields nothing of the kind.
    arms = list(arms_of(table.fighters[who], step.do == "ranged"))
    wielded = [word for word in arms if word[5:] in table.fighters[who].armaments] or arms
    form = next((offer.form for offer in offers(table, who) if offer.word == step.do), None)
    suited = [word for word in wielded if form and form.accepts([*target, word])]
    return (*target, *(suited or wielded)[:1])
