"""F1 to F3."""

from random import Random

import pytest
from msgspec.structs import replace

from rules.autopilot.pilot import next_command, suggest
from rules.commands.encounter import Begin, EndEncounter, Join, Leave, Reorder, Rest
from rules.commands.forces import ChangeSide, Flee, Group, LiftSurrender, Surrender, Ungroup
from rules.commands.play import Act, Answer, EndTurn
from rules.commands.rulings import Adjust, Afflict, Harm, Put, SetHold
from rules.commands.scene import Paint, Resize, SetMode
from rules.commands.sheet import Award, EditSheet
from rules.core.holds import set_state
from rules.core.orders import order_of
from rules.core.steps import Roll
from rules.core.table import Rules
from rules.engine import apply, game_of, played, questions
from rules.forecast import fight
from rules.items.loot import loot
from rules.soundness import faults
from tests.rules.arena import RULE_SETS, prepared, starter
from tests.rules.fight import refused

FOES = ("f0", "f1", "f2")


def after(table, *commands):
    for command in commands:
        table = apply(table, command)[0]
        assert not list(faults(table))
    return table


def band(rules=RULE_SETS[0]):
    """Two heroes and three foes, whose Agility is 2 and who do not break."""
    table = prepared("warden warden", "raider raider raider", rules)
    return after(table, *(EditSheet(key, {"agility": 2}, breaks=False) for key in table.fighters))


def running(*commands, rules=RULE_SETS[0]):
    return after(band(rules), Begin(roll=False), *commands)


