"""The Guide's scene editor."""

from io import BytesIO

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from PIL import Image

from encounters import lifecycle, map_pictures
from rules.core.scene import Stretch
from sheets.models import Campaign

pytestmark = pytest.mark.django_db


def picture(size=(40, 30)):
    encoded = BytesIO()
    Image.new("RGB", size, "green").save(encoded, "PNG")
    return SimpleUploadedFile("map.png", encoded.getvalue())


def test_it_is_the_guides_alone(client, fight, change):
    assert client.get(fight.url("scene/")).status_code == 200
    assert client.get(f"/c/{fight.campaign.pk}/table/{fight.camp}/scene/").status_code == 404
    client.force_login(fight.ann.user)
    assert client.get(fight.url("scene/")).status_code == 403
    assert change("mode", mode="story").status_code == 403


def test_a_prepared_map_is_there_when_the_fight_begins(fight, change):
    lifecycle.end(fight.guide, fight.id)
    assert change("mode", mode="story").text == "This encounter has ended."
    fight.id = fight.prepare()
    change("mode", mode="tactical")
    change("size", width=6, height=4)
    change("paint", cells="1,0 2,0", terrain="railing", penalty=4)
    change("put", fighter=fight.warden, cell="5,3")
    lifecycle.begin(fight.guide, fight.id, roll=False)
    assert (fight.scene.columns, fight.scene.spaces) == (6, (".44",))
    assert fight.table(fight.id).fighters[fight.warden].place == (10, 6)


def test_undo_restores_the_map_and_everyone_on_it(fight, change):
    before = fight.stored()
    change("size", width=2, height=2)
    assert fight.stored() != before
    fight.undo(fight.id)
    assert fight.stored() == before


def test_stretches_of_the_line_are_marked_and_cleared(fight, change):
    change("mode", mode="story")
    change("mark", start=9, end=4, terrain="blocked")
    assert fight.scene.stretches == (Stretch(4, 9, "blocked"),)
    change("mark", start=4.0, end=9.0, terrain="blocked", clear=1)
    assert fight.scene.stretches == ()


@pytest.mark.parametrize(
    ("what", "values", "reason"),
    [
        ("mode", {"mode": "hex"}, "Pick a mode"),
        ("size", {"width": "61", "height": "5"}, "from 1 to 60"),
        ("size", {"width": "<i>", "height": "5"}, "whole number"),
        ("size", {"width": "3", "height": "3", "unit": "Zone"}, "mode has just changed"),
        ("paint", {"cells": "99,0", "terrain": "blocked"}, "off the map"),
        ("paint", {"cells": "0,0", "terrain": "lava"}, "Pick a terrain"),
        ("put", {"fighter": "nobody", "cell": "0,0"}, "not at this table"),
        ("mark", {"start": "<i>", "end": "2", "terrain": "blocked"}, "“&lt;i&gt;” is not a number"),
        ("mark", {"start": "2", "end": "2", "terrain": "blocked"}, "end after it starts"),
        ("picture", {}, "Choose a picture"),
        ("picture", {"picture": SimpleUploadedFile("map.png", b"<svg/>")}, "not a JPEG, PNG, WebP"),
    ],
)
def test_bad_input_says_why_and_changes_nothing(fight, change, what, values, reason):
    before, reply = fight.scene, change(what, **values)
    assert (reply.status_code, fight.scene) == (422, before)
    assert reason in reply.text


@pytest.mark.parametrize("limit", ["MAX_MEGABYTES", "MAX_MEGAPIXELS"])
def test_a_picture_over_a_limit_is_refused(change, monkeypatch, limit):
    monkeypatch.setattr(map_pictures if limit == "MAX_MEGABYTES" else map_pictures.pictures, limit, 0)
    assert "Pick a smaller one" in change("picture", picture=picture()).text


def test_a_picture_with_damaged_metadata_is_drawn_without_it(change):
    exif, file = Image.Exif(), BytesIO()
    exif[0x0112], exif[0x010E] = 6, "A description"
    Image.new("RGB", (8, 8)).save(file, "JPEG", exif=exif)
    # The text is now filed as the width, which should be a number.
    damaged = file.getvalue().replace(b"\x01\x0e\x00\x02", b"\x01\x00\x00\x02")
    assert change("picture", picture=SimpleUploadedFile("map.jpg", damaged)).status_code == 200


def test_a_picture_is_shrunk_shown_on_the_tv_and_can_be_taken_away(client, fight, change):
    change("picture", picture=picture((4800, 60)))
    url = f"/c/{fight.campaign.pk}/maps/{fight.scene.image}.webp"
    change("picture", clear=1)
    assert fight.scene.image == ""
    fight.undo(fight.id)
    assert Image.open(BytesIO(client.get(url).getvalue())).size == (2400, 30)
    assert client.get(url.replace(".webp", "0.webp")).status_code == 404


def test_a_picture_takes_a_seat_or_the_current_tv_link(client, fight, change):
    change("picture", picture=picture())
    campaign = fight.campaign
    url = f"/c/{campaign.pk}/maps/{fight.scene.image}.webp"
    on_tv = f"{url}?tv={campaign.table_token}"
    client.logout()
    assert on_tv in client.get(f"/tv/{campaign.table_token}/").text
    assert client.get(on_tv).getvalue().startswith(b"RIFF")
    assert client.get(url).status_code != 200
    Campaign.objects.filter(pk=campaign.pk).update(table_token="")
    lifecycle.touch(campaign.pk)
    assert [client.get(each).status_code == 200 for each in (on_tv, f"{url}?tv=")] == [False, False]


def test_unused_pictures_do_not_pile_up(fight, django_capture_on_commit_callbacks):
    campaign = fight.campaign.pk
    used = map_pictures.keep(campaign, b"", ())
    for _ in range(map_pictures.SPARES + 5):
        map_pictures.keep(campaign, b"", {used})
    assert map_pictures.path_of(campaign, used).exists()
    assert len(list(map_pictures.folder_of(campaign).iterdir())) == map_pictures.SPARES + 2
    with django_capture_on_commit_callbacks(execute=True):
        fight.campaign.delete()
    assert not map_pictures.folder_of(campaign).exists()
