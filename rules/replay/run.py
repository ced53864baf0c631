"""Playing one case through the engine."""

from typing import Final

import msgspec

from rules.commands.base import Command
from rules.commands.checks import MakeCheck
from rules.commands.encounter import EndEncounter, Rest
from rules.commands.play import Act, EndTurn
from rules.commands.rulings import Grant, Harm, Modify
from rules.core.actions import find_action, offer
from rules.core.events import Outcome
from rules.core.fighter import ACTION_DICE
from rules.core.forms import Form
from rules.core.limits import SCORES
from rules.core.refusal import Refusal
from rules.core.table import Table
from rules.core.turns import stalled
from rules.engine import apply, game_of
from rules.exchanges.techniques import TECHNIQUES
from rules.packs.pack import Pack
from rules.replay.entries import Entries, entries_of
from rules.replay.expect import differences
from rules.replay.schema import NAMES, Case, CaseStep, Failure
from rules.replay.script import Script, declared_with
from rules.replay.start import start_table
from rules.replay.words import action_word, fixed_words
from rules.starter import BASICS

ACTIONS: Final = (
    *("melee", "ranged", "take-hold", "grapple", "shove", "release", "stand-fast", "forgo", "maneuver"),
    *("evade", "outflank", "bolster"),
    *("move", "sprint", "disengage", "stand", "pick-up", "load"),
    *("restrain", "maintain", "escalate", "reposition", "pressure", "break-free"),
    *("use", "use-item", "give", "check"),
    *(technique.action.word for technique in TECHNIQUES.values() if technique.action),
)
RULINGS: Final = ("harm", "end-encounter", "rest", "downtime")
_WITH: Final = {"use": "ability", "use-item": "item", "give": "item or armament", "check": "score"}


def run_case(data: object, pack: Pack = BASICS) -> list[str]:
    """What went wrong with a case; nothing if it passed."""
    where = "start"
    try:
        if pack is not BASICS and isinstance(data, dict):
            data = {"rules": pack.rules or "combined", "control": bool(pack.control)} | data
        case = msgspec.convert(data, Case)
        entries = entries_of(case, pack)
        table = start_table(case, entries)
        for number, step in enumerate(case.steps, 1):
            where = f"step {number}"
            table = _step(table, step, entries)
            if wrong := list(differences(table, step.expect, entries.items)):
                return [f"{where}: {difference}" for difference in wrong]
    except (Failure, Refusal, msgspec.ValidationError) as failure:
        return [f"{where}: {failure}"]
    return [f"after {where}: {difference}" for difference in differences(table, case.expect, entries.items)]


def _check(step: CaseStep, entries: Entries) -> None:
    """Fail a step that is not in the format. That is never the refusal that a step may expect."""
    if bool(step.turn) == bool(step.who) or bool(step.who) != bool(step.do):
        raise Failure("a step has either `who` and `do`, or `turn`")
    ruling = step.who == "guide"
    if step.who and step.do not in (RULINGS if ruling else ACTIONS):
        raise Failure(f"unknown action “{step.do}” for {step.who}")
    scores = (*SCORES, *ACTION_DICE, *(skill.slug for skill in entries.rules.skills))
    named = ("", "coin", *entries.pack.armaments, *TECHNIQUES, *entries.abilities, *entries.items, *scores)
    if step.armament not in named and not (step.refused and step.do in _WITH):
        raise Failure(f"unknown {_WITH.get(step.do, 'armament')} “{step.armament}”")
    if step.do in _WITH and not step.armament:
        raise Failure(f"{step.do} needs `with`")
    if step.against not in ("", *scores):
        raise Failure(f"unknown score “{step.against}”")
    if step.do != "check" and (step.against or step.difficulty or step.outcome):
        raise Failure("`against`, `difficulty` and `outcome` go with check")
    if step.targets is not None and (step.target or ruling or step.turn):
        raise Failure("`targets` goes with a fighter’s action, in place of `target`")
    if step.do == "harm" and not (step.target and step.amount):
        raise Failure("harm needs a `target` and an `amount`")
    if step.do != "harm" and ((step.amount is not None and step.do != "give") or step.domain != "physical"):
        raise Failure("`amount` and `domain` go with harm, and `amount` also with give")
    if (ruling or step.turn) and (step.armament or step.contact or step.penalty):
        raise Failure("`with`, `contact` and `penalty` go with a fighter’s action")


