"""Real sizes (M1), and walls and doors (M2)."""

import pytest

from rules.abilities.targets import in_area
from rules.autopilot.habits import next_action
from rules.commands.play import EndTurn
from rules.commands.rulings import SetHold
from rules.commands.walls import DrawWalls, SetDoor, SetMap, SetSizes
from rules.core.ability import Targets
from rules.core.doors import door_word
from rules.core.holds import push
from rules.core.scene import Door
from rules.engine import game_of, offers
from rules.maps.grid import cell_name
from tests.rules.battlefield import Battle
from tests.rules.fight import refused

GATE = (200, 100, 200, 200)  # Between B2 and C2.


def sized(drawing, **sizes):
    fight = Battle(drawing)
    for name, size in sizes.items():
        fight.sheet(name, size=size)
    return fight.do(SetSizes(True))


def gated(drawing="....  .A.B  ....", rules="combined", **door):
    walls = (200, 0, 200, 100), (200, 200, 200, 300)
    return Battle(drawing, rules).do(DrawWalls(walls, (Door(GATE, **door),)))


def apart(fight):
    return game_of(fight.table).distance(fight["ana"], fight["bo"])


@pytest.mark.parametrize(("size", "metres"), [("medium", 8), ("large", 6), ("huge", 4)])
def test_m1_distance_is_between_the_nearest_spaces(size, metres):
    assert apart(sized("B...A ..... .....", bo=size)) == metres


def test_m1_a_stored_map_keeps_everyone_to_one_space():
    assert apart(Battle("B...A ..... .....").sheet("bo", size="huge")) == 8


def test_m1_a_route_must_fit_the_whole_body():
    fight = sized("A.#... ...... ..#..B", ana="large")
    assert set(fight.lit("ana", 14)) == {"A2"}


def test_m1_a_step_costs_double_if_any_of_the_body_enters_difficult_ground():
    assert sized("A....B ..~...", ana="large").lit("ana", 4) == {"B1": 4}


def test_m1_nobody_walks_through_any_space_of_a_large_foe():
    assert set(sized("AB.. ....", bo="large").lit("ana", 14)) == {"A2"}


def test_m1_whoever_no_longer_fits_steps_to_the_nearest_place():
    fight = sized("A... .... ...B", bo="large")
    assert (fight.at("ana"), fight.at("bo")) == ("A1", "C2")


def test_m1_someone_who_grows_makes_room():
    assert sized("A... .... ...B").sheet("bo", size="large").at("bo") == "C2"


def test_m1_heading_for_a_huge_foe_stops_at_its_side():
    assert sized("B.....A ....... .......", bo="huge").act("ana", "move", "toward bo").at("ana") == "D1"


def test_m1_a_push_stops_when_any_of_the_body_would_be_blocked():
    game = game_of(sized("AB.... ....#.", bo="large").table)
    push(game, "T5", game["ana"], [game["bo"]], "east")
    assert game["bo"].place == (4, 0)


@pytest.mark.parametrize(
    ("drawing", "mode", "metres", "end"),
    [
        ("A..... ...... .....B", "tactical", 20, "B2"),
        ("A..... ...... .....B", "tactical", 3, "E3"),
        ("A.!!.B", "tactical", 20, "D1"),
        ("A.#..B", "tactical", 20, "D1"),
        ("A... ...B", "cinematic", 99, "A1"),
    ],
)
def test_a4_a_pull_heads_for_its_user_until_something_stops_it(drawing, mode, metres, end):
    fight = Battle(drawing, mode=mode)
    place = fight.ground.pulled(fight.table, fight["ana"], fight["bo"], metres)
    assert cell_name(fight.ground.cell(place)) == end


def test_m1_an_area_takes_a_body_by_any_of_its_spaces():
    game = game_of(sized("B....A ...... ......", bo="huge").table)
    assert in_area(game, game["ana"], Targets(who="enemy", burst=2), (6, 4)) == [game["bo"]]


def test_m1_a_large_holder_carries_the_held_beside_them():
    fight = sized("A.B... ......", ana="large").do(SetHold("ana", "bo"))
    assert fight.ground.carried(fight.table, fight["ana"], (2, 0)) == [(fight["bo"], (6, 0))]


