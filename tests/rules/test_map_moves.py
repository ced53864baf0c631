"""Routes over Spaces and Zones (T4, X14, Q3)."""

import random

import pytest

from rules.commands.rulings import Adjust, Afflict, Conceal, Put, SetHold
from rules.commands.scene import NameZone, Paint
from rules.core.forms import Route
from rules.core.movement import plan
from rules.core.refusal import Refusal
from rules.core.scene import spaces, zones
from rules.engine import game_of
from rules.maps.grid import cell_name
from rules.maps.moves import chance_to_move, provoked_along
from tests.rules.battlefield import Battle
from tests.rules.fight import refused

EDGES = [(1.5, 0, 0), (2, 1, 0), (3, 1, 0), (4.5, 2, 0), (5, 2, 1), (6, 3, 1), (14, 7, 1), (15, 7, 2)]


def farthest(mode, ground, metres):
    fight = Battle("A" + ground * 11, mode=mode)
    return max((x for x, _ in fight.ground.reachable(fight.table, fight["ana"], metres)), default=0)


@pytest.mark.parametrize(("metres", "in_spaces", "in_zones"), EDGES)
def test_both_conversions_at_their_edges(metres, in_spaces, in_zones):
    assert (spaces(metres), zones(metres)) == (in_spaces, in_zones)
    assert (farthest("tactical", ".", metres), farthest("cinematic", ".", metres)) == (in_spaces, in_zones)


@pytest.mark.parametrize("metres", [3, 4, 6, 7.5, 8, 9.5, 10, 14, 29.5, 30])
def test_difficult_ground_halves_the_metres_before_they_are_converted(metres):
    assert farthest("tactical", "~", metres) == spaces(metres / 2)
    assert farthest("cinematic", "~", metres) == zones(metres / 2)


def footwork(drawing, mode="tactical", slowed=False):
    fight = Battle(drawing, mode=mode)
    if mode == "cinematic":
        fight.do(Put("bo", *fight["ana"].place))
    if slowed:
        fight.do(Afflict(("ana",), "slowed"))
    fight.act("ana", "melee", "target bo", "boost 1").say("bo", "full-guard").say("ana", "pass")
    return fight.roll("ana", 1, 1).roll("bo", 1)


@pytest.mark.parametrize(
    ("mode", "slowed", "lit"),
    [
        ("tactical", False, {"C1", "D1", "E1"}),
        ("tactical", True, {"C1"}),
        ("cinematic", False, {"A1", "B1", "C1"}),
        ("cinematic", True, {"B1"}),
    ],
)
def test_footwork_has_its_own_allowance(mode, slowed, lit):
    fight = footwork("BA.....", mode, slowed)
    chance = chance_to_move(game_of(fight.table), fight["ana"])
    assert (chance.label, chance.words) == ("Footwork", ("footwork",))
    assert set(fight.lit("ana", chance.metres)) == lit
    assert chance_to_move(game_of(fight.table), fight["bo"]) is None


def test_footwork_pauses_for_an_opportunity_attack_at_the_step_that_leaves():
    fight = footwork("A~.. .B#.")
    legs = plan(game_of(fight.table), fight["ana"], Route.parse([fight.to("C1")]), 6)
    assert [leg.cost for leg in legs] == [4, 2]
    assert provoked_along(game_of(fight.table), fight["ana"], legs) == {}
    fight = footwork("A~. B##").say("ana", "footwork", "to 4,0")
    assert (fight.asked, fight.at("ana")) == (("bo", "opportunity"), "B1")
    assert fight.say("bo", "pass").at("ana") == "C1"
    assert chance_to_move(game_of(fight.table), fight["ana"]).metres == 14


def test_a_move_too_short_for_a_zone_is_a_reposition():
    fight = Battle("A..B", mode="cinematic").do(NameZone((1, 0), "The ford")).move("ana", "B1")
    with refused("takes 5 m of movement, and you have 4 m"):
        fight.move("ana", "C1")
    assert fight.act("ana", "move", "toward bo").at("ana") == "B1"
    assert "ana moves to The ford.\nana repositions inside The ford." in fight.log()


def test_the_cheapest_route_goes_round_difficult_ground():
    fight = Battle("A~~. ....").move("ana", "D1")
    assert fight["ana"].marked("moved") == 6


