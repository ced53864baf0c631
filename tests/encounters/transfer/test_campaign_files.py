import json

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client
from django.urls import reverse

from encounters import lifecycle, read, write
from encounters.models import Encounter
from encounters.transfer import reading
from encounters.transfer.campaigns import import_campaign
from encounters.transfer.exporting import campaign_file
from rules.commands.rulings import Harm, SetHold
from rules.commands.sheet import SetArmament
from rules.core.refusal import Refusal
from rules.engine import question
from sheets.models import ApiToken, Armament, Campaign, Character, Technique
from tests.encounters.transfer.saga import Saga, copy_of, latest_fight, unnumbered
from tests.factories import UserFactory


def test_a_round_trip_is_equal(saga):
    saga.furnish()
    content = saga.file()
    assert all(unnumbered(content)[1])
    assert unnumbered(campaign_file(copy_of(content))) == unnumbered(content)


def test_it_imports_on_an_install_that_has_none_of_its_catalog(saga):
    saga.furnish()
    content = saga.file()
    saga.campaign.delete()
    for model in (Character, Armament, Technique):
        model.objects.all().delete()
    (copy, pictures), (original, same) = unnumbered(campaign_file(copy_of(content))), unnumbered(content)
    assert pictures == same and copy["encounters"] == original["encounters"]
    assert [each["sheet"] for each in copy["characters"]] == [
        each["sheet"] for each in original["characters"]
    ]
    assert [each | {"shared": False} for each in original["armaments"]] == copy["armaments"]
    assert not Armament.objects.filter(campaign=None).exists()


@pytest.mark.parametrize(("rule_set", "seed"), [("combined", 1), ("braces", 2)])
@pytest.mark.slow
def test_a_fight_survives_at_each_kind_of_question(db, rule_set, seed):
    saga = Saga(rule_set)
    saga.type_dice()
    fight, kinds = saga.fight(), set()
    saga.rule(fight, SetHold(saga.warden, saga.foes(fight)[0], "hold", 1))
    for table in saga.play(fight, seed, 16):
        if (asked := question(table)) and asked.kind not in kinds:
            kinds.add(asked.kind)
            content = saga.file()
            guide = copy_of(content)
            assert unnumbered(campaign_file(guide)) == unnumbered(content)
            there = question(read.snapshot(guide.campaign_id).load(latest_fight(guide)).table)
            assert (there.kind, there.ticket, there.dice) == (asked.kind, asked.ticket, asked.dice)
    assert len(kinds) >= 2


def test_undo_redo_and_running_again_work_in_the_copy(saga):
    fight = saga.furnish()
    guide = copy_of(saga.file())
    for member, encounter in ((saga.guide, fight), (guide, latest_fight(guide))):
        write.redo(member, encounter, None)
        for _ in range(3):
            write.undo(member, encounter, None)
        assert Encounter.objects.get(pk=encounter).status == "prepared"
    assert unnumbered(campaign_file(guide)) == unnumbered(saga.file())
    again = lifecycle.run_again(guide, guide.campaign.encounters.get(status="ended").pk)
    assert len(read.snapshot(guide.campaign_id).load(again.pk).table.fighters) == 4


def test_undo_brings_back_gear_that_nobody_had_when_it_was_exported(saga):
    saga.rule(saga.camp, SetArmament(saga.warden, saga.blade.slug, discard=True))
    guide = copy_of(saga.file())
    write.undo(guide, read.snapshot(guide.campaign_id).camp.encounter.pk, None)
    assert guide.campaign.armaments.get().uses.get().character.campaign == guide.campaign


def test_a_step_that_names_a_deleted_fight_cannot_touch_another(saga):
    first, second = saga.fight([saga.warden]), saga.fight([saga.archer])
    lifecycle.add_heroes(saga.guide, second, [saga.warden])
    lifecycle.end(saga.guide, first)
    content = json.loads(saga.file())
    content["encounters"] = [each for each in content["encounters"] if each["id"] != first]
    guide = copy_of(json.dumps(content).encode())
    with pytest.raises(Refusal, match="has been deleted"):
        write.undo(guide, latest_fight(guide), None)


def test_a_clash_leaves_the_sites_entry_alone(saga):
    content = saga.file()
    Armament.objects.filter(slug="shield").update(guard_bonus=9)
    site = list(Armament.objects.filter(campaign=None).values())
    campaign, notes = import_campaign(UserFactory(), content)
    assert list(Armament.objects.filter(campaign=None).values()) == site
    shield = campaign.characters.get(name="Wren").carried.get(key="shield").armament
    assert (shield.campaign, shield.guard_bonus) == (campaign, 3)
    assert "Shield" in notes[0]


def test_no_secret_is_exported_and_seats_wait_for_their_links(saga):
    token, secret = ApiToken.issue(saga.ann, "Bot")
    text, campaign, user = saga.file().decode(), saga.campaign, saga.ann.user
    secrets = [secret, token.digest, saga.ann.seat_token, campaign.invite_token, campaign.table_token]
    assert not [each for each in (*secrets, user.password, user.username) if each in text]
    seat = copy_of(text.encode()).campaign.members.get(name=saga.ann.name)
    phone = Client()
    link = reverse("seat", args=[seat.seat_token])
    phone.post(link, {"ticket": phone.get(link).context["form"]["ticket"].value()})
    assert phone.get(reverse("sheet", args=[seat.campaign_id, seat.heroes.get().pk])).status_code == 200


def test_a_campaign_too_large_to_import_gives_up_the_undo_of_ended_fights(saga, monkeypatch):
    ended = saga.fight()
    saga.rule(ended, Harm((saga.warden,), 1))
    lifecycle.end(saga.guide, ended)
    monkeypatch.setattr(reading, "MAX_MEGABYTES", (len(saga.file()) - 1) / 2**20)
    campaign, notes = import_campaign(UserFactory(), saga.file())
    loaded = read.snapshot(campaign.pk).load(campaign.encounters.get(status="ended").pk)
    assert "cannot be undone" in notes[0] and loaded.undo is None
    assert len(loaded.log) == len(saga.now.load(ended).log)


def test_the_pages_export_and_import_once(saga, client):
    url = reverse("export-campaign", args=[saga.campaign.pk])
    client.force_login(saga.ann.user)
    assert client.get(url).status_code == 403
    assert client.get(reverse("import-campaign")).status_code == 403
    client.force_login(saga.guide.user)
    assert url in client.get(reverse("campaign-settings", args=[saga.campaign.pk])).text
    download = client.get(url)
    assert download["Content-Disposition"].endswith('.campaign.json"')
    client.force_login(UserFactory(password="a long password", is_superuser=True))
    for _ in range(2):
        upload = SimpleUploadedFile("saga.json", download.content)
        response = client.post(reverse("import-campaign"), {"file": upload, "command_id": "once"})
        assert response.url == reverse("people", args=[Campaign.objects.latest("pk").pk])
    assert Campaign.objects.count() == 2
