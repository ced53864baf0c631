"""Random abilities, conditions and items. Each is drawn as a dict, and kept if the reader accepts it."""

from typing import NamedTuple, get_args

from msgspec.structs import replace

from rules.abilities.faults import names
from rules.abilities.reading import Unreadable, read_condition, read_item, read_technique
from rules.commands.belongings import SetCoin, SetCounter, SetItem, SetSkill
from rules.commands.rulings import Afflict, Relieve
from rules.core.ability import ConditionEntry, Counter, Difficulty, Skill, When
from rules.core.catalog import ROLLS
from rules.core.effects import EFFECTS
from rules.core.fighter import Known, Owned
from rules.core.house import Rules


class Homebrew(NamedTuple):
    rules: Rules
    abilities: list
    items: list


def random_effect(rng, known):
    pick = rng.choice
    amount, pool, condition = pick((1, 2, 5, "1d4", "2d4-3")), pick(known["pool"]), pick(known["condition"])
    effects = {
        "harm": {"harm": amount, "domain": pick(("physical", "mental")), "armored": rng.random() < 0.3},
        "heal": {"heal": amount},
        "restore": {"restore": amount, "pool": pool},
        "drain": {"drain": amount, "pool": pool},
        "condition": {"condition": condition, "rounds": rng.randint(0, 2)},
        "tag": {"tag": "Marked", "rounds": rng.randint(0, 2)},
        "remove": {"remove": condition},
        "push": {"push": pick((-6, -2, 3, 10, "1d6"))},
        "next": {"next": {pick(("bonus", "edge", "die")): pick((-4, 4)), "roll": pick(("", *known["roll"]))}},
        "attack": {"attack": True},
        "remind": {"remind": "Describe it."},
    }
    return effects[pick(list(EFFECTS))] | {"on": "self" if rng.random() < 0.2 else "target"}


def random_workings(rng, known):
    pick = rng.choice
    shape = pick(({}, {}, {"count": 3}, {"burst": 6}, {"cone": 10}))
    passive = {
        pick(("armor", "protection", "movement", "bonus", "edge")): rng.randint(-3, 3),
        "roll": pick(known["roll"]),
        "immune": [pick(known["condition"])],
    }
    sometimes = {
        "action": pick(("small", "action")),
        "cost": {pool: rng.randint(1, 2) for pool in rng.sample(known["pool"], rng.randint(1, 2))},
        "resist": {"check": pick(known["check"]), "difficulty": pick(get_args(Difficulty))},
        "passive": passive,
    }
    when = pick(("use", "use", *get_args(When)))
    return {key: value for key, value in sometimes.items() if rng.random() < 0.4} | {
        "uses": pick(("rest", "encounter", "unlimited")),
        "when": when,
        "roll": pick(ROLLS) if when == "roll" else "",
        "targets": {"who": pick(("self", "ally", "enemy", "any")), "range": pick((0, 2, 20, "any")), **shape},
        "effects": [random_effect(rng, known) for _ in range(rng.randint(1, 3))],
    }


def _drawn(rng, rules, read, name, without=(), **extra):
    while True:
        data = {key: value for key, value in random_workings(rng, names(rules)).items() if key not in without}
        try:
            return read({"name": name, "guide_only": rng.random() < 0.2, **data, **extra}, rules)
        except Unreadable:
            continue


def random_homebrew(rng, rules):
    curses = tuple(ConditionEntry(slug=f"curse-{n}", name=f"Curse {n}") for n in range(3))
    own = {"skills": (Skill(slug="lore", name="Lore"),), "counters": (Counter(slug="luck", name="Luck"),)}
    rules = replace(rules, conditions=curses, **own)
    untimed = ("cost", "uses", "when", "roll")
    unaimed = (*untimed, "action", "targets", "resist")
    conditions = tuple(
        _drawn(rng, rules, read_condition, curse.name, unaimed, when=rng.choice(("turn-start", "turn-end")))
        for curse in curses
    )
    return Homebrew(
        replace(rules, conditions=conditions),
        [_drawn(rng, rules, read_technique, f"Power {n}") for n in range(8)],
        [_drawn(rng, rules, read_item, f"Trinket {n}", untimed, kept=rng.random() < 0.3) for n in range(4)],
    )


def equip(rng, fighter, homebrew):
    for ability in rng.sample(homebrew.abilities, 3):
        fighter.techniques[ability.slug] = Known(technique=ability, rank=rng.randint(1, 3))
    for item in rng.sample(homebrew.items, rng.randint(0, 2)):
        fighter.items[item.slug] = Owned(item=item, quantity=rng.randint(1, 2), worn=rng.random() < 0.4)
    fighter.coin, fighter.skills = rng.randint(0, 3), {"lore": rng.randint(0, 4)}
    return fighter


def homebrew_rulings(rng, table, one):
    """Makers of the commands that need this table's own conditions, skills, counters and items."""
    pick, rules = rng.choice, table.rules
    items = [owned.item for fighter in table.fighters.values() for owned in fighter.items.values()]
    makers = (
        (
            rules.conditions,
            lambda: Afflict((one,), pick(rules.conditions).slug, rounds=pick((0, 2)), listed=True),
        ),
        (rules.conditions, lambda: Relieve((one,), pick(rules.conditions).slug)),
        (rules.skills, lambda: SetSkill(one, pick(rules.skills).slug, rng.randint(0, 5))),
        (
            rules.counters,
            lambda: SetCounter(one, pick(rules.counters).slug, pick((None, 1)), pick((None, 0, 5))),
        ),
        (items, lambda: SetItem(one, pick(items), rng.randint(0, 2))),
        (items, lambda: SetCoin(one, rng.randint(0, 9))),
    )
    return [maker for needed, maker in makers if needed]
