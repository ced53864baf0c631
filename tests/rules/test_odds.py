"""The odds against two oracles: every face put through the real engine, and icepool."""

import random
from collections import Counter
from fractions import Fraction
from itertools import product
from math import prod

import icepool
import pytest
from msgspec.structs import replace

from rules.commands.play import Act, Answer, EndTurn
from rules.commands.rulings import Afflict
from rules.core.events import Outcome
from rules.core.fighter import Condition, Modifier
from rules.core.house import House
from rules.core.table import Hold, Rules
from rules.engine import apply, question
from rules.odds.ahead import odds, own_spread
from rules.odds.spreads import summed
from tests.rules.arena import begun, prepared
from tests.rules.random_play import random_book

COMBINED, BRACES = Rules("combined"), Rules("braces", control=True)


def table_of(heroes, foes, rules=COMBINED, **orders):
    """With so many AD, Wounds are never cut short and bring no further roll."""
    table = begun(prepared(heroes, foes, rules))
    for fighter in table.fighters.values():
        fighter.build = replace(fighter.build, ad=30)
        fighter.orders = {"breach": "never", "reroll": "always", "brace-reaction": "never"}
    table.fighters["f0"].orders |= {key.replace("_", "-"): order for key, order in orders.items()}
    return table


def enumerated(table, command=None):
    """Each outcome's chance, and the mean harm to each fighter, by trying every face."""
    chances, harm = Counter(), Counter()

    def follow(now, command, chance):
        now, events = apply(now, command) if command else (now, [])
        said = [part for event in events for part in event.parts]
        if outcome := next((part.word for part in said if isinstance(part, Outcome)), None):
            strayed = any(isinstance(part, str) and "strays" in part for part in said)
            chances["Strays" if strayed else outcome] += chance
            for key, fighter in now.fighters.items():
                before = table.fighters[key].spent
                harm[key] += chance * (
                    fighter.spent.ad_wounded - before.ad_wounded + fighter.spent.life - before.life
                )
            return
        asked = question(now)
        for faces in product(*(range(1, sides + 1) for sides in asked.dice)):
            follow(now, Answer(asked.fighter, faces=faces), chance / prod(asked.dice))

    follow(table, command, Fraction(1))
    return dict(chances), dict(+harm)


def agrees(table, command=None):
    found = odds(table, command)
    harm = {each.fighter: each.mean for each in found.expected if each.mean}
    assert ({each.label: each.chance for each in found.chances}, harm) == enumerated(table, command)
    return found


def act(word, *words):
    return Act("h0", word, words)


def holding(table, holder, held):
    table.holds.append(Hold(holder, held))
    table.fighters[held].passing.restrained = 1
    return table


@pytest.mark.parametrize("response", ["full-guard", "clash", "no-response"])
@pytest.mark.parametrize("words", [("melee", "boost 1", "power-attack"), ("take-hold", "boost 1")])
def test_a_melee_exchange(response, words):
    table = table_of("breaker", "raider", melee_response=response, boost="0")
    found = agrees(table, act(words[0], "target f0", *words[1:]))
    assert found.assumed[0].lower() == response.replace("-", " ")


def test_parry_and_breach_by_standing_order():
    table = table_of("duellist", "toll-guard")
    table.fighters["h0"].orders["breach"] = "always"
    found = agrees(table, act("melee", "boost 1"))
    assert found.assumed == ("Full Guard with Boost 1 and Parry", "Breach")


@pytest.mark.parametrize("edge", [-2, -1, 1])
def test_edge_and_steady_aim(edge):
    table = table_of("archer", "raider", ranged_response="no-response")
    table.fighters["h0"].passing.modifiers.append(Modifier("wind", edge=edge))
    agrees(table, act("ranged", "boost 1", *(["steady-aim"] if edge > -2 else [])))


def test_edge_on_both_sides_of_a_clash():
    table = holding(table_of("wrestler", "moor-hound", melee_response="clash", boost="0"), "h0", "f0")
    agrees(table, act("melee"))


@pytest.mark.parametrize("rules", [COMBINED, BRACES])
def test_friendly_fire(rules):
    table = holding(table_of("archer wrestler", "raider", rules, boost="0"), "h1", "f0")
    found = agrees(table, act("ranged", "target f0"))
    assert found.chance("Strays") > 0
    assert "h1" in found.owners


