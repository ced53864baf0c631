"""Bringing in a map: a Universal VTT file, a picture with a margin, or another encounter's."""

import base64
import json
from io import BytesIO

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from PIL import Image

from encounters import map_files, map_pictures, universal_vtt
from rules.commands.scene import NameZone, SetMode
from rules.core.scene import Door
from tests.encounters.bridge import Bridge

pytestmark = pytest.mark.django_db


def png(size=(60, 40), margin=0):
    picture, encoded = Image.new("RGB", size, "red"), BytesIO()
    picture.paste("blue", (margin, margin, size[0] - margin, size[1] - margin))
    picture.save(encoded, "PNG")
    return encoded.getvalue()


def corners(*points):
    return [{"x": x, "y": y} for x, y in points]


def cellar(size=(6, 4), **changes):
    """Its corner is at (10, 20) of a larger drawing, whose other walls it still lists."""
    file = {
        "resolution": {"map_origin": {"x": 10, "y": 20}, "map_size": corners(size)[0], "pixels_per_grid": 10},
        "line_of_sight": [corners((13, 15), (13, 21), (13, 21)), corners((40, 20), (40, 24))],
        "objects_line_of_sight": [corners((15.25, 23), (15.75, 23))],
        "portals": [{"bounds": corners((13, 21), (13, 22)), "closed": False}],
        "image": base64.b64encode(png()).decode(),
    }
    return json.dumps(file | changes)


@pytest.fixture
def upload(change):
    def send(data, name="cellar.dd2vtt"):
        data = data.encode() if isinstance(data, str) else data
        return change("picture", picture=SimpleUploadedFile(name, data))

    return send


def stored_picture(fight):
    with Image.open(map_pictures.path_of(fight.campaign.pk, fight.scene.image)) as picture:
        return picture.convert("RGB")


def test_a_file_sets_the_size_walls_doors_and_fog(fight, upload):
    upload(cellar())
    scene = fight.scene
    assert (scene.columns, scene.rows, scene.fog, stored_picture(fight).size) == (6, 4, True, (60, 40))
    assert scene.walls == ((300, 0, 300, 100), (525, 300, 575, 300))
    assert [(door.line, door.open) for door in scene.doors] == [((300, 100, 300, 200), True)]


def test_only_those_without_a_place_are_moved(fight, upload):
    before = {key: fighter.place for key, fighter in fight.table(fight.id).fighters.items()}
    upload(cellar())
    after = fight.table(fight.id).fighters
    assert [key for key in before if after[key].place != before[key]] == [fight.archer]


@pytest.mark.parametrize("data", [cellar(), png()], ids=["file", "picture"])
def test_from_story_mode_an_upload_is_one_step_to_undo(fight, upload, data):
    fight.do(SetMode("story"))
    before = fight.stored()
    upload(data, "download")
    assert (fight.scene.mode, bool(fight.scene.image)) == ("tactical", True)
    fight.undo(fight.id)
    assert fight.stored() == before


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_file_that_windows_saved_reads_the_same(encoding):
    assert universal_vtt.read(cellar().encode(encoding)) == universal_vtt.read(cellar().encode())


def test_a_file_may_have_nothing_but_a_size(fight, upload):
    upload('{"resolution": {"map_size": {"x": 5, "y": 7}}, "portals": null}')
    assert (fight.scene.rows, fight.scene.walls, fight.scene.image) == (7, (), "")


def test_a_picture_that_ends_inside_a_space_is_not_stretched(fight, upload):
    upload(cellar(size=(7.5, 4)))
    assert (fight.scene.columns, stored_picture(fight).size) == (8, (64, 40))


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        (cellar()[:-40], "truncated"),
        ("", "damaged"),
        ("{}", "missing required field `resolution`"),
        (cellar(size=(61, 4)), "61 × 4 Spaces"),
        (cellar(size=(0, 4)), "0 × 4 Spaces"),
        (cellar(line_of_sight=[[{"x": "a", "y": 1}]]), "line_of_sight[0][0].x"),
        (cellar(line_of_sight=[corners((1e99, 0), (0, 0))]), "line_of_sight[0][0].x"),
        (cellar(portals=[{"bounds": []}]), "portals[0].bounds"),
        (cellar(image="abcde"), "not base64"),
        (cellar(image="abcd"), "The picture in that file"),
    ],
    ids=lambda value: value[:20],
)
def test_a_damaged_file_is_refused_with_the_reason(fight, upload, text, reason):
    before, reply = fight.scene, upload(text)
    assert (reply.status_code, fight.scene) == (422, before)
    assert reason in reply.text


def test_too_many_walls_are_refused(upload, monkeypatch):
    monkeypatch.setattr(map_files, "MAX_WALLS", 1)
    assert "has 2 wall segments" in upload(cellar()).text


def test_a_file_over_the_upload_limit_is_refused(upload, settings):
    settings.MAX_UPLOAD_SIZE = 2**20
    assert "over 1 MB" in upload(cellar(padding=" " * 2**20)).text


def line_up(fight, change, margin, **more):
    margins = dict.fromkeys(("left", "top", "right", "bottom"), margin)
    return change("grid", **{"image": fight.scene.image, "width": 10, "height": 6, **margins, **more})


def test_lining_up_cuts_off_the_margin(fight, upload, change):
    upload(png((240, 160), margin=20), "map.png")
    line_up(fight, change, 20)
    picture = stored_picture(fight)
    assert (fight.scene.columns, fight.scene.rows, picture.size) == (10, 6, (200, 120))
    red, _, blue = picture.getpixel((2, 2))
    assert red < 60 < 200 < blue


@pytest.mark.parametrize(
    ("values", "reason"),
    [({"left": 60}, "leave nothing"), ({"image": "0a"}, "just changed"), ({"width": 61}, "1 to 60")],
)
def test_a_bad_lining_up_is_refused(fight, upload, change, values, reason):
    upload(png(), "map.png")
    assert reason in line_up(fight, change, 0, **values).text


def test_a_map_is_used_again(client, fight, upload, change):
    upload(cellar())
    first, old = fight.id, fight.scene
    fight.id = fight.prepare()
    assert "(6 × 4)</option>" in client.get(fight.url("scene/")).text
    change("reuse", encounter=first)
    assert (fight.scene.image, fight.scene.walls, fight.scene.fog) == (old.image, old.walls, True)
    assert [Door(door.line, door.open) for door in fight.scene.doors] == [Door((300, 100, 300, 200), True)]


def test_a_cinematic_map_is_used_again_with_its_names(fight, change):
    fight.do(SetMode("cinematic"), NameZone((0, 1), "Mill"))
    first, old = fight.id, fight.scene
    fight.id = fight.prepare()
    change("reuse", encounter=first)
    assert fight.scene == old


def test_another_campaigns_map_cannot_be_used(change):
    assert change("reuse", encounter=Bridge().id).text == "Pick an encounter that has a map."
