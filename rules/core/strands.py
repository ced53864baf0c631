"""Which steps wait for which, so that several people can be asked at once.

A step's strand is a path. The main one is empty, `/7` branches from it, and `roll 7` stands aside from it.
A step waits for those above it in its own strand, in the strands that it branches from, and in its branches.
"""

from functools import lru_cache
from typing import Any

from rules.core.refusal import Refusal
from rules.core.steps import Choice, Roll, Step


def root(step: Step) -> str:
    """Empty, unless the step stands aside from the main strand."""
    return step.strand.partition("/")[0]


@lru_cache(maxsize=1024)
def _with_trunks(strand: str) -> frozenset[str]:
    parts = strand.split("/")
    return frozenset("/".join(parts[:end]) for end in range(1, len(parts) + 1))


def beneath(stack: list[Any]) -> list[int]:
    """Where the steps lie, below the top one, that wait for no other. The highest is first."""
    found, top = [], stack[-1].strand
    busy, branched = {top}, _with_trunks(top)
    for index in range(len(stack) - 2, -1, -1):
        strand = stack[index].strand
        if strand in busy:
            continue
        path = _with_trunks(strand)
        if strand not in branched and busy.isdisjoint(path):
            found.append(index)
        busy.add(strand)
        branched |= path
    return found


def ready(stack: list[Any]) -> list[int]:
    """Where the steps lie that wait for no other, from the top."""
    return [len(stack) - 1, *beneath(stack)] if stack else []


def open_steps(stack: list[Any]) -> list[Choice | Roll]:
    """The questions that can be answered now. The top of the stack is the first."""
    return [stack[index] for index in ready(stack) if isinstance(stack[index], (Choice, Roll))]


def answerer(step: Choice | Roll) -> str:
    """A question for the Guide is nobody's."""
    return "" if isinstance(step, Choice) and step.for_guide else step.fighter


def open_step(stack: list[Any], ticket: int | None, fighter: str | None = None) -> Choice | Roll:
    """The question with this ticket. Without one it is the fighter's first, or else anyone's."""
    top = stack[-1] if stack else None
    if isinstance(top, (Choice, Roll)) and ticket in (None, top.ticket) and answerer(top) == fighter:
        return top
    found = [step for step in open_steps(stack) if ticket in (None, step.ticket)]
    if not found:
        raise Refusal("That question is no longer open.")
    return next((step for step in found if answerer(step) == fighter), found[0])