def test_a_wound_table_and_other_dice():
    house = House(hit_from=3, critical_from=5, wound_table=(0, 1, 1, 4))
    agrees(table_of("breaker", "raider", Rules("exchanges", house=house)), act("melee"))


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize(("rules", "word"), [(COMBINED, "melee"), (BRACES, "melee"), (BRACES, "restrain")])
def test_under_a_random_book(seed, rules, word):
    rules = random_book(random.Random(seed), rules)
    if word == "restrain":
        rules = replace(rules, house=replace(rules.house, contest_dice=("d20", "2d4", "d7", "d12")[seed]))
    agrees(table_of("breaker", "raider", rules, melee_response="clash", boost="0"), act(word, "target f0"))


def test_an_attack_on_someone_who_is_evading():
    table = table_of("breaker", "raider", BRACES)
    plain = odds(table, act("melee")).chance("Miss")
    table.fighters["f0"].passing.evading = True
    assert agrees(table, act("melee")).chance("Miss") > plain


def test_an_outflank():
    found = odds(table := table_of("duellist", "raider", BRACES), act("outflank"))
    assert {each.label: each.chance for each in found.chances} == enumerated(table, act("outflank"))[0]


def test_at_every_point_of_an_exchange():
    table = table_of("archer", "poacher", ranged_response="ask")
    table.fighters["h0"].orders["reroll"] = "ask"
    for fighter in table.fighters.values():
        fighter.passing.modifiers.append(Modifier("wind", edge=1))
    table = apply(table, act("ranged", "boost 1", "steady-aim"))[0]
    table = apply(table, Answer("f0", ("clash",)))[0]
    for fighter, faces in (("h0", (1, 2)), ("f0", (1,)), ("h0", (4,)), ("f0", (5,))):
        if faces != (1, 2):
            willing = table.copy()
            willing.fighters["h0"].orders["reroll"] = "always"
            agrees(willing)
        table = apply(table, Answer(fighter, faces=faces))[0]
    assert agrees(table, Answer("h0", ("pass",))).chance("A tie") == 1
    assert agrees(table, Answer("h0", ("reroll",))).chance("Hit") == Fraction(1, 2)


@pytest.mark.parametrize("words", [("full-guard",), ("full-guard", "boost 1", "parry"), ("clash",), ()])
def test_a_response(words):
    table = table_of("breaker", "toll-guard", melee_response="ask")
    assert agrees(apply(table, act("melee"))[0], Answer("f0", words)).assumed == ()


@pytest.mark.parametrize(
    "command",
    [
        act("melee"),
        act("take-hold"),
        act("shove"),
        act("grapple"),
        act("compel", "target f0"),
        act("maneuver", "unopposed"),
        act("break-free", "effort 1"),
    ],
    ids=lambda command: command.action,
)
def test_rolls_with_one_total(command):
    table = table_of("breaker", "raider", BRACES)
    table.fighters["f0"].conditions.append(Condition("prone"))
    agrees(table if command.action == "maneuver" else holding(table, "f0", "h0"), command)


@pytest.mark.parametrize(("hero", "word"), [("breaker", "Broken"), ("duellist", "Disarmed")])
def test_breaking_and_disarming_are_shown_with_the_attack(hero, word):
    table = table_of(hero, "toll-guard", BRACES)
    ahead = odds(table, act("melee")).if_blocked
    blocked = apply(apply(table, act("melee"))[0], Answer("h0", faces=(4,)))[0]
    assert agrees(blocked).chances == ahead.chances
    assert 0 < ahead.chance(word) < 1


def test_survive_and_bolster():
    table = table_of("warden captain", "cairn-colossus", BRACES)
    table.fighters["h0"].spent.life, table.fighters["h0"].spent.guard = 5, 9
    table = apply(table, Act("f0", "melee", ("target h0",), forced=True))[0]
    table = apply(table, Answer("f0", faces=(12,)))[0]
    assert agrees(table).chance("Success") == Fraction(6, 10)
    assert (
        agrees(apply(table, Answer("h0", faces=(3,)))[0], Answer("h1", ("bolster",))).chance("Failure") == 0
    )


def test_the_continuation_check_behind_a_batch():
    table = begun(prepared("warden", "cairn-colossus"), "f0")
    table.fighters["h0"].orders["melee-response"] = "no-response"
    table = apply(apply(table, Act("f0", "melee"))[0], Answer("f0", faces=(6,)))[0]
    assert odds(table, Answer("h0", ("pass",))).chance("Fights on") == Fraction(15, 16)


