"""Keys that make no sense together, and names that a campaign lacks. Each fault is under its key's path."""

from collections.abc import Iterator

from rules.core.ability import ANSWERS_ATTACK, Ability
from rules.core.catalog import POOLS, ROLLS
from rules.core.effects import Attack, Next
from rules.core.fighter import ACTION_DICE, CONDITIONS
from rules.core.house import Rules
from rules.core.limits import SCORES
from rules.core.notation import MAX_DICE, dice_in
from rules.core.refusal import Refusal

Found = Iterator[tuple[str, str]]


def roll_kinds(rules: Rules) -> tuple[str, ...]:
    """What a passive or `next` can apply to. A score stands for its checks; Melee and Ranged, for attacks."""
    return tuple(dict.fromkeys((*ROLLS, "shove", "check", *SCORES, *(skill.slug for skill in rules.skills))))


def names(rules: Rules) -> dict[str, tuple[str, ...]]:
    """The slugs that an entry may use in a campaign, by the kind of thing."""
    return {
        "pool": (*POOLS, *(counter.slug for counter in rules.counters)),
        "condition": (*CONDITIONS, *(entry.slug for entry in rules.conditions)),
        "check": (*SCORES, *(skill.slug for skill in rules.skills), *ACTION_DICE),
        "roll": roll_kinds(rules),
    }


def references(ability: Ability) -> Iterator[tuple[str, str, str]]:
    """Each slug in an ability: the path of its key, the kind of thing that it names, and the slug."""
    for pool, _ in ability.cost:
        yield f"cost.{pool}", "pool", pool
    if ability.resist:
        yield "resist.check", "check", ability.resist.check
    for index, effect in enumerate(ability.effects):
        for key, kind, slug in effect.refers_to():
            yield f"effects.{index}.{key}", kind, slug
    if passive := ability.passive:
        if passive.roll:
            yield "passive.roll", "roll", passive.roll
        for slug in passive.immune:
            yield "passive.immune", "condition", slug


def unknown_names(ability: Ability, rules: Rules) -> dict[str, str]:
    known = names(rules)
    nouns = {"pool": "pool or counter", "condition": "condition", "check": "score", "roll": "kind of roll"}
    return {
        path: f"There is no {nouns[kind]} “{slug[:40]}”."
        for path, kind, slug in references(ability)
        if slug not in known[kind]
    }


def technique_faults(ability: Ability) -> dict[str, str]:
    return dict([*_of_timing(ability), *_of_workings(ability)])


def condition_faults(slug: str, ability: Ability) -> dict[str, str]:
    faults = dict(_of_workings(ability))
    if slug in CONDITIONS:
        faults["name"] = "The rules already have a condition of that name."
    if ability.when not in ("turn-start", "turn-end") and (ability.effects or ability.when != "use"):
        faults["when"] = "A condition acts at turn-start or turn-end."
    return faults


def item_faults(slug: str, ability: Ability) -> dict[str, str]:
    return dict(_of_workings(ability)) | (
        {"name": "Coin is a number on each sheet."} if slug == "coin" else {}
    )


def _of_timing(ability: Ability) -> Found:
    when, targets = ability.when, ability.targets
    if when == "roll" and ability.roll not in ROLLS:
        yield "roll", f"Give the kind of roll that it is declared with: one of {', '.join(ROLLS)}."
    if when != "roll" and ability.roll:
        yield "roll", "Only an ability that is declared with a roll has a kind of roll."
    if when == "use":
        return
    if ability.action != "free":
        yield "action", "Only an ability that is used by itself takes an action."
    if when == "roll" or when in ANSWERS_ATTACK:
        if targets.area:
            yield f"targets.{'burst' if targets.burst else 'cone'}", "Its target is the other fighter."
    elif targets.cone or (targets.who in ("enemy", "any") and not targets.burst):
        yield "targets.burst", "This trigger takes yourself, or a burst around you."


def _of_workings(ability: Ability) -> Found:
    targets = ability.targets
    if targets.burst and targets.cone:
        yield "targets.cone", "Give a burst or a cone, not both."
    if targets.area and targets.who == "self":
        yield "targets.who", "Say whom the area takes: ally, enemy or any."
    if targets.count > 1 and (targets.area or targets.who == "self"):
        yield "targets.count", "A count goes with targets that are picked."
    if (passive := ability.passive) and (passive.bonus or passive.edge) and not passive.roll:
        yield "passive.roll", "Give the kind of roll that it changes."
    alone, dice = targets.who == "self" and ability.when not in ANSWERS_ATTACK, 0
    for index, effect in enumerate(ability.effects):
        path = f"effects.{index}.{effect.key}"
        try:
            dice += len(dice_in(effect.amount)[0])
        except Refusal as refusal:
            yield path, str(refusal)
        if effect.needs_other and (alone or effect.on == "self"):
            yield path, "This needs a target other than its user."
        if isinstance(effect, Next) and not effect.next.told:
            yield path, "Give a bonus, Edge or a die."
        if isinstance(effect, Attack) and not effect.attack:
            yield path, "Give true, or leave the effect out."
    if dice > MAX_DICE:
        yield "effects", f"They roll {dice} dice, and the limit is {MAX_DICE}."