def rolled(table, **totals):
    return after(table, *(Answer(key, faces=(n // 2, n - n // 2)) for key, n in totals.items()))


def test_f1_a_group_makes_one_roll():
    table = after(band(), Group(("f0", "f2")), Begin())
    assert sorted(asked.fighter for asked in questions(table)) == ["f0", "f1", "h0", "h1"]


def test_f1_a_tie_does_not_split_a_group():
    table = rolled(after(band(), Group(("f0", "f2")), Begin()), f1=8, f0=8, h0=8, h1=3)
    assert table.order == ["h0", "f0", "f2", "f1", "h1"]


def test_f1_with_strikes_a_group_acts_together():
    table = after(band(Rules("braces")), Group(("f0", "f2")), Begin())
    assert table.order == ["f0", "f2", "f1"]


def test_f1_each_keeps_its_own_turn_pools_and_conditions():
    table = running(Group(FOES), Harm(("f0",), 1), Afflict(("f0",), "slowed"), EndTurn(), EndTurn())
    first, second = table.fighters["f0"], table.fighters["f1"]
    assert (table.turn, after(table, EndTurn()).turn) == ("f0", "f1")
    assert (first.spent.ad_wounded, first.has("slowed")) == (1, True)
    assert (second.spent.ad_wounded, second.has("slowed")) == (0, False)


def test_f1_reinforcements_share_a_roll():
    pack = tuple(starter("raider", key, "foes") for key in ("r0", "r1"))
    table = running(Join(pack, grouped=True))
    assert [asked.fighter for asked in questions(table)] == ["r0"]
    assert rolled(table, r0=7).order[-2:] == ["r0", "r1"]


def test_f1_the_roll_passes_on_when_its_roller_is_removed():
    table = after(band(), Group(FOES), Begin(), Leave(("f0",)))
    assert rolled(table, f1=12, h0=5, h1=4).order == ["f1", "f2", "h0", "h1"]


@pytest.mark.parametrize(
    ("wanted", "order"),
    [
        ("h0 f0 h1 f1 f2", "h0 f0 f1 h1 f2"),
        ("h0 h1 f0 f2 f1", "h0 h1 f2 f0 f1"),
        ("f1 h0 h1 f0 f2", "f1 f0 h0 h1 f2"),
        ("h0 h1 f1 f0 f2", "h0 h1 f1 f0 f2"),
    ],
)
def test_f1_reordering_keeps_a_group_together(wanted, order):
    assert running(Group(("f0", "f1")), Reorder(tuple(wanted.split()))).order == order.split()


def test_f1_grouping_mid_round_costs_nobody_a_turn():
    table, turns = running(EndTurn(), EndTurn(), EndTurn(), Group(("f0", "f2"))), []
    for _ in range(2):
        table = after(table, EndTurn())
        turns.append((table.turn, table.round))
    assert turns == [("f2", 1), ("h0", 2)]


def test_f1_whoever_leaves_a_group_steps_out_of_its_middle():
    assert running(Group(FOES), Ungroup(("f1",))).order[2:] == ["f0", "f2", "f1"]


@pytest.mark.parametrize("keys", [("f0", "h0"), ("h0", "h1")])
def test_f1_heroes_are_in_no_group(keys):
    with refused("all foes, or all allies"):
        running(Group(keys))


def test_f2_an_ally_keeps_a_foes_standing_orders():
    ally = running(ChangeSide(("f0",), "heroes")).fighters["f0"]
    assert (ally.side, ally.secrecy, order_of(ally, "melee-response")) == ("heroes", "full", "full-guard")


def test_f2_the_autopilot_turns_an_ally_on_the_foes():
    table = running(ChangeSide(("f0",), "heroes"), EndTurn(), EndTurn())
    assert next_command(game_of(table), ("f0",)).words[0] in ("target f1", "target f2")


def test_f2_an_ally_earns_no_experience():
    with refused("earns no experience"):
        running(ChangeSide(("f0",), "heroes"), Award(("f0",), 1))


def test_f2_changing_side_leaves_the_group():
    table = running(Group(FOES), ChangeSide(("f1",), "heroes"))
    assert [bool(table.fighters[key].passing.group) for key in FOES] == [True, False, True]


def test_f2_changing_side_ends_a_hold_between_the_two():
    assert not running(SetHold("f0", "h0"), ChangeSide(("f0",), "heroes")).holds


@pytest.mark.parametrize("ending", [EndEncounter(), Flee(("h0",))])
def test_f2_a_hero_is_with_the_foes_only_for_the_fight(ending):
    game = played(running(ChangeSide(("h0",), "foes")), ending)
    assert (game.table.fighters | game.gone)["h0"].side == "heroes"


def test_f2_a_fallen_ally_is_no_hero_down_in_a_forecast():
    table = after(prepared("warden", "raider raider"), ChangeSide(("f0",), "heroes"))

    def policy(game):
        return Harm(("f0", "f1"), 99)

    tally = fight(table, Random(1), policy)
    assert (tally.won, tally.down) == (1, 0)


def test_f3_surrender_subdues():
    table = running(SetHold("f0", "h0"), Surrender(("f0",)))
    assert (table.fighters["f0"].state, table.holds) == ("subdued", [])


def test_f3_surrender_outlasts_the_fight():
    table = running(Surrender(("f0",)), EndEncounter())
    assert table.fighters["f0"].state == "subdued"
    assert {each.owner for each in loot(table)} == {"f0"}


@pytest.mark.parametrize("length", ["rest", "downtime"])
def test_f3_surrender_outlasts_a_rest(length):
    table = replace(running(Surrender(("h0",)), EndEncounter()), phase="outside")
    assert after(table, Rest(("h0",), length)).fighters["h0"].state == "subdued"


def test_f3_one_who_surrendered_and_fell_wakes_subdued():
    game = game_of(running(Surrender(("f0",)), Harm(("f0",), 99)))
    assert game["f0"].state == "down"
    set_state(game, game["f0"], "active", "A4")
    assert game["f0"].state == "subdued"


@pytest.mark.parametrize("lift", [LiftSurrender(("f0",)), Adjust("f0", state="active")])
def test_f3_the_guide_lifts_a_surrender(lift):
    foe = running(Surrender(("f0",)), lift).fighters["f0"]
    assert (foe.state, foe.surrendered) == ("active", False)


@pytest.mark.parametrize(
    ("before", "reason"), [(SetHold("h0", "f0"), "held"), (Harm(("f0",), 99), "only the active")]
)
def test_f3_only_the_active_and_unheld_can_flee(before, reason):
    with refused(reason):
        running(before, Flee(("f0",)))


def test_f3_one_who_flees_leaves_the_order_and_catches_breath():
    table = running(Afflict(("h0",), "prone"))
    table.fighters["h0"].spent.ad_used = 2
    game = played(table, Flee(("h0",)))
    assert (game.table.order, game.table.turn) == (["h1", *FOES], "h1")
    assert "h0" not in game.table.fighters
    assert (game.gone["h0"].spent.ad_used, game.gone["h0"].conditions) == (0, [])


def shaken(*commands, rules=RULE_SETS[0]):
    """It is the turn of f0, who breaks, and two of whose three are out."""
    table = running(EditSheet("f0", breaks=True), Harm(("f1", "f2"), 99), rules=rules)
    return after(table, *commands, EndTurn(), EndTurn())


def piloted(table):
    """Play f0's turn, with every die a 1. Returns the table, and what f0 did."""
    did, serial = [], table.serial
    while table.serial == serial:
        if table.stack and isinstance(step := table.stack[-1], Roll):
            command = Answer(step.fighter, faces=(1,) * len(step.dice(game_of(table))))
        else:
            command = next_command(game_of(table), table.fighters)
        did.append(command.action if isinstance(command, Act) else command.__struct_config__.tag)
        table = after(table, command)
    return table, did


@pytest.mark.parametrize("rules", RULE_SETS)
@pytest.mark.parametrize("mode", ["story", "tactical", "cinematic"])
def test_f3_one_that_breaks_runs_and_is_gone(rules, mode):
    table, did = piloted(shaken(SetMode(mode), rules=rules))
    assert did[-1] == "flee"
    assert "f0" not in table.fighters


def test_f3_it_disengages_before_it_runs():
    assert piloted(shaken(SetHold("h0", "f0", "engaged")))[1] == ["disengage", "move", "flee"]


def test_f3_it_stands_before_it_runs():
    assert piloted(shaken(Afflict(("f0",), "prone")))[1] == ["stand", "move", "flee"]


@pytest.mark.parametrize("pinned", [SetHold("h0", "f0"), EditSheet("f0", {"base_movement": 0})])
def test_f3_it_surrenders_if_it_cannot_move(pinned):
    assert suggest(shaken(pinned), "f0") == ["Surrender."]


def test_f3_it_surrenders_when_cornered():
    corner = (SetMode("tactical"), Resize(8, 8), Put("f0", 0, 0), Put("h0", 2, 0), Put("h1", 2, 2))
    table, _ = piloted(shaken(*corner, Paint(((0, 1),), "blocked")))
    assert table.fighters["f0"].surrendered


def test_f3_it_fights_while_most_of_its_side_stands():
    table = running(EditSheet("f0", breaks=True), Harm(("f1",), 99), EndTurn(), EndTurn())
    assert "f0" in piloted(table)[0].fighters


def test_f3_exactly_half_is_enough_and_the_fled_count():
    table = running(EditSheet("f0", breaks=True), Leave(("f2",)), Flee(("f1",)), EndTurn(), EndTurn())
    assert piloted(table)[1][-1] == "flee"


def test_f3_one_that_is_not_marked_fights_on():
    assert "f0" in piloted(shaken(EditSheet("f0", breaks=False)))[0].fighters