def test_m2_a_wall_stops_a_step():
    assert set(gated().lit("ana", 14)) == {"A1", "B1", "A2", "A3", "B3"}


def test_m2_a_line_that_only_touches_the_end_of_a_wall_is_stopped():
    fight = Battle("A.. ..B").do(DrawWalls(((100, 100, 100, 110),)))
    assert fight.lit("ana", 2) == {"B1": 2, "A2": 2}


def test_m2_a_space_with_a_wall_through_its_centre_is_blocked():
    with refused("is blocked"):
        Battle("A.. ..B").do(DrawWalls(((140, 40, 160, 60),))).move("ana", "B1")


@pytest.mark.parametrize(("arm", "action"), [("bow", "ranged"), ("spear", "melee")])
@pytest.mark.parametrize("is_open", [False, True])
def test_m2_a_closed_door_stops_shots_and_reach(arm, action, is_open):
    fight = Battle(".... .A.B ....", ana={"wields": [arm]}).do(DrawWalls(doors=(Door(GATE, is_open),)))
    assert bool(fight.offer("ana", action).barred) != is_open


def test_m2_nobody_is_close_through_a_wall():
    with refused("who are Close"):
        gated(".... .AB. ....").do(SetHold("ana", "bo"))


def test_m2_closing_a_door_between_two_ends_their_hold():
    fight = gated(".... .AB. ....", open=True).do(SetHold("ana", "bo"), SetDoor(GATE, open=False))
    assert not fight.table.holds


def test_m2_a_wall_stops_a_push():
    game = game_of(gated(".... AB.. ....").table)
    push(game, "T5", game["ana"], [game["bo"]], "away")
    assert game["bo"].place == (2, 2)


def test_m2_a_wall_stops_an_area():
    game = game_of(gated(".... .AB. ....").table)
    assert in_area(game, game["ana"], Targets(who="enemy", burst=6), (0, 2)) == []


def test_m2_opening_a_door_is_a_small_action():
    fight = gated()
    ready = fight["ana"].ready
    fight.act("ana", "door", door_word(GATE))
    assert (fight.table.scene.doors[0].open, fight["ana"].ready) == (True, ready - 1)


def test_m2_with_strikes_a_door_takes_the_action():
    assert "no action left" in gated(rules="braces").act("ana", "door").offer("ana", "door").barred


def test_m2_a_locked_door_stays_shut():
    with refused("It is locked"):
        gated(locked=True).act("ana", "door")


@pytest.mark.parametrize(("drawing", "secret"), [(".... A..B ....", False), (".... .A.B ....", True)])
def test_m2_a_far_or_secret_door_is_not_on_offer(drawing, secret):
    assert "door" not in [offer.word for offer in offers(gated(drawing, secret=secret).table, "ana")]


def test_m2_a_door_does_not_close_on_someone():
    fight = Battle(".... .A.B ....").do(DrawWalls(doors=(Door((150, 100, 150, 200), open=True),)))
    with refused("in the doorway"):
        fight.act("ana", "door")


def test_m2_a_new_map_moves_only_those_with_no_legal_place():
    fight = Battle("AC... ....B").do(SetMap(3, 2, walls=((150, 0, 150, 60),)))
    assert [fight.at(name) for name in ("ana", "cy", "bo")] == ["A1", "B2", "C2"]


def piloted(fight, name):
    while not isinstance(command := next_action(game_of(fight.table), fight[name]), EndTurn):
        if command.action == "melee":
            break
        fight.do(command)
    return command


@pytest.mark.parametrize("drawing", ["...... A....B ......", "...... .AB... ......"])
def test_m2_the_autopilot_opens_a_door_that_is_the_way(drawing):
    assert piloted(gated(drawing).turn("bo"), "bo").action == "melee"


def test_m2_the_autopilot_leaves_a_locked_door_alone():
    assert isinstance(piloted(gated("...... A....B ......", locked=True).turn("bo"), "bo"), EndTurn)


def test_m2_the_autopilot_goes_round_a_wall():
    fight = Battle(".AB. .... ....").do(DrawWalls(((200, 0, 200, 200),))).turn("bo")
    assert piloted(fight, "bo").action == "melee"
