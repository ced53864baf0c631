"""The part of a sheet that seldom changes: armaments, techniques and the numbers behind them."""

from collections.abc import Iterator

from msgspec import Struct

from rules.abilities.icons import ability_icon, armament_icon
from rules.abilities.stored import ability_of
from rules.abilities.telling import sentence
from rules.core.catalog import Technique
from rules.core.events import count
from rules.core.fighter import ACTION_DICE, Carried, Fighter, Known
from rules.core.game import Game
from rules.core.house import Rules
from rules.exchanges.techniques import TECHNIQUES
from rules.reference.links import TRAIT_RULES
from rules.sheet import works
from sheets.catalog.describe import technique_facts


class ArmamentCard(Struct, frozen=True):
    key: str
    icon: str
    name: str
    carry: str
    facts: tuple[str, ...]
    traits: tuple[tuple[str, str], ...]
    load: str


class TechniqueCard(Struct, frozen=True):
    slug: str
    icon: str
    name: str
    rule: str
    rank: int
    uses: int | None
    pips: tuple[str, ...]
    text: str


class SeenKit(Struct, frozen=True):
    """It is empty for a fighter whose numbers are secret."""

    arms: tuple[ArmamentCard, ...] = ()
    techniques: tuple[TechniqueCard, ...] = ()
    numbers: tuple[tuple[str, str], ...] = ()
    dice: tuple[tuple[str, int], ...] = ()  # The action dice that the rule set uses, with their sides.


def _arm(game: Game, fighter: Fighter, carried: Carried) -> ArmamentCard:
    armament = carried.armament
    facts = (
        f"Range {armament.range} m" if armament.ranged else armament.length.title(),
        *(fact for module in game.modules for fact in module.facts(fighter, armament)),
        f"DR {armament.durability}" if armament.durability is not None else "",
    )
    load = count(carried.ammo, "shot") if armament.ranged else ""
    if state := game.combat.load_state(carried):
        load = f"{state} · {load}"
    traits = tuple((trait.title(), TRAIT_RULES.get(trait, "T7")) for trait in armament.traits)
    return ArmamentCard(
        carried.key,
        armament_icon(armament),
        armament.name,
        carried.carry,
        tuple(filter(None, facts)),
        traits,
        load,
    )


def technique_text(rules: Rules, technique: Technique, *, guide: bool) -> str:
    """What it does, unless that is for the Guide alone (A8)."""
    if technique.guide_only and not guide:
        return ""
    if technique.ability:
        return f"{technique.text} {sentence(technique, rules)}".strip()
    if shipped := TECHNIQUES.get(technique.slug):
        return f"{shipped.trigger} {shipped.effect}"
    return " ".join([technique.text, *(f"{fact}." for fact in technique_facts(technique)[1:])])


def _technique(game: Game, known: Known, guide: bool) -> TechniqueCard:
    technique, shipped = known.technique, TECHNIQUES.get(known.technique.slug)
    text = technique_text(game.table.rules, technique, guide=guide)
    uses = None if technique.unlimited else known.uses
    pips = ("",) * known.uses + ("used",) * (known.rank - known.uses)
    icon, rule = ("zap", shipped.rule) if shipped else (ability_icon(ability_of(technique)), "T10")
    rule = "A1" if technique.ability else rule
    return TechniqueCard(technique.slug, icon, technique.name, rule, known.rank, uses, pips, text)


def _numbers(game: Game, fighter: Fighter) -> Iterator[tuple[str, str]]:
    build = fighter.build
    for module in game.modules:
        yield from ((label, str(number)) for label, number in module.numbers(game, fighter))
    yield "Movement", f"{build.base_movement} m"
    yield "Size", build.size.title()


def kit_of(game: Game, fighter: Fighter, *, guide: bool) -> SeenKit:
    carried = sorted(fighter.armaments.values(), key=lambda carried: carried.carry != "wielded")
    dice = {name for module in game.modules for name in module.dice}
    return SeenKit(
        tuple(_arm(game, fighter, one) for one in carried),
        tuple(
            _technique(game, k, guide)
            for k in fighter.techniques.values()
            if works(game.table.rules, k.technique)
        ),
        tuple(_numbers(game, fighter)),
        tuple((name, fighter.build.die(name)) for name in ACTION_DICE if name in dice),
    )
