"""Drawing walls and doors, the letters on tokens, and pointing."""

import pytest

from encounters import pointing
from rules.commands.forces import Surrender
from rules.commands.rulings import Conceal, Put
from rules.commands.scene import Resize
from rules.commands.sheet import EditSheet
from rules.commands.walls import DrawWalls
from rules.core.scene import Door
from sheets.models import Character
from tests.web.maps.test_map_screens import drawn, sheet, tap
from web.maps.letters import lettered

pytestmark = pytest.mark.django_db


@pytest.fixture(autouse=True)
def no_pointers(monkeypatch):
    monkeypatch.setattr(pointing, "_latest", {})


def test_a_wall_is_erased_one_space_at_a_time(fight, change):
    change("wall", line="0,400,300,400")
    change("unwall", lines="100,400,200,400")
    assert fight.scene.walls == ((0, 400, 100, 400), (200, 400, 300, 400))


def test_a_door_is_set_into_the_wall_that_it_is_drawn_on(fight, change):
    change("wall", line="10,405,390,405")
    change("door", line="200,400,100,400")
    assert fight.scene.walls == ((10, 405, 100, 400), (200, 400, 390, 405))
    assert [door.line for door in fight.scene.doors] == [(200, 400, 100, 400)]


def test_a_door_leaves_the_walls_that_only_meet_it(fight, change):
    for line in ("0,400,100,400", "100,400,100,500"):
        change("wall", line=line)
    before = fight.scene.walls
    change("door", line="100,400,200,400")
    assert fight.scene.walls == before


def test_the_guide_locks_a_door_from_the_panel(client, fight, change):
    change("door", line="0,400,100,400")
    assert ">Lock<" in client.get(fight.url("cell/"), {"cell": "0,3", "editing": ""}).text
    change("set-door", line="0,400,100,400", locked="on")
    assert "Closed, locked door" in drawn(fight, fight.guide, "dashboard")["map-doors"]


def test_fog_and_sizes_are_switched(fight, change):
    change("fog", setting="on")
    change("sizes", setting="on")
    change("fog", setting="off")
    assert (fight.scene.fog, fight.scene.sizes) == (False, True)


@pytest.mark.parametrize(
    ("what", "values", "reason"),
    [
        ("wall", {"line": "1,2,3"}, "four whole numbers"),
        ("wall", {"line": "100,100,100,100"}, "two different ends"),
        ("door", {"line": "0,0,99999,0"}, "far off the map"),
        ("unwall", {}, "Pick the walls"),
        ("set-door", {"line": "0,0,100,0", "open": "on"}, "no door there"),
        ("paint-fog", {"cells": "0,0", "brush": "reveal"}, "Turn fog on"),
    ],
)
def test_bad_input_says_why(change, what, values, reason):
    assert reason in change(what, **values).text


@pytest.mark.parametrize(
    ("names", "letters"),
    [
        (["Raider 12", "Old Tam", "Kestrel"], ["R12", "OT", "Ke"]),
        (["Bandit Captain", "Bog Crawler"], ["BC", "BoC"]),
        (["Raider 1", "Rat 1", "Rat 2"], ["R1", "Ra1", "Ra2"]),
        (["Stranger", "Stranger", "Stone"], ["St", "St2", "So"]),
        (["🇳🇿 Kiwi", "👩‍👩‍👧", "E\u0301a"], ["🇳🇿K", "👩‍👩‍👧", "E\u0301a"]),
        (["“Red” Meg", "?"], ["RM", "?"]),
    ],
)
def test_letters_are_distinct_and_whole(names, letters):
    assert list(lettered({str(key): name for key, name in enumerate(names)}).values()) == letters


def test_a_disguised_foes_token_has_no_portrait(fight):
    Character.objects.filter(pk__in=[fight.near, fight.far]).update(portrait="portraits/abcdef12.jpg")
    fight.do(Conceal((fight.far,), "disguised", "Stranger"))
    tokens = drawn(fight, None, "table")["map-tokens"]
    assert [f"/portrait/{key}/" in tokens for key in (fight.near, fight.far)] == [True, False]