def test_an_impaired_refresh():
    table = begun(prepared("warden", "raider"), "f0")
    table.fighters["h0"].spent.ad_used = 3
    table = apply(table, Afflict(("h0",), "impaired-refresh"))[0]
    while not table.stack:
        table = apply(table, EndTurn())[0]
    throws = product(range(1, 7), repeat=3)
    left = Counter(apply(table, Answer("h0", faces=f))[0].fighters["h0"].spent.ad_used for f in throws)
    found = odds(table)
    assert [each.chance * 216 for each in found.chances] == [left[0], left[1] + left[2], left[3]]
    assert found.expected[0].mean * 216 == sum((3 - used) * ways for used, ways in left.items())


def test_stand_fast_gives_the_mean_guard_gained():
    (gain,) = odds(table_of("warden", "raider", BRACES), act("stand-fast")).expected
    assert gain.mean == Fraction(1 + 2 + 3 * 8, 10)


def test_no_odds_without_dice_or_for_a_refused_command():
    table = table_of("warden", "raider")
    before = table.copy()
    for command in (None, act("disengage"), act("melee", "boost 9"), act("juggle"), Answer("h0")):
        assert odds(table, command) is None
        assert own_spread(table, "h0", command) is None
    assert odds(table, act("melee", "boost 2"))
    assert table == before


def ice_pool(dice, edges):
    die = icepool.Die([0, 0, 0, 1, 1, 2])

    def reroll(scores, edge):
        taken = min(edge, scores.count(0)) if edge > 0 else min(-edge, dice - scores.count(0))
        kept = scores[taken:] if edge > 0 else scores[: dice - taken]
        return die.pool(taken).expand().map(lambda new: tuple(sorted(kept + new)), star=False)

    pools = die.pool(dice).expand()
    for edge in edges:
        pools = pools.map(lambda scores, edge=edge: reroll(scores, edge), star=False)
    return pools.map(sum, star=False)


def chances_of(die):
    return tuple((total, Fraction(ways, die.denominator())) for total, ways in die.items())


@pytest.mark.parametrize("edge", [-3, 0, 2])
def test_large_pools_equal_icepool(edge):
    table = table_of("archer", "raider", Rules("exchanges"), boost="5")
    hero, foe = table.fighters.values()
    hero.build, foe.build = replace(hero.build, ranged=5), replace(foe.build, evasion=5, protection=2)
    hero.passing.modifiers.append(Modifier("wind", 1, edge))
    command = act("ranged", "boost 5", "steady-aim")
    attack = ice_pool(6, [edge, 1]) + 1
    margin = attack - ice_pool(6, [])
    found = odds(table, command)
    assert own_spread(table, "h0", command) == chances_of(attack)
    assert found.chance("Hit") == (margin > 0).mean()
    assert found.expected[0].mean == margin.map(lambda m: 5 + m - 2 - 2 if m > 0 else 0).mean()


def test_many_advantage_dice_equal_icepool():
    modifiers = (Modifier("bane", die=-10), *[Modifier("boon", 1, die=12)] * 8)
    best = icepool.highest(icepool.d8, *[icepool.d12] * 8)
    assert summed((8,), modifiers) == chances_of(icepool.lowest(best, icepool.d10) + 8)
    assert summed((6, 6), (Modifier("boon", die=6),) * 3) == chances_of(icepool.d6.highest(5, 2))


@pytest.mark.parametrize("rules", [COMBINED, BRACES])
@pytest.mark.parametrize("word", ["melee", "take-hold", "restrain", "compel"])
def test_your_own_spread_gives_nothing_away(rules, word):
    command = act(word, "target f0", *(["boost 2"] if rules == COMBINED and word == "melee" else []))
    spreads = set()
    for foe, response, used in product(
        ("raider", "oathless-knight"), ("full-guard", "clash", "ask"), (0, 30)
    ):
        table = table_of("duellist", foe, rules, melee_response=response)
        table.fighters["h0"].orders["breach"] = "always"
        table.fighters["f0"].spent.ad_used = used
        spreads.add(own_spread(table, "h0", command))
    (spread,) = spreads
    assert sum(chance for _, chance in spread) == 1
