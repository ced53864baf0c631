"""One step of a case: its dice and words, handed to the engine as each is asked for."""

import re
from collections.abc import Callable
from typing import Final

from rules.commands.base import Command
from rules.commands.play import Answer
from rules.core.forms import ROUTE_HEADS, Form
from rules.core.refusal import Refusal
from rules.core.table import Table
from rules.engine import apply, question
from rules.exchanges.techniques import TECHNIQUES
from rules.replay.schema import CaseStep, Failure
from rules.starter import ARMAMENTS

_PLAIN: Final = (
    *(
        "full-guard",
        "clash",
        "evade",
        "reroll",
        "opportunity",
        "grapple",
        "shove",
        "resist",
        "hold-on",
        "bolster",
    ),
    *("escalate", "prone", "drag", "hurt", "break-hold", "keep-hold", "separate", *TECHNIQUES),
)
_WORD: Final = re.compile(
    rf"{'|'.join(_PLAIN)}|(boost|recover|effort) \d+|(to -?|difficult )\d+(\.\d+)?"
    rf"|deny (attack|shove|technique)|block-with ({'|'.join(ARMAMENTS)})"
)


def head(word: str) -> str:
    return word.partition(" ")[0]


def knows(form: Form, word: str) -> bool:
    """Whether a word is of a kind that this form deals in, legal or not."""
    return any(
        head(word) in ROUTE_HEADS
        if field.kind == "route"
        else any(head(o.word) == head(word) for o in field.options)
        for field in form.fields
    )


class Script:
    def __init__(self, step: CaseStep) -> None:
        self.dice: dict[str, list[int]] = {name: list(faces) for name, faces in step.dice.items()}
        self.words: dict[str, list[str]] = {name: list(words) for name, words in step.choose.items()}
        self.denied: dict[str, list[str]] = {name: list(words) for name, words in step.denied.items()}
        self.rolled = False
        for words in (*self.words.values(), *self.denied.values()):
            for word in words:
                if not _WORD.fullmatch(word):
                    raise Failure(f"unknown word “{word}”")

    @property
    def unused(self) -> list[str]:
        dice = [f"{name}’s dice {faces}" for name, faces in self.dice.items() if faces]
        return dice + [f"{name}’s words {words}" for name, words in self.words.items() if words]

    def say(self, table: Table, name: str, command: Callable[[tuple[str, ...]], Command]) -> Table:
        """Give the command with as many of the fighter's words as the engine takes."""

        def accepted(words: list[str]) -> bool:
            try:
                apply(table, command(tuple(words)), patient=True)
            except Refusal:
                return False
            return True

        mine = self.words.setdefault(name, [])
        said: list[str] = []
        # A word may need another that is listed after it, so go round until none is added.
        while more := next((w for w in mine if w not in said and accepted([*said, w])), None):
            said.append(more)
        for word in self.denied.get(name, []):
            if accepted([*(w for w in said if head(w) != head(word)), word]):
                raise Failure(f"expected “{word}” to be denied to {name}, but it was accepted")
        table = apply(table, command(tuple(said)), patient=True)[0]
        for word in said:
            mine.remove(word)
        return table

    def answer(self, table: Table) -> Table:
        """Answer questions until none is left."""
        while asked := question(table):
            name = asked.fighter
            if asked.form:
                table = self.say(table, name, lambda words, name=name: Answer(name, words))  # type: ignore[misc]
                continue
            faces, needed = self.dice.setdefault(name, []), len(asked.dice)
            if len(faces) < needed:
                raise Failure(
                    f"expected no more dice, but {name} must roll {needed} for “{asked.kind}” and has {faces}"
                )
            self.rolled = True
            table = apply(table, Answer(name, faces=tuple(faces[:needed])), patient=True)[0]
            del faces[:needed]
        return table
