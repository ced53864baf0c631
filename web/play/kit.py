"""The part of a sheet that seldom changes: armaments, techniques and the numbers behind them."""

from collections.abc import Iterator

from msgspec import Struct

from rules.core.catalog import ATTRIBUTES
from rules.core.custom import customs
from rules.core.events import count, title
from rules.core.fighter import ACTION_DICE, SKILLS, Carried, Fighter, Known
from rules.core.game import Game
from rules.core.table import Table
from rules.engine import game_of
from rules.exchanges.techniques import TECHNIQUES
from rules.exchanges.wounds import protection, strike_rating
from rules.reference.links import TRAIT_RULES
from sheets.catalog.describe import technique_facts
from web.render_cache import draw, url


class ArmamentCard(Struct, frozen=True):
    name: str
    carry: str
    facts: tuple[str, ...]
    traits: tuple[tuple[str, str], ...]
    load: str


class TechniqueCard(Struct, frozen=True):
    name: str
    rule: str
    rank: int
    uses: int | None
    pips: tuple[str, ...]
    text: str


def _arm(game: Game, fighter: Fighter, carried: Carried) -> ArmamentCard:
    armament, exchanges = carried.armament, "exchanges" in game.rule_set.names
    facts = [f"Range {armament.range} m" if armament.ranged else armament.length.title()]
    if armament.length and exchanges:
        facts.append(f"Strike Rating {strike_rating(fighter, armament)}")
    if "braces" in game.rule_set.names:
        facts.append(f"Guard +{armament.guard_bonus}")
        facts.append(f"Guard damage {armament.guard_damage}" if armament.length else "")
    facts.append(f"DR {armament.durability}" if armament.durability is not None else "")
    load = count(carried.ammo, "shot") if armament.ranged else ""
    if steps := len(armament.loading) * exchanges:
        done = steps - carried.load_left
        state = "Loaded" if done == steps else f"Loading: {done} of {steps} steps" if done else "Unloaded"
        load = f"{state} · {load}"
    traits = tuple((trait.title(), TRAIT_RULES.get(trait, "T7")) for trait in armament.traits)
    return ArmamentCard(armament.name, carried.carry, tuple(filter(None, facts)), traits, load)


def _technique(known: Known) -> TechniqueCard:
    technique, shipped = known.technique, TECHNIQUES.get(known.technique.slug)
    text = (
        f"{shipped.trigger} {shipped.effect}"
        if shipped
        else " ".join([technique.text, *(f"{f}." for f in technique_facts(technique)[1:])])
    )
    uses = None if technique.unlimited else known.uses
    pips = ("",) * known.uses + ("used",) * (known.rank - known.uses)
    return TechniqueCard(technique.name, shipped.rule if shipped else "T10", known.rank, uses, pips, text)


def _numbers(game: Game, fighter: Fighter) -> Iterator[tuple[str, str]]:
    names, build = game.rule_set.names, fighter.build
    shown = list(ATTRIBUTES)
    if "control" in names:
        shown.append("vigor")
    if "exchanges" in names or "control" in names:
        shown += SKILLS if "exchanges" in names else SKILLS[2:]
    yield from ((title(name), str(build.score(name))) for name in shown)
    if "exchanges" in names:
        yield "Protection", str(build.protection)
        if (guarded := protection(game, fighter)) != build.protection:
            yield "With Guard", str(guarded)
    else:
        yield "Armor", str(build.armor)
    yield "Movement", f"{build.base_movement} m"
    yield "Size", build.size.title()
    if fighter.side == "heroes":
        yield "Experience", str(fighter.experience)


def _arms(game: Game, fighter: Fighter) -> tuple[ArmamentCard, ...]:
    carried = sorted(fighter.armaments.values(), key=lambda carried: carried.carry != "wielded")
    return tuple(_arm(game, fighter, one) for one in carried)


def _techniques(game: Game, fighter: Fighter) -> tuple[TechniqueCard, ...]:
    known = fighter.techniques.values() if "exchanges" in game.rule_set.names else customs(game, fighter)
    return tuple(map(_technique, known))


def action_dice(table: Table, key: str) -> list[tuple[str, int]]:
    """Those that the rule set uses."""
    names, build = game_of(table).rule_set.names, table.fighters[key].build
    used = [name for name in ACTION_DICE if "braces" in names and (name != "attack" or "strikes" in names)]
    return [(name, build.die(name)) for name in used]


def kit_markup(table: Table, key: str, campaign: int) -> str:
    game = game_of(table)
    fighter = game[key]
    return draw(
        "play/kit",
        arms=_arms(game, fighter),
        techniques=_techniques(game, fighter),
        numbers=tuple(_numbers(game, fighter)),
        dice=tuple((name.title(), sides) for name, sides in action_dice(table, key)),
        reference=url("reference", campaign),
    )


def kit_in_brief(table: Table, key: str, campaign: int) -> str:
    """For the Guide, who plays a different fighter every turn."""
    game = game_of(table)
    fighter = game[key]
    return draw(
        "play/kit_in_brief",
        name=fighter.name,
        arms=_arms(game, fighter),
        techniques=_techniques(game, fighter),
        reference=url("reference", campaign),
    )
