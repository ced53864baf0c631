"""A custom technique in T10's flat form, as the ability that behaves just as it does."""

from functools import lru_cache
from typing import Any

from rules.core.ability import Ability, Targets
from rules.core.catalog import Technique
from rules.core.conditions import condition_word
from rules.core.effects import AnyEffect, Drain, Next, PutOn, Restore, Sway, Tag
from rules.core.fighter import CONDITIONS


def ability_of(technique: Technique) -> Ability:
    return technique.ability or _converted(technique)


@lru_cache(maxsize=1024)
def _converted(old: Technique) -> Ability:
    effects: list[AnyEffect] = []
    if old.roll and (old.bonus or old.edge or old.advantage_die):
        die: Any = old.advantage_die
        effects.append(Next(next=Sway(bonus=old.bonus, edge=old.edge, die=die, roll=old.roll), on="self"))
    if old.pool and old.amount > 0:
        effects.append(Restore(restore=old.amount, pool=old.pool))
    elif old.pool and old.amount:
        effects.append(Drain(drain=-old.amount, pool=old.pool))
    if (word := condition_word(old.condition)) in CONDITIONS:
        effects.append(PutOn(condition=word, rounds=old.rounds))
    elif word:
        effects.append(Tag(tag=word, rounds=old.rounds))
    return Ability(
        cost=old.costs,
        uses="unlimited" if old.unlimited else "rest",
        when="roll" if old.roll else "use",
        roll=old.roll,
        targets=Targets(who="any", range="any") if old.on_target else Targets(),
        effects=tuple(effects),
    )