def _step(table: Table, step: CaseStep, entries: Entries) -> Table:
    _check(step, entries)
    script = Script(step, entries.abilities, entries.pack.armaments)
    if step.who in table.fighters and table.fighters[step.who].active:
        # The turn of a fighter who has fallen is left open, so that `turn` can name the one after it.
        for _ in NAMES:
            if _idle(table):
                table = _do(table, script, EndTurn())
    script.rolled = False
    try:
        after = _play(table, step, script)
    except Refusal as refusal:
        if step.refused and not script.rolled:
            return table
        wanted = "a refusal before any die" if step.refused else "it to go ahead"
        raise Failure(f"expected {wanted}, but it was refused: {refusal}") from None
    if step.refused:
        raise Failure("expected a refusal, but it went ahead")
    if script.unused:
        raise Failure(f"expected everything to be used, but left over: {', '.join(script.unused)}")
    return after


def _do(table: Table, script: Script, command: Command) -> Table:
    return script.answer(apply(table, command, patient=True)[0])


def _idle(table: Table) -> bool:
    """Whether the current turn is one that passes by itself (T1)."""
    return table.fighting and not table.fighters[table.turn].active and not stalled(game_of(table))


def _play(table: Table, step: CaseStep, script: Script) -> Table:
    if step.target and (step.turn or (step.who == "guide" and step.do != "harm")):
        raise Refusal("That takes no target.")
    if step.turn:
        table = _reach(table, script, step.turn)
    elif step.who == "guide":
        table = _rule(table, step, script)
    elif step.do == "check":
        table = _make_check(table, step, script)
    else:
        table = _act(table, step, script)
    # Dice that are still listed are for rolls owed on the turns that now pass by themselves.
    for _ in NAMES:
        if any(script.dice.values()) and _idle(table) and not step.refused:
            table = _do(table, script, EndTurn())
    return table


def _reach(table: Table, script: Script, name: str) -> Table:
    while True:
        if table.fighting and stalled(game_of(table)):
            raise Refusal("Nobody is active and no roll is owed, so turns have stopped.")
        table = _do(table, script, EndTurn())
        if table.turn == name:
            return table


def _rule(table: Table, step: CaseStep, script: Script) -> Table:
    if step.do == "harm":
        return _do(table, script, Harm((str(step.target),), step.amount or 0, step.domain == "mental"))
    if table.fighting or step.do == "end-encounter":
        table = _do(table, script, EndEncounter())
    if step.do == "end-encounter":
        return table
    return _do(table, script, Rest(NAMES, "rest" if step.do == "rest" else "downtime"))


def _make_check(table: Table, step: CaseStep, script: Script) -> Table:
    if step.targets is not None:
        raise Refusal("A check has one opponent at most.")
    if step.target and not step.against:
        raise Refusal("Say what the opponent rolls, with `against`.")
    check = MakeCheck(
        str(step.who),
        step.armament,
        step.target or "",
        step.against,
        difficulty=step.difficulty or "standard",
    )
    if step.refused:
        return apply(table, check, patient=True)[0]
    table = _do(table, script, check)
    parts = (part for event in script.events if event.rule in ("R1", "R2") for part in event.parts)
    got = next((part.tone for part in parts if isinstance(part, Outcome)), "none")
    if step.outcome not in (None, got):
        raise Failure(f"outcome: expected {step.outcome}, got {got}")
    return table


def _act(table: Table, step: CaseStep, script: Script) -> Table:
    who = str(step.who)
    if step.contact:
        table = _do(table, script, Grant(who, "contact"))
    # The Shove may be a defender's free one, so the penalty waits for whoever makes it.
    penalised = NAMES if step.penalty else ()
    for name in penalised:
        table = _do(table, script, Modify(name, -abs(step.penalty), roll="shove", label="terrain"))
    game, word_of_action = game_of(table), action_word(step)
    action = find_action(game, game[who], word_of_action)
    form = offer(game, game[who], action).form if action else Form()
    fixed = fixed_words(game[who], step, form)
    if step.refused:
        words = (word for word in script.words.get(who, []) if declared_with(step.do, form, word))
        return apply(table, Act(who, word_of_action, (*fixed, *words)), patient=True)[0]
    table = script.answer(script.say(table, who, lambda words: Act(who, word_of_action, fixed + words)))
    for name in penalised:
        table = _do(table, script, Modify(name))
    return _do(table, script, Grant(who, "contact", on=False)) if step.contact else table
