"""Sight (M3), and exploring (M4)."""

from itertools import product
from random import Random

import pytest
from msgspec.structs import replace

from rules.commands.encounter import Begin, Explore
from rules.commands.play import EndTurn
from rules.commands.rulings import Put
from rules.commands.walls import DrawWalls, PaintFog, SetDoor, SetFog, SetSizes
from rules.core.scene import Door
from rules.maps import masks
from rules.maps.grid import Grid, cell_name
from rules.maps.shadows import seen_from
from tests.rules.battlefield import Battle
from tests.rules.fight import refused

GATE = (200, 100, 200, 200)
WEST = {"A1", "B1", "A2", "B2", "A3", "B3"}


def fogged(drawing="..... .A..B .....", **door):
    walls = (200, 0, 200, 100), (200, 200, 200, 300)
    return Battle(drawing).do(DrawWalls(walls, (Door(GATE, **door),)), SetFog(True))


def vision(fight):
    return fight.ground.vision(fight.table)


def names(mask):
    return set(map(cell_name, masks.cells_in(mask)))


@pytest.mark.parametrize("seed", range(12))
def test_m3_sight_is_just_the_spaces_to_which_there_is_a_line(seed):
    rng = Random(seed)
    columns, rows, step = rng.randint(8, 22), rng.randint(8, 22), (50, 100, 7)[seed % 3]
    ends = [(rng.randrange(0, 100 * columns, step), rng.randrange(0, 100 * rows, step)) for _ in range(14)]
    walls = tuple((x, y, x + rng.randrange(step, 500, step), y + step * rng.randint(-4, 4)) for x, y in ends)
    painted = tuple("".join(rng.choices(".#", (30, seed % 4), k=columns)) for _ in range(rows))
    grid, cells = Grid(columns, rows, painted, walls), list(product(range(columns), range(rows)))
    for eye in rng.sample(cells, 6):
        assert names(seen_from(grid, eye)) == {cell_name(cell) for cell in cells if grid.in_sight(eye, cell)}


def test_m3_any_hero_sees_for_the_party():
    assert len(names(vision(fogged("....C .A..B .....")).in_sight)) == 15


def test_m3_blocked_spaces_stop_sight():
    assert names(vision(Battle("A.#.B").do(SetFog(True))).in_sight) == {"A1", "B1", "C1"}


def test_m3_ground_is_remembered_and_a_foe_is_not():
    fight = fogged(open=True).do(SetDoor(GATE, open=False))
    assert "E2" in names(vision(fight).known) - names(vision(fight).in_sight)
    assert fight["bo"].hidden


def test_m3_what_was_seen_along_a_route_is_remembered():
    assert "E2" in names(vision(fogged("A.... ....B .....", open=True).move("ana", "A3")).known)


def test_m3_a_large_foe_is_seen_by_any_of_its_spaces():
    fight = (
        Battle("A#.B. .#... .....").sheet("bo", size="large").do(SetFog(True), PaintFog(((4, 1),), "reveal"))
    )
    assert fight["bo"].hidden
    assert not fight.do(SetSizes(True))["bo"].hidden


def test_m3_a_foe_out_of_sight_cannot_be_headed_for():
    with refused("not at this table|not on offer"):
        fogged().act("ana", "move", "toward bo")


def test_m3_the_guide_reveals_spaces_and_whoever_is_on_them():
    assert not fogged().do(PaintFog(((4, 1),), "reveal"))["bo"].hidden


def test_m3_the_guide_covers_spaces_that_are_in_line():
    assert names(vision(fogged().do(PaintFog(((0, 0),), "cover"))).known) == WEST - {"A1"}


def test_m3_covered_spaces_can_be_left_to_sight_again():
    fight = fogged().do(PaintFog(((0, 0),), "cover"), PaintFog(((0, 0),), "sight"))
    assert names(vision(fight).known) == WEST


def test_m3_a_door_is_remembered_as_it_was_last_seen():
    fight = fogged().do(DrawWalls(((100, 0, 100, 300),)), Put("ana", 0, 0), SetDoor(GATE, open=True))
    assert vision(fight).for_players.doors == (Door(GATE, open=False),)


def test_m3_without_fog_nobody_is_hidden_by_it():
    assert not fogged().do(SetFog(False))["bo"].hidden


def exploring(**door):
    fight = fogged(**door)
    fight.table = replace(fight.table, phase="prepared", turn="", round=0)
    return fight.do(Explore())


def test_m4_exploring_heroes_move_and_open_doors_for_nothing():
    fight = exploring().act("ana", "door")
    for cell in ("D2", "A2") * 4:
        fight.move("ana", cell)
    assert (fight.at("ana"), fight["ana"].ready) == ("A2", fight["ana"].build.ad)


def test_m4_nobody_attacks_while_exploring():
    with refused("has not begun"):
        exploring(open=True).move("ana", "D2").act("ana", "melee", "target bo")


def test_m4_no_turn_can_end_while_exploring():
    with refused("No fight"):
        exploring().do(EndTurn())


def test_m4_the_fight_begins_from_where_everyone_stands_with_all_their_movement():
    fight = exploring(open=True).move("ana", "D2").do(Begin(roll=False))
    assert (fight.table.turn, fight.at("ana")) == ("ana", "D2")
    assert fight.offer("ana", "move").form.fields[0].metres == 14


def shown_from_a2(*walls):
    """Column A is known, and the rest is covered."""
    fight = Battle("... A.. ..B").do(DrawWalls(walls), SetFog(True))
    covered = tuple((x, y) for x in (1, 2) for y in range(3))
    return vision(fight.do(PaintFog(covered, "cover"))).for_players.walls


def test_m3_a_wall_is_not_shown_past_the_one_that_hides_its_end():
    assert (0, 100, 80, 100) in shown_from_a2((0, 100, 100, 100), (80, 0, 80, 300))


def test_m3_a_scrap_of_wall_does_not_float_in_the_fog():
    assert shown_from_a2((130, 130, 135, 150), (135, 150, 130, 170)) == ()


def test_m3_a_long_wall_just_past_the_known_is_shown():
    assert shown_from_a2((130, 0, 130, 300)) == ((130, 0, 130, 300),)