def test_a_pointer_reaches_every_screen(client, fight):
    client.force_login(fight.bo.user)
    client.post(fight.url("point/"), {"cell": "2,3"})
    for screen in (sheet(fight), drawn(fight, None, "table"), drawn(fight, fight.guide, "dashboard")):
        assert f"{fight.bo.name} points at C4." in screen["map-pointer"]


def test_pointing_at_a_prepared_map_is_not_shown_to_players(client, fight):
    running, fight.id = fight.id, fight.prepare()
    client.post(fight.url("scene/reuse/"), {"encounter": running})
    assert client.post(fight.url("point/"), {"cell": "2,3"}).status_code == 204
    assert "points" not in sheet(fight)["map-pointer"]


def test_a_pointer_fades(fight, monkeypatch):
    monkeypatch.setattr(pointing, "SECONDS", 0)
    pointing.point(fight.campaign.pk, fight.id, (0, 0), "Ann")
    assert "points" not in sheet(fight)["map-pointer"]


def test_a_huge_fighter_is_drawn_and_tapped_on_all_nine_spaces(client, fight, change):
    fight.do(Resize(20, 12), Put(fight.far, 24, 8), EditSheet(fight.far, {"size": "huge"}))
    change("sizes", setting="on")
    assert 'data-cell="12,4" transform="translate(540 220) scale(3)"' in sheet(fight)["map-tokens"]
    assert "Raider 2" in tap(client, fight, "14,6").text


@pytest.mark.parametrize(
    ("door", "cell", "says"),
    [
        (Door((100, 100, 200, 100)), "1,0", 'value="door 100,100,200,100"'),
        (Door((100, 100, 200, 100), locked=True), "1,0", "It is locked."),
        (Door((400, 300, 400, 400)), "4,3", "Stand beside it"),
    ],
)
def test_a_players_tap_offers_a_door_or_says_why_not(client, fight, door, cell, says):
    fight.do(DrawWalls(doors=(door,)))
    assert says in tap(client, fight, cell).text


def test_a_secret_door_is_not_in_the_panel(client, fight):
    fight.do(DrawWalls(doors=(Door((100, 100, 200, 100), secret=True),)))
    assert "door" not in tap(client, fight, "1,0").text


def test_the_guide_sees_the_players_map(client, fight, change):
    change("wall", line="300,0,300,800")
    change("fog", setting="on")
    page = client.get(fight.url("scene/"), {"as": "player"}).text
    assert [f'data-token="{key}"' in page for key in (fight.near, fight.far)] == [True, False]


def test_a_revealed_space_shows_its_foe(fight, change):
    change("wall", line="300,0,300,800")
    change("fog", setting="on")
    change("paint-fog", cells="4,1", brush="reveal")
    assert f'data-token="{fight.far}"' in sheet(fight)["map-tokens"]


def test_another_process_hears_a_pointer(monkeypatch):
    said = []
    monkeypatch.setattr(pointing.wake, "notify", lambda campaign, message: said.append(message))
    pointing.point(7, 8, (2, 3), "Ann")
    sent, _ = pointing._latest.pop(7)
    pointing.hear(*said)
    assert pointing.latest(7) == sent


def test_the_order_shows_a_whole_flag(client, fight):
    fight.do(EditSheet(fight.near, name="🇳🇿 Kiwi"))
    assert 'data-initial="🇳🇿"' in client.get(f"/tv/{fight.campaign.table_token}/").text


def test_the_fallen_do_not_cover_a_large_fighter_who_stands_over_them(fight, change):
    fight.do(Resize(20, 12), Put(fight.far, 24, 8), EditSheet(fight.far, {"size": "huge"}))
    change("sizes", setting="on")
    fight.do(Surrender((fight.near,)), Put(fight.near, 26, 10))
    assert 'data-cell="13,5" transform="translate(553 207) scale(0.4)"' in sheet(fight)["map-tokens"]
