"""Shots, Shoves, pushes and holds on a map."""

import random

import pytest

from rules.commands.rulings import Grant, Put, SetHold
from rules.commands.scene import Paint
from rules.core.holds import push
from rules.engine import game_of, question
from rules.maps.grid import Grid
from tests.rules.battlefield import Battle
from tests.rules.fight import refused


@pytest.mark.parametrize("mode", ["tactical", "cinematic"])
def test_blocked_ground_stops_a_shot(mode):
    fight = Battle("A.#.B ..... ..D..", "braces", mode, ana={"wields": ["bow"]})
    with refused("Something blocks the shot"):
        fight.act("ana", "ranged", "target bo")
    assert fight.act("ana", "ranged", "target dax").asked[0] == "ana"


def test_a_spear_does_not_reach_through_a_wall():
    assert not Battle("A.B", ana={"wields": ["spear"]}).offer("ana", "melee").barred
    assert Battle("A#B", ana={"wields": ["spear"]}).offer("ana", "melee").barred


def test_sight_is_the_same_from_either_end_and_a_diagonal_wall_is_solid():
    rng = random.Random(1)
    grid = Grid(9, 9, tuple("".join(rng.choices("....#", k=9)) for _ in range(9)))
    cells = list(grid.around((0, 0)))
    assert all(grid.in_sight(a, b) == grid.in_sight(b, a) for a in cells for b in cells)
    assert not Grid(3, 3, (".#", "#")).in_sight((0, 0), (2, 2))


def test_the_ranged_penalty_counts_the_zones_between():
    fight = Battle("A...B", "braces", "cinematic", ana={"wields": ["bow"]})
    assert "− 4 (range)" in fight.act("ana", "ranged", "target bo").roll("ana", 6).log()


def shove(fight):
    return fight.do(Grant("ana", "contact")).act("ana", "shove", "target bo")


@pytest.mark.parametrize(
    ("drawing", "penalty", "lands"), [("AB!", 0, "C1"), ("AB3!", 3, "D1"), ("AB2", 2, "B1")]
)
def test_a_shove_towards_danger_fills_in_the_penalty(drawing, penalty, lands):
    fight = shove(Battle(drawing, "braces"))
    assert question(fight.table).form.fields[0].default == f"penalty {penalty}"
    fight.say("").roll("ana", 8)
    assert (fight.at("bo"), fight.asked) == (lands, ("", "terrain-harm"))


@pytest.mark.parametrize("drawing", ["!AB.", "AB.!", "AB#!", "AB2.", "AB"])
def test_other_shoves_do_not_trouble_the_guide(drawing):
    assert shove(Battle(drawing, "braces")).asked == ("ana", "shove")


def test_a_railed_zone_guards_the_dangerous_one_beside_it():
    fight = Battle("AB!", "braces", "cinematic").do(Put("ana", 14, 4), Paint(((1, 0),), "railing", 3))
    assert "− 3 (terrain)" in shove(fight).say("").roll("ana", 8).log()
    assert fight.at("bo") == "C1"


@pytest.mark.parametrize(
    ("drawing", "lands"),
    [("AB....", "D1"), ("AB.#", "C1"), ("AB.D", "C1"), ("AB", "B1"), ("AB!!", "C1"), ("AB2!", "C1")],
)
def test_a_push_is_two_spaces_unless_something_stops_it(drawing, lands):
    fight = Battle(drawing)
    push(game_of(fight.table), "G11", fight["ana"], [fight["bo"]], "away")
    assert fight.at("bo") == lands


@pytest.mark.parametrize(("mode", "ends"), [("tactical", ("A3", "B3")), ("cinematic", ("B2", "B2"))])
def test_a_dragged_hold_moves_as_one(mode, ends):
    fight = Battle("AB .. .. ..", mode=mode)
    if mode == "cinematic":
        fight.do(Put("ana", 14, 4))
    fight.do(SetHold("ana", "bo"))
    push(game_of(fight.table), "G6", fight["ana"], [fight["bo"], fight["ana"]], "south")
    assert (fight.at("ana"), fight.at("bo")) == ends
    assert fight.table.holding("ana") == ["bo"]


def test_a_larger_holder_carries_the_held_through_a_doorway():
    fight = Battle("A.... B.###", "braces").sheet("ana", size="large").do(SetHold("ana", "bo"))
    fight.move("ana", "E1")
    assert (fight.at("bo"), fight.table.holding("ana")) == ("D1", ["bo"])


def test_a_snare_draws_its_catch_to_a_free_space():
    fight = Battle("ACB ...")
    assert fight.ground.beside(fight.table, fight["ana"], fight["bo"]) == (2, 2)
