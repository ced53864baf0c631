"""One step of a case: its dice and words, handed to the engine as each is asked for."""

import re
from collections.abc import Callable, Iterable
from functools import partial
from typing import Final

from rules.commands.base import Command
from rules.commands.play import Answer
from rules.core.events import Event
from rules.core.forms import ROUTE_HEADS, Form
from rules.core.refusal import Refusal
from rules.core.table import Table
from rules.engine import apply, question
from rules.exchanges.techniques import TECHNIQUES
from rules.replay.schema import CaseStep, Failure

_PLAIN: Final = (
    *("full-guard", "clash", "evade", "reroll", "opportunity", *TECHNIQUES),
    *("grapple", "shove", "resist", "hold-on", "bolster"),
    *("escalate", "prone", "drag", "hurt", "break-hold", "keep-hold", "separate"),
)
_WORD: Final = re.compile(
    rf"{'|'.join(_PLAIN)}|(boost|recover|effort) \d+|(to -?|difficult )\d+(\.\d+)?"
    "|deny (attack|shove|technique)"
)


def head(word: str) -> str:
    return word.partition(" ")[0]


def declared_with(action: str, form: Form, word: str) -> bool:
    """Whether a word belongs to the action itself, legal or not, and not to a later question."""
    if word in TECHNIQUES:
        return TECHNIQUES[word].moment == "commit" and action in ("melee", "ranged", "take-hold")
    if head(word) == "use":
        return any(option.word == word for field in form.fields for option in field.options)
    return _knows(form, word)


def _knows(form: Form, word: str) -> bool:
    return any(
        head(word) in ROUTE_HEADS
        if field.kind == "route"
        else any(head(o.word) == head(word) for o in field.options)
        for field in form.fields
    )


class Script:
    def __init__(self, step: CaseStep, abilities: Iterable[str] = (), armaments: Iterable[str] = ()) -> None:
        self.dice: dict[str, list[int]] = {name: list(faces) for name, faces in step.dice.items()}
        self.words: dict[str, list[str]] = {name: list(words) for name, words in step.choose.items()}
        self.denied: dict[str, list[str]] = {name: list(words) for name, words in step.denied.items()}
        self.rolled = False
        self.events: list[Event] = []  # What has followed from the step's dice.
        self._objections: dict[tuple[str, str], str] = {}
        named = {*(f"use {slug}" for slug in abilities), *(f"block-with {slug}" for slug in armaments)}
        for words in (*self.words.values(), *self.denied.values()):
            for word in words:
                if not _WORD.fullmatch(word) and word not in named:
                    raise Failure(f"unknown word “{word}”")

    @property
    def unused(self) -> list[str]:
        dice = [f"{name}’s dice {faces}" for name, faces in self.dice.items() if faces]
        return dice + [
            f"{name}’s “{word}” ({self._objections.get((name, word), 'It was never offered.')})"
            for name, words in self.words.items()
            for word in words
        ]

    def say(self, table: Table, name: str, command: Callable[[tuple[str, ...]], Command]) -> Table:
        """Give the command with as many of the fighter's words as the engine takes."""

        def objection(words: list[str]) -> str:
            try:
                apply(table, command(tuple(words)), patient=True)
            except Refusal as refusal:
                return str(refusal)
            return ""

        mine = self.words.setdefault(name, [])
        said: list[str] = []
        # A word may need another that is listed after it, so go round until none is added.
        while more := next((w for w in mine if w not in said and not objection([*said, w])), None):
            said.append(more)
        for word in self.denied.get(name, []):
            if not objection([*(w for w in said if head(w) != head(word)), word]):
                raise Failure(f"expected “{word}” to be denied to {name}, but it was accepted")
        for word in said:
            mine.remove(word)
        reasons = {word: objection([*said, word]) for word in mine}
        reasons = {word: why for word, why in reasons.items() if why and f"“{word}”" not in why}
        self._objections |= {(name, word): why for word, why in reasons.items()}
        try:
            return apply(table, command(tuple(said)), patient=True)[0]
        except Refusal as refusal:
            # A move whose `to` was turned down has nowhere to go; the first reason is the useful one.
            raise Refusal(next(iter(reasons.values()), str(refusal))) from None

    def answer(self, table: Table) -> Table:
        """Answer questions until none is left."""
        while asked := question(table):
            name = asked.fighter
            if asked.form:
                table = self.say(table, name, partial(Answer, name))
                continue
            faces, needed = self.dice.setdefault(name, []), len(asked.dice)
            if len(faces) < needed:
                dice = ", ".join(f"d{sides}" for sides in asked.dice)
                raise Failure(f"expected {name} to roll {faces or 'no more'}, but {asked.rule} needs {dice}")
            self.rolled = True
            table, events = apply(table, Answer(name, faces=tuple(faces[:needed])), patient=True)
            self.events += events
            del faces[:needed]
        return table