def test_foes_block_and_allies_are_passed_but_not_stood_on():
    fight = Battle("..BAC..")
    assert fight.lit("ana", 14) == {"F1": 4, "G1": 6}
    with refused("Someone is standing there"):
        fight.move("ana", "E1")
    with refused("The way is blocked"):
        fight.move("ana", "B1")
    assert fight.do(Adjust("bo", state="down")).move("ana", "B1").at("ana") == "B1"


@pytest.mark.parametrize(
    ("word", "reason"),
    [
        ("to 2,0", "Space is blocked"),
        ("to 0,2", "Space is dangerous"),
        ("to 2,2", "The way is blocked"),
        ("to 40,0", "off the map"),
        ("to 1e300,0", "off the map"),
        ("to 1,x", "not a number"),
        ("to 0,0", "where you stand"),
        ("difficult 2", "the ground says"),
    ],
)
def test_a_bad_route_says_why(word, reason):
    with refused(reason):
        Battle("A#. !..").act("ana", "move", word)


def test_someone_in_danger_can_walk_out():
    assert Battle("A!!.").do(Put("ana", 2, 0)).move("ana", "D1").at("ana") == "D1"


def test_toward_goes_round_a_wall_and_as_far_as_it_can():
    fight = Battle("A#B .#. .#. ...").sheet("ana", base_movement=6).act("ana", "move", "toward bo")
    assert fight.at("ana") == "B4"
    assert fight.turn("ana").act("ana", "move", "toward bo").at("ana") == "C2"


def test_toward_waits_behind_an_ally_in_a_corridor():
    assert Battle("A...CB").act("ana", "move", "toward bo").at("ana") == "D1"


def test_of_two_equal_routes_the_one_that_provokes_nobody_is_taken():
    fight = Battle("... A.. .B.").do(SetHold("ana", "bo", "engaged")).move("ana", "C2")
    assert fight.asked is None
    assert fight.table.engaged("ana") == ["bo"]


def test_the_preview_names_whom_a_route_provokes_unless_disengaged():
    fight = Battle("BA...").do(SetHold("ana", "bo", "engaged"))
    legs = plan(game_of(fight.table), fight["ana"], Route.parse(["to 6,0"]), 14)
    assert provoked_along(game_of(fight.table), fight["ana"], legs) == {"bo": 0}
    assert provoked_along(game_of(fight.act("ana", "disengage").table), fight["ana"], legs) == {}


def test_a_move_that_nobody_can_interrupt_is_one_line_in_the_log():
    fight = Battle("A.... #B###").do(SetHold("ana", "bo", "engaged"), Afflict(("bo",), "no-reactions"))
    assert fight.move("ana", "E1").at("ana") == "E1"
    assert fight.log().count("moves to") == 1


def test_a_hidden_foe_changes_nothing_until_the_walk_meets_it():
    fight = Battle("A.CB..").do(Conceal(("bo",), "hidden"))
    assert fight.lit("ana", 14) == Battle("A.C...").lit("ana", 14)
    assert fight.move("ana", "F1").at("ana") == "B1"
    assert fight["ana"].marked("moved") == 2
    assert fight.log().endswith("Something is in the way, and ana stops short.")


def test_a_wall_painted_during_an_interruption_ends_the_move():
    fight = Battle("BA...").do(SetHold("ana", "bo", "engaged")).move("ana", "E1")
    assert fight.do(Paint(((3, 0),), "blocked")).say("bo", "pass").at("ana") == "C1"


@pytest.mark.parametrize("mode", ["tactical", "cinematic"])
@pytest.mark.parametrize("seed", range(6))
def test_exactly_the_lit_cells_can_be_moved_to_and_at_the_cost_shown(mode, seed):
    rng = random.Random(seed)
    letters = [*"ABCD", *rng.choices(".....~~#!3", k=60)]
    rng.shuffle(letters)
    fight = Battle(" ".join("".join(letters[n : n + 8]) for n in range(0, 64, 8)), mode=mode)
    metres, routed = rng.choice((6, 7, 14)) * (1 if mode == "tactical" else 3), {}
    for name in (cell_name((x, y)) for x in range(8) for y in range(8)):
        try:
            legs = fight.ground.route(fight.table, fight["ana"], Route.parse([fight.to(name)]), metres)
        except Refusal:
            continue
        routed |= {name: sum(leg.cost for leg in legs)} if legs else {}
    assert routed == fight.lit("ana", metres)
