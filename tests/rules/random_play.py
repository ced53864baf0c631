"""A seeded player who knows only `offers` and `question`, and a Guide who meddles.

for turn in random_fight(seed, CONFIGURATIONS["combined"]):
    turn.before, turn.command, turn.after, turn.events
"""

import random
from typing import NamedTuple

from msgspec.structs import replace

from rules.commands.checks import CallCheck, MakeCheck
from rules.commands.encounter import Begin, EndEncounter, Join, Leave, Reorder, Rest
from rules.commands.play import Act, Answer, Cancel, EndTurn
from rules.commands.rolls import FreeRoll
from rules.commands.rulings import (
    GRANTS,
    MODIFIED_ROLLS,
    Adjust,
    Afflict,
    Change,
    Conceal,
    Grant,
    Harm,
    Modify,
    Put,
    Relieve,
    SetHold,
    adjustables,
)
from rules.commands.scene import MarkLine
from rules.commands.sheet import Acquire, EditSheet, Learn, SetArmament, SetOrders
from rules.core.catalog import ATTRIBUTES, Technique
from rules.core.fighter import CONDITIONS, SKILLS, Build, Fighter, Known, Pairs
from rules.core.house import house_faults
from rules.core.refusal import Refusal
from rules.core.scene import Stretch
from rules.core.table import Rules, Table
from rules.core.turns import stalled
from rules.engine import apply, game_of, offers, question, standing_orders
from rules.exchanges.techniques import TECHNIQUES
from rules.starter import ARMAMENTS
from tests.rules.random_homebrew import equip, homebrew_rulings, random_homebrew

CONFIGURATIONS = {
    "combined": Rules("combined"),
    "braces": Rules("braces"),
    "braces+control": Rules("braces", control=True),
    "exchanges": Rules("exchanges"),
    "exchanges+control": Rules("exchanges", control=True),
}
SHIPPED = [technique.entry() for technique in TECHNIQUES.values()]
CUSTOM = [
    Technique(slug="feint", name="Feint", roll="attack", edge=1, cost_pool="ad", cost=1),
    Technique(slug="fury", name="Fury", roll="melee", bonus=1, cost_pool="life", cost=2),
    Technique(slug="duck", name="Duck", roll="response", advantage_die=6, cost_pool="life", cost=2),
    Technique(slug="heave", name="Heave", roll="brace", bonus=2, cost_pool="stamina", cost=1),
    Technique(slug="twist", name="Twist", roll="contest", bonus=1, condition="prone", on_target=True),
    Technique(slug="hex", name="Hex", pool="life", amount=-3, condition="slowed", rounds=1, on_target=True),
    Technique(slug="salve", name="Salve", pool="life", amount=2, on_target=True),
]
STATES = ("active", "active", "active", "dying", "detached", "stable", "down", "subdued", "dead")
# Most of what is on offer is fiddling with gear, which would crowd out the fighting.
WEIGHTS = {"attack": 8, "hold": 4, "move": 3, "defend": 2, "gear": 0.4, "other": 0.7}
TIMID = ("pass", "no-response", "boost 0", "with unarmed")


class Turn(NamedTuple):
    before: Table
    command: object
    after: Table
    events: list


def random_fighter(rng, key, side):
    numbers = {name: rng.randint(0, 4) for name in (*ATTRIBUTES, *SKILLS, "vigor", "protection")}
    size = rng.choice(("small", "medium", "medium", "medium", "large"))
    pools = {"ad": rng.randint(3, 14), "md": rng.choice((0, 0, 3)), "life": rng.randint(1, 9)}
    build = Build(size=size, survives=rng.random() < 0.7, **numbers, **pools)
    fighter = Fighter(id=key, name=key.title(), side=side, build=build)
    for armament in rng.choices(list(ARMAMENTS.values()), k=rng.randint(0, 4)):
        fighter.give(armament, "wielded" if armament.hands <= fighter.free_hands else "stowed")
    for technique in (*rng.sample(SHIPPED, rng.randint(4, len(SHIPPED))), *rng.sample(CUSTOM, 2)):
        fighter.techniques[technique.slug] = Known(technique=technique, rank=rng.randint(1, 3))
    fighter.passing.x = rng.choice((0, 0, 0, 1, 2, 4, 9))
    return fighter


def random_book(rng, rules):
    """The same rules with every setting of T12 drawn at random."""
    sides = rng.randint(4, 12)
    hit_from, critical_from = sorted(rng.sample(range(2, sides + 1), 2))
    dice = ("2d6", "d20", "3d4", "2d10", "1d7")
    house = replace(
        rules.house,
        exchange_die=sides,
        hit_from=hit_from,
        critical_from=critical_from,
        order_dice=rng.choice(dice),
        contest_dice=rng.choice(dice),
        open_clash=rng.random() < 0.5,
        continuation=rng.random() < 0.5,
        pairs=Pairs(**{name: tuple(rng.choices(ATTRIBUTES, k=2)) for name in Pairs.__struct_fields__}),
    )
    assert not house_faults(house)
    return replace(rules, house=house)


def random_table(rng, rules):
    """A prepared encounter of two to six, with abilities, conditions and items of its own."""
    homebrew = random_homebrew(rng, rules)
    fighters = [random_fighter(rng, f"f{n}", ("heroes", "foes")[n % 2]) for n in range(rng.randint(2, 6))]
    equipped = tuple(equip(rng, fighter, homebrew) for fighter in fighters)
    return apply(Table(rules=homebrew.rules, phase="prepared"), Join(equipped))[0]


