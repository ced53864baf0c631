"""The Guide's commands for the scene, and what makes one sound."""

import random

import pytest
from msgspec.structs import replace

from rules.codec import table_from, to_data
from rules.commands.encounter import Begin, Join
from rules.commands.rulings import Put, SetHold
from rules.commands.scene import NameZone, Paint, Resize, SetImage, SetMode
from rules.core.fighter import Fighter, Passing
from rules.core.refusal import Refusal
from rules.core.scene import Scene, Stretch, ZoneName
from rules.core.table import Table
from rules.engine import apply, game_of
from rules.soundness import faults
from tests.rules.battlefield import Battle
from tests.rules.fight import Fight, refused
from tests.rules.random_play import CONFIGURATIONS, random_move, random_ruling, random_table


def places(table):
    return {key: fighter.place for key, fighter in table.fighters.items()}


def test_the_line_is_laid_on_a_map_with_distances_and_holds_kept():
    fight = Fight("combined").do(Put("cy", -12), Put("dax", 50), SetHold("ana", "bo"), SetMode("tactical"))
    game = game_of(fight.table)
    assert [game.distance(game["ana"], game[key]) for key in ("bo", "cy", "dax")] == [2, 12, 50]
    assert fight.table.holding("ana") == ["bo"]


def test_positions_and_terrain_survive_every_mode():
    fight = Battle("A.~......B ..#....... C....!...D")
    before = places(fight.table), fight.table.scene
    fight.do(SetMode("cinematic"))
    assert (fight.at("ana"), fight.at("bo")) == ("A1", "B1")
    fight.do(SetMode("story"), SetMode("tactical"))
    assert (places(fight.table), fight.table.scene) == before


def test_a_hold_across_the_border_of_two_zones_is_kept():
    fight = Battle("....AB....").do(SetHold("ana", "bo"), SetMode("cinematic"))
    assert fight.table.holding("ana") == ["bo"]
    assert fight.do(SetMode("tactical")).table.holding("ana") == ["bo"]


@pytest.mark.parametrize("map_first", [True, False])
def test_the_sides_start_apart_and_each_fighter_has_a_space(map_first):
    cast = [Fighter(id=str(n), name="X", side=("heroes", "foes")[n % 2]) for n in range(12)]
    table, commands = Table(phase="prepared"), [Join(tuple(cast)), SetMode("tactical")]
    for command in reversed(commands) if map_first else commands:
        table, _ = apply(table, command)
    assert len(set(places(table).values())) == 12
    assert all((fighter.passing.x < 20) == (fighter.side == "heroes") for fighter in table.fighters.values())


def test_the_guide_puts_anyone_anywhere_and_beginning_leaves_them_there():
    fight = Battle("A#. ..B")
    fight.table.phase = "prepared"
    assert fight.do(Put("ana", 2.9, -0.4), Begin(roll=False))["ana"].place == (2, 0)
    with refused("off the map"):
        fight.do(Put("ana", 5, 0))


def test_a_newcomer_keeps_a_free_place_and_is_moved_off_a_taken_one():
    cast = [Fighter(id=key, name=key, passing=Passing(x=4, y=2)) for key in ("one", "two")]
    fight = Battle("A... ....").do(Join(tuple(cast)))
    assert (fight.at("one"), fight.at("two")) == ("C2", "C1")


def test_shrinking_crops_the_terrain_and_brings_everyone_in():
    fight = Battle("A~.# ...B").do(Resize(2, 1))
    assert (fight.table.scene.spaces, fight.at("bo")) == ((".~",), "B1")


def test_terrain_is_stored_compactly_and_survives_json():
    fight = Battle("A").do(Resize(60, 60), Paint(((1, 1), (2, 1)), "railing", 4), Paint(((2, 1),), "open"))
    assert fight.table.scene.spaces == ("", ".4")
    fight.do(SetMode("cinematic"), NameZone((1, 0), "  The   gate "), SetImage("ab12"))
    assert fight.ground.describe((14, 4)) == "The gate"
    assert table_from(to_data(fight.table)) == fight.table
    assert fight.do(NameZone((1, 0), "")).ground.describe((14, 4)) == "Zone B1"


@pytest.mark.parametrize(
    ("mode", "command", "reason"),
    [
        ("story", Paint(((0, 0),), "blocked"), "no map"),
        ("tactical", Resize(61, 5), "width in Spaces must be from 1 to 60"),
        ("cinematic", Resize(5, 13), "height in Zones must be from 1 to 12"),
        ("tactical", Paint(((-1, 0),), "blocked"), "off the map"),
        ("tactical", Paint(((0, 0),), "railing", 7), "from 2 to 6"),
        ("tactical", NameZone((0, 0), "Gate"), "Only a Cinematic map"),
        ("cinematic", NameZone((0, 0), "x" * 31), "from 1 to 30"),
        ("tactical", SetImage("../secret"), "not the key"),
    ],
)
def test_a_bad_command_says_why(mode, command, reason):
    with refused(reason):
        Battle("AB").do(SetMode(mode), command)


@pytest.mark.parametrize(
    "absurd",
    [
        {"columns": 0},
        {"rows": 10**9},
        {"mode": "story", "columns": -3},
        {"spaces": ("......",)},
        {"spaces": ("",) * 6},
        {"spaces": (".<.",)},
        {"zones": ("..",)},
        {"names": (ZoneName((3, 3), "Gate"),)},
        {"names": (ZoneName((0, 0), "a\0"),)},
        {"names": (ZoneName((0, 0), "Gate"),) * 2},
        {"image": "/etc/passwd"},
        {"stretches": (Stretch(4, 2),)},
        {"stretches": (Stretch(0, 1e300),)},
        {"stretches": (Stretch(0, 1),) * 41},
    ],
)
def test_an_absurd_scene_is_not_sound(absurd):
    scene = Scene(mode="tactical", columns=5, rows=5)
    assert not list(faults(Table(scene=scene)))
    assert list(faults(Table(scene=replace(scene, **absurd))))


def test_an_absurd_position_is_not_sound():
    assert list(faults(Table(fighters={"a": Fighter(id="a", name="A", passing=Passing(y=1e300))})))


def random_setting(rng):
    cells = tuple((rng.randrange(rng.choice((2, 6))), rng.randrange(2)) for _ in range(3))
    terrain = rng.choice(("open", "difficult", "blocked", "dangerous", "railing"))
    mode = rng.choice(("story", "tactical", "tactical", "cinematic"))
    return rng.choice((SetMode(mode), Resize(rng.randint(1, 7), rng.randint(1, 4)), Paint(cells, terrain)))


@pytest.mark.parametrize("rules", CONFIGURATIONS)
@pytest.mark.parametrize("seed", range(5))
def test_random_fights_on_changing_maps_stay_sound(rules, seed):
    rng = random.Random(seed)
    table, _ = apply(random_table(rng, CONFIGURATIONS[rules]), SetMode("tactical"))
    for _ in range(200):
        pick = rng.random()
        command = random_setting(rng) if pick < 0.15 else random_ruling(rng, table) if pick < 0.25 else None
        try:
            table, _ = apply(table, command or random_move(rng, table) or random_setting(rng))
        except Refusal:
            continue
        game = game_of(table)
        assert not list(faults(table))
        assert all(game.close(game[a], game[b]) for a, b in table.engagements)
        if table.scene.mode != "story":
            assert all(game.ground.locate(place) in game.ground.grid for place in places(table).values())
