"""Sizing up a fight: who to go for, with what, and how many dice to risk."""

from collections.abc import Iterable

from rules.core.attacks import arms_of, reach_of
from rules.core.catalog import Armament
from rules.core.fighter import TEMPERAMENTS, Carried, Fighter
from rules.core.forms import Form, Option
from rules.core.game import Game
from rules.core.scene import CLOSE
from rules.exchanges.wounds import strike_rating


def temperament_of(fighter: Fighter) -> str:
    """Their own, or else the one that their sheet suggests."""
    if fighter.temperament in TEMPERAMENTS:
        return fighter.temperament
    build = fighter.build
    if build.ranged >= build.melee and any(c.armament.ranged for c in fighter.wielded):
        return "archer"
    if build.unarmed > max(2, build.melee):
        return "grappler"
    return "skirmisher" if build.agility > build.strength else "brute"


def with_dice(game: Game) -> bool:
    return game.combat.name == "exchanges"


def gaps_to_enemies(game: Game, fighter: Fighter) -> list[tuple[float, Fighter]]:
    """The nearest first and, of those equally near, the weakest."""
    life, side, between = game.combat.life, fighter.side, game.ground.between
    gaps = [(between(fighter, o), o) for o in game.known(fighter) if o.side != side and o.active]
    if len(gaps) > 1:
        gaps.sort(key=lambda each: (max(CLOSE, each[0]), life(each[1])[0]))
    return gaps


def enemies_of(game: Game, fighter: Fighter) -> list[Fighter]:
    return [enemy for _, enemy in gaps_to_enemies(game, fighter)]


def worth(game: Game, fighter: Fighter, armament: Armament) -> int:
    tricks = len({"breaking", "hook"}.intersection(armament.traits)) if "braces" in game.rule_set.names else 0
    if with_dice(game):
        return 2 * strike_rating(fighter, armament) + armament.guard_damage + tricks
    return 2 * armament.guard_damage + tricks + (armament.hands > 0)


def in_hand(game: Game, fighter: Fighter) -> list[Carried]:
    """What they wield that can strike or has a shot left, the best first."""
    usable = [c for c in fighter.wielded if c.armament.melee or (c.armament.ranged and c.ammo)]
    if len(usable) > 1:
        usable.sort(key=lambda carried: -worth(game, fighter, carried.armament))
    return usable


def reach(fighter: Fighter) -> int:
    """How far off they can strike or shoot with what is in hand."""
    usable = (c.armament for c in fighter.wielded if c.armament.melee or (c.armament.ranged and c.ammo))
    return max(map(reach_of, usable), default=CLOSE)


def reserve(game: Game, fighter: Fighter, temperament: str) -> int:
    """The AD to keep for responses. A die does more in an attack, so only the cautious keep any."""
    return game.combat.life(fighter)[0] // 4 if temperament == "skirmisher" else 0


def adding(form: Form, words: list[str], wanted: Iterable[str]) -> list[str]:
    """Add each wanted word that the form will take."""
    for word in wanted:
        if form.accepts([*words, word]):
            words = [*words, word]
    return words


def boosting(form: Form, words: list[str], boost: int) -> list[str]:
    for tried in range(boost, 0, -1):
        if form.accepts([*words, f"boost {tried}"]):
            return [*words, f"boost {tried}"]
    return words


def open_options(form: Form, name: str) -> list[Option]:
    return [o for field in form.fields if field.name == name for o in field.options if not o.barred]


def open_words(form: Form, name: str) -> list[str]:
    return [o.word for field in form.fields if field.name == name for o in field.options if not o.barred]


def best_arms(game: Game, fighter: Fighter, form: Form, ranged: bool) -> list[Option]:
    """The armaments on offer, the best first."""
    options = open_options(form, "with")
    if len(options) > 1:
        arms = arms_of(fighter, ranged)
        options.sort(key=lambda option: -worth(game, fighter, arms[option.value]))
    return options
