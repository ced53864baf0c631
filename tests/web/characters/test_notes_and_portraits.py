from io import BytesIO

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from PIL import Image

from encounters import lifecycle, write
from rules.commands.rulings import Conceal
from sheets import pictures
from sheets.models import Character
from tests.web.visitor import form_with, text


def picture(kind="PNG", size=(900, 600), **options):
    data = BytesIO()
    Image.new("RGB", size, "teal").save(data, kind, **options)
    return data.getvalue()


def upload(visitor, character, data):
    return visitor.send("character-notes", character, do="upload", picture=SimpleUploadedFile("me.png", data))


def opened(visitor, character):
    return form_with(visitor.see("character-notes", character), "notes")


def test_notes_and_inventory_edited_at_once_both_land(guide, player, hero):
    theirs, mine = opened(guide, hero), opened(player, hero)
    guide.send("character-notes", hero, **theirs | {"inventory": "Rope\r\nLamp"})
    player.send("character-notes", hero, **mine | {"notes": "<b>Owes</b> money"})
    hero.refresh_from_db()
    assert (hero.inventory, hero.notes) == ("Rope\nLamp", "<b>Owes</b> money")
    assert b"&lt;b&gt;Owes" in player.see("print-character", hero).content


def test_a_simultaneous_edit_is_refused_and_keeps_both_texts(guide, player, hero):
    theirs, mine = opened(guide, hero), opened(player, hero)
    guide.send("character-notes", hero, **theirs | {"notes": "Cursed."})
    refused = player.send("character-notes", hero, **mine | {"notes": "Blessed."})
    assert "Cursed." in text(refused) and form_with(refused, "notes")["notes"] == "Blessed."
    assert Character.objects.get(pk=hero.pk).notes == "Cursed."
    player.send("character-notes", hero, **form_with(refused, "notes"))
    assert Character.objects.get(pk=hero.pk).notes == "Blessed."


def test_a_portrait_is_redrawn_small_and_without_metadata(player, teammate, hero, tmp_path):
    exif = Image.Exif()
    exif[0x010E] = "taken at home"
    upload(player, hero, picture())
    upload(player, hero, picture("JPEG", exif=exif))
    served = teammate.see("portrait", hero)
    assert (served["Content-Type"], Image.open(BytesIO(served.content)).size) == ("image/jpeg", (320, 320))
    assert b"taken at home" not in served.content and "private" in served["Cache-Control"]
    assert (
        teammate.get(player.url("portrait", hero), headers={"If-None-Match": served["ETag"]}).status_code
        == 304
    )
    assert len(list(tmp_path.rglob("*.jpg"))) == 1


def test_a_foes_portrait_goes_with_its_last_encounter(
    guide, ambush, tmp_path, django_capture_on_commit_callbacks
):
    upload(guide, ambush.foe, picture())
    copy = lifecycle.run_again(guide.member, ambush.pk)
    for encounter, left in ((ambush, 1), (copy, 0)):
        with django_capture_on_commit_callbacks(execute=True):
            guide.send("run-encounter", encounter, do="delete")
        assert len(list(tmp_path.rglob("*.jpg"))) == left


def test_a_shared_portrait_goes_with_its_last_owner(player, hero, tmp_path):
    upload(player, hero, picture())
    player.send("keep-character", hero, do="duplicate")
    copy = player.member.heroes.last()
    player.send("character-notes", hero, do="remove")
    assert [player.see("portrait", each).status_code for each in (hero, copy)] == [404, 200]
    player.send("character-notes", copy, do="remove")
    assert not list(tmp_path.rglob("*.jpg"))


def test_a_bad_picture_says_why(player, hero, monkeypatch):
    monkeypatch.setattr(pictures, "MAX_MEGAPIXELS", 1)
    monkeypatch.setattr(pictures, "MAX_MEGABYTES", 1)
    for data, said in (
        (b"<svg xmlns='http://www.w3.org/2000/svg'/>", "not a JPEG"),
        (picture()[:200], "damaged"),
        (picture("BMP", (9, 9)), "not a JPEG"),
        (picture(size=(1001, 1000)), "over 1 megapixels"),
        (picture() + bytes(2**20), "over 1 MB"),
        (b"", "empty"),
    ):
        assert said in upload(player, hero, data).context["portrait_form"].errors["picture"][0]
    assert not Character.objects.get(pk=hero.pk).portrait


@pytest.mark.parametrize(
    ("secrecy", "status"), [("rough", 200), ("full", 200), ("hidden", 404), ("disguised", 404)]
)
def test_players_see_a_foes_portrait_only_when_they_see_the_foe(guide, player, ambush, secrecy, status):
    upload(guide, ambush.foe, picture())
    write.submit(guide.member, ambush.pk, Conceal((str(ambush.foe.pk),), secrecy, "Monk"))
    assert player.see("portrait", ambush.foe).status_code == 404
    lifecycle.begin(guide.member, ambush.pk)
    assert player.see("portrait", ambush.foe).status_code == status
    assert guide.see("portrait", ambush.foe).status_code == 200
