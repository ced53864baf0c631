"""A catalog entry read out in English."""

from collections.abc import Iterator, Sequence
from typing import Final

from rules.abilities.stored import ability_of
from rules.core.ability import ANSWERS_ATTACK, Ability, ConditionEntry, Item, Passive, Targets
from rules.core.catalog import Technique
from rules.core.effects import Effect, Namer, Sway
from rules.core.events import signed
from rules.core.house import Rules
from rules.core.scene import CLOSE

_ACTIONS: Final = {"free": "For free", "small": "As a small action", "action": "As an action"}
_USES: Final = {"rest": "Rest", "encounter": "encounter"}
_HALVED: Final = {"harm": "harm", "heal": "healing", "restore": "gain", "drain": "loss"}
_MOMENTS: Final = {
    "turn-start": "When its owner’s turn starts",
    "turn-end": "When its owner’s turn ends",
    "hit": "When its owner’s attack wounds",
    "hurt": "When an attack wounds its owner",
    "block": "When its owner blocks a melee attack",
    "fall": "When its owner falls",
}
_NOUNS: Final = {"ally": ("ally", "allies"), "enemy": ("enemy", "enemies"), "any": ("fighter", "fighters")}


def sentence(entry: Technique | ConditionEntry | Item, rules: Rules | None = None) -> str:
    """What an entry does, in a sentence or a few. `rules` names the campaign's conditions and counters."""
    name = (rules or Rules()).name_of
    if isinstance(entry, Technique):
        return " ".join(_of_technique(ability_of(entry), name))
    ability = entry.ability
    said: list[str] = []
    if isinstance(entry, ConditionEntry):
        if ability.effects:
            said += _of_use(_MOMENTS[ability.when].replace("owner", "bearer"), ability, "the bearer", name)
        said += _of_passive("While it lasts", ability.passive, name)
        return " ".join([*said, "A Rest does not end it." if entry.lasting else "A Rest ends it."])
    if entry.usable:
        said += _of_use(_ACTIONS[ability.action], ability, "the user", name)
        said.append("It is not used up." if entry.kept else "Using it spends one.")
    return " ".join([*said, *_of_passive("While it is worn", ability.passive, name)])


def _listed(parts: Sequence[str]) -> str:
    return " and ".join(filter(None, (", ".join(parts[:-1]), *parts[-1:])))


def _of_technique(ability: Ability, name: Namer) -> Iterator[str]:
    if ability.effects or not ability.passive:
        lead = _MOMENTS.get(ability.when) or _ACTIONS[ability.action]
        if ability.when == "roll":
            lead = f"With {'an' if ability.roll[0] in 'aeiou' else 'a'} {name(ability.roll)} roll"
        if ability.cost:
            lead += f", at a cost of {_listed([f'{amount} {name(pool)}' for pool, amount in ability.cost])}"
        yield from _of_use(lead, ability, "its owner" if ability.when in _MOMENTS else "the user", name)
        if ability.when in _MOMENTS:
            yield "It happens by itself." if ability.automatic else "It is offered each time."
        if ability.uses in _USES:
            yield f"Each Rank gives one Use per {_USES[ability.uses]}."
    yield from _of_passive("Always", ability.passive, name)


def _of_use(lead: str, ability: Ability, user: str, name: Namer) -> Iterator[str]:
    theirs = [effect.phrase(name) for effect in ability.effects if effect.on == "target"]
    own = [effect.phrase(name) for effect in ability.effects if effect.on == "self"]
    if not theirs:
        yield f"{lead}, {user} {_listed(own)}." if own else f"{lead}, its text goes in the log."
        return
    yield f"{lead}, {_whom(ability, user)} {_listed(theirs)}."
    if resist := ability.resist:
        check = (
            f"{'an' if resist.difficulty == 'easy' else 'a'} {resist.difficulty} {name(resist.check)} check"
        )
        yield _resisted(check, [effect for effect in ability.effects if effect.on == "target"])
    if own:
        yield f"Then {user} {_listed(own)}."


def _resisted(check: str, effects: Sequence[Effect]) -> str:
    """A3: a Struggle takes half of what can be halved, and escapes the rest."""
    halved = list(dict.fromkeys(_HALVED.get(effect.key, "amount") for effect in effects if effect.halves))
    if not halved:
        return f"A Success or a Struggle on {check} escapes it."
    rest = "" if all(effect.halves for effect in effects) else " and nothing else"
    return f"A Success on {check} escapes it, and a Struggle takes half the {_listed(halved)}{rest}."


def _within(targets: Targets) -> str:
    if targets.range == "any":
        return "at any distance"
    return f"within {CLOSE if targets.range is None else targets.range} m"


def _whom(ability: Ability, user: str) -> str:
    targets = ability.targets
    if ability.when in ANSWERS_ATTACK or (ability.when == "roll" and targets.who != "self"):
        return "the other fighter" + (f", if {_within(targets)}," if isinstance(targets.range, int) else "")
    if targets.who == "self" or (ability.when != "use" and not targets.burst):
        return user
    one, many = _NOUNS[targets.who]
    if targets.cone:
        return f"each {one} in a cone of {targets.cone} m"
    if targets.burst:
        around = user if targets.range == 0 or ability.when != "use" else f"a point {_within(targets)}"
        return f"each {one} up to {targets.burst} m from {around}"
    picked = f"each of up to {targets.count} {many}" if targets.count > 1 else f"one {one}"
    return f"{picked} {_within(targets)}"


def _of_passive(lead: str, passive: Passive | None, name: Namer) -> Iterator[str]:
    if passive is None:
        return
    numbers = (
        ("Armor", passive.armor),
        ("Protection", passive.protection),
        ("m of movement", passive.movement),
    )
    parts = [f"{signed(number).replace(' ', '')} {label}" for label, number in numbers if number]
    if sway := Sway(bonus=passive.bonus, edge=passive.edge).told:
        parts.append(f"{sway} on every {name(passive.roll)} roll")
    if passive.immune:
        parts.append(f"immunity to being {' or '.join(map(name, passive.immune))}")
    if parts:
        yield f"{lead}: {_listed(parts)}."
