import json
import re

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse

from encounters.transfer.characters import import_character
from encounters.transfer.exporting import character_file
from encounters.transfer.reading import Unreadable
from rules.commands.rulings import Afflict, Harm
from sheets.models import Armament, Character
from tests.factories import GuideFactory, MemberFactory


def file_of(key):
    return character_file(Character.objects.get(pk=key))


def unnumbered(content):
    return re.sub(r"-c\d+\b", "", content.decode())


def test_a_round_trip_is_equal(saga):
    saga.rule(saga.camp, Harm((saga.warden,), 2), Afflict((saga.warden,), "Cursed"))
    saga.settle(saga.camp)
    made, added = import_character(GuideFactory(), content := file_of(saga.warden))
    assert unnumbered(file_of(made.pk)) == unnumbered(content)
    assert added == ["Ædda’s blade", "Feint"] and made.spent_ad_wounded == 2 and made.portrait


def test_a_second_import_adds_nothing_to_the_catalog(saga):
    guide, content = GuideFactory(), file_of(saga.warden)
    import_character(guide, content)
    assert import_character(guide, content)[1] == []
    assert import_character(saga.guide, content)[1] == []


def test_what_a_fight_times_stays_with_it(saga):
    saga.furnish()
    assert saga.fighter(saga.warden).has("slowed")
    assert json.loads(file_of(saga.warden))["character"]["sheet"]["conditions"] == []


def test_a_foe_becomes_a_bestiary_entry_for_a_guide_only(saga):
    content = file_of(saga.foes(saga.prepare())[0])
    assert import_character(saga.guide, content)[0].kind == "bestiary"
    with pytest.raises(Unreadable, match="Only a Guide"):
        import_character(saga.ann, content)


def test_a_player_cannot_add_to_the_catalog_or_pass_locked_builds(saga):
    player, entries = MemberFactory(), Armament.objects.count()
    with pytest.raises(Unreadable, match=r"no Ædda’s blade.*Ask your Guide"):
        import_character(player, file_of(saga.warden))
    assert Armament.objects.count() == entries
    assert import_character(player, file_of(saga.archer))[0].player == player
    with pytest.raises(Unreadable, match="locked builds"):
        import_character(MemberFactory(campaign__builds_locked=True), file_of(saga.archer))


def test_a_player_exports_only_their_own_heroes(saga, client):
    foe = saga.foes(saga.fight())[0]
    client.force_login(saga.bo.user)
    keys = (saga.archer, saga.warden, foe, saga.raider, 10**30)
    statuses = [
        client.get(reverse("export-character", args=[saga.campaign.pk, key])).status_code for key in keys
    ]
    assert statuses == [200, 403, 404, 404, 404]


@pytest.mark.parametrize("locked", [False, True])
def test_the_page_asks_a_player_for_a_file_only_if_it_may_be_imported(client, db, locked):
    player = MemberFactory(campaign__builds_locked=locked)
    client.force_login(player.user)
    page = client.get(reverse("import-character", args=[player.campaign_id])).text
    assert ('type="file"' in page, "Send them the file" in page) == (not locked, locked)


def test_the_page_imports_once_and_shows_errors_by_the_field(saga, client):
    client.force_login(saga.guide.user)
    url = reverse("import-character", args=[saga.campaign.pk])
    assert url in client.get(reverse("party", args=[saga.campaign.pk])).text
    for _ in range(2):
        upload = SimpleUploadedFile("ash.json", file_of(saga.archer))
        assert client.post(url, {"file": upload, "command_id": "once"}).status_code == 302
    assert saga.campaign.characters.filter(name="Ash").count() == 2
    form = client.post(url, {"file": SimpleUploadedFile("saga.json", saga.file())}).context["form"]
    assert "whole campaign’s file" in form["file"].errors[0]
    assert client.post(url, {}).context["form"]["file"].errors