def random_words(rng, form):
    """Words that the form accepts. The ground may still refuse a route."""
    words = []
    for field in form.fields:
        if field.kind == "route":
            far = min(field.metres, 20)
            picks = [rng.choice([f"by {rng.uniform(-far, far):.1f}", *(o.word for o in field.open)])]
        else:
            picks = [option.word for option in field.open if field.kind == "one" or rng.random() < 0.6]
            rng.shuffle(picks)
            if rng.random() < 0.6:
                picks.sort(key=lambda word: word in TIMID)
        for word in picks:
            if form.accepts([*words, word]):
                words.append(word)
    return tuple(words)


def random_action(rng, table, fighter, forced=False):
    legal = [offer for offer in offers(table, fighter, forced=forced) if not offer.barred]
    if not legal:
        return None
    # A hold seldom lasts unless its holder works it.
    weights = [0.5 if offer.word == "release" else WEIGHTS[offer.group] for offer in legal]
    offer = rng.choices(legal, weights)[0]
    return Act(fighter, offer.word, random_words(rng, offer.form), forced)


def random_move(rng, table):
    """The next legal command, or None once the encounter is over."""
    if asked := question(table):
        if asked.form:
            return Answer(asked.fighter, random_words(rng, asked.form), ticket=asked.ticket)
        return Answer(asked.fighter, faces=tuple(rng.randint(1, n) for n in asked.dice), ticket=asked.ticket)
    if table.phase == "prepared" or table.exploring:
        return Begin() if table.fighters else None
    if not table.fighting:
        return None
    if stalled(game_of(table)):
        return EndEncounter(override=True)
    return (rng.random() < 0.8 and random_action(rng, table, table.turn)) or EndTurn(table.turn)


def random_ruling(rng, table):
    """Something done out of turn. It may well be refused."""
    newcomer = f"n{rng.getrandbits(32)}"
    if not table.fighters:
        return Join((random_fighter(rng, newcomer, "foes"),))
    # Meddling with someone in the middle of an action is what finds faults.
    busy = sorted({key for step in table.stack for key in step.involves()})
    one, other = (rng.choice(rng.choice((busy, busy, [])) or list(table.fighters)) for _ in range(2))
    fighter, pick, start = table.fighters[one], rng.choice, rng.randint(-8, 8)
    key, carry = pick([*fighter.armaments, ""]), pick(("wielded", "stowed", "dropped", "broken"))
    makers = (
        lambda: Harm((one, other), rng.randint(1, 5), rng.random() < 0.3),
        lambda: Adjust(one, (Change(pick(list(adjustables(fighter))), rng.randint(0, 5)),)),
        lambda: Adjust(one, state=pick(STATES)),
        lambda: Afflict((one,), pick(CONDITIONS), pick(("", "start", "end")), other, rng.randint(0, 2)),
        lambda: Relieve((one,), pick(CONDITIONS)),
        lambda: Modify(one, rng.randint(-2, 2), rng.randint(-2, 2), pick((0, 6, -8)), pick(MODIFIED_ROLLS)),
        lambda: Grant(one, pick(list(GRANTS)), rng.random() < 0.8),
        lambda: Put(one, pick((table.fighters[other].passing.x, start))),
        lambda: SetHold(one, other, pick(("hold", "hold", "engaged", "free")), rng.randint(1, 3)),
        lambda: Conceal((one,), pick(("hidden", "disguised", "rough", "full")), "Stranger"),
        lambda: MarkLine((Stretch(start, start + 3, pick(("difficult", "blocked"))),)),
        lambda: Cancel(),
        lambda: Join((random_fighter(rng, newcomer, pick(("heroes", "foes"))),)),
        lambda: Leave((one,)),
        lambda: Reorder(tuple(rng.sample(table.order, len(table.order)))),
        lambda: EditSheet(one, {pick(("ad", "md", "life", "strength", "melee")): rng.randint(1, 5)}),
        lambda: EditSheet(one, side=pick(("heroes", "foes"))),
        lambda: Acquire(one, pick(list(ARMAMENTS.values()))),
        lambda: SetArmament(one, key, carry=carry),
        lambda: SetArmament(one, key, ammo=rng.randint(0, 1), loaded=rng.random() < 0.5),
        lambda: SetArmament(one, key, discard=True),
        lambda: Learn(one, pick(SHIPPED + CUSTOM), rng.randint(0, 1)),
        lambda: SetOrders(one, {order.key: pick(order.choices)[0] for order in standing_orders(table, one)}),
        lambda: FreeRoll(pick(("2d6+1", "brace")), pick((one, ""))),
        lambda: MakeCheck(
            one, pick(("will", "melee", "brace")), pick((other, "")), private=pick((True, False))
        ),
        lambda: CallCheck((one, other), pick(("evasion", "compel")), difficulty=pick(("easy", "hard"))),
        *homebrew_rulings(rng, table, one),
        lambda: random_action(rng, table, one) or EndTurn(),
        lambda: random_action(rng, table, one, forced=True) or EndTurn(),
        lambda: EndEncounter(override=True) if rng.random() < 0.1 else EndTurn(),
        lambda: Rest((one,), pick(("rest", "downtime"))),
    )
    return pick(makers)()


def _may_be_refused(command):
    """A form does not know the ground."""
    return any(word.startswith(("by ", "toward ")) for word in getattr(command, "words", ()))


def random_fight(seed, rules, commands=150, meddling=0.15, apply=apply):
    """Yield a `Turn` for each command that is accepted. A refusal of something on offer is raised."""
    rng = random.Random(seed)
    table = random_table(rng, rules)
    for _ in range(commands):
        ruling = rng.random() < meddling
        command = random_ruling(rng, table) if ruling else random_move(rng, table)
        if command is None:
            return
        try:
            after, events = apply(table, command)
        except Refusal:
            if ruling or _may_be_refused(command):
                continue
            raise
        yield Turn(table, command, after, events)
        table = after
