import tomllib

import pytest

from encounters.packs.exporting import pack_file
from encounters.transfer.exporting import campaign_file
from rules.packs.pack import Pack
from rules.starter import shipped
from sheets.models import Armament, Character, Technique
from sheets.starter.bestiary import FOES
from tests.encounters.transfer.saga import copy_of


def names(text, kind):
    return [entry["name"] for entry in tomllib.loads(text).get(kind, [])]


def homebrew(desk):
    """A foe with an old flat technique, an admin's armament, and a shipped one that they changed."""
    campaign = desk.campaign
    Armament.objects.filter(slug="axe").update(damage=7)
    old = Technique.objects.create(
        campaign=campaign, name="Old Trick", pool="guard", amount=2, condition="Wet"
    )
    foe = Character.create_from(
        FOES["raider"].fighter, campaign=campaign, kind="bestiary", notes="A\r\nB\t‘c’"
    )
    foe.known.create(technique=old, spent=1)
    foe.carried.create(armament=Armament.objects.create(name="Flail"), key="flail", position=9)
    for _ in range(2):
        Armament.objects.create(campaign=campaign, name="Club", damage=3)


def test_export_import_and_export_give_the_same_file(desk, hero):
    desk.add()
    homebrew(desk)
    first = desk.export(heroes=[hero.pk])
    assert sorted(names(first, "armament")) == ["Axe", "Club", "Club", "Dagger", "Eel spear", "Flail"]
    assert names(first, "build") == ["Eel catcher", "Warden"]
    assert desk.start(text=first).export() == first


@pytest.mark.slow
def test_the_shipped_packs_make_the_round_trip_too(desk):
    for name in ("catalog", "heroes", "foes"):
        desk.add(shipped(name).decode())
    first = desk.export()
    assert len(names(first, "foe")) == len(FOES)
    assert desk.start(text=first).export() == first


def test_a_pack_added_to_the_campaign_that_it_came_from_adds_nothing(desk):
    desk.add()
    assert list(desk.add(desk.export(name="Renamed"))) == ["Already here"]


def test_an_entry_that_is_renamed_is_still_the_same_one_in_the_next_version(desk):
    homebrew(desk)
    friend = desk.start(text=desk.export())
    desk.campaign.techniques.update(name="New Trick")
    assert friend.add(desk.export(version="2"))["Updated"] == ["New Trick"]


def test_a_part_brings_only_what_it_needs(desk):
    desk.add()
    data = tomllib.loads(desk.export(parts=["foe"]))
    assert not data.keys() & {"rules", "house", "prices", "item", "build"}
    assert [[each["name"] for each in data[kind]] for kind in ("field", "condition", "ability")] == [
        ["Fen craft"],
        ["Ague"],
        ["Marsh Breath"],
    ]


def test_a8_secrets_can_be_left_out(desk):
    desk.add()
    text = desk.export(secrets="")
    assert "breath" not in text.lower() and names(text, "foe") == ["Marsh hag"]


def test_a8_a_hero_goes_in_without_notes_or_secrets(desk, hero):
    Character.objects.filter(pk=hero.pk).update(notes="Private.", background="Personal.")
    hero.known.create(technique=Technique.objects.get(slug="bog-breath"))
    text = desk.export(heroes=[hero.pk])
    assert names(text, "build") == ["Warden"]
    assert not [word for word in ("Private", "Personal", "bog-breath") if word in text]


def test_a_campaigns_own_export_carries_its_packs(desk):
    desk.add()
    desk.campaign.armaments.filter(name="Dagger").update(damage=1)
    moved = type(desk)(desk.client, copy_of(campaign_file(desk.member)))
    moved.client.force_login(moved.member.user, "django.contrib.auth.backends.ModelBackend")
    assert pack_file(moved.campaign.pk, Pack(name="A")) == pack_file(desk.campaign.pk, Pack(name="A"))
    listed = moved.add(desk.marsh.replace("life = 9", "life = 12").replace("Knows where", "Asks where"))
    assert (listed["Updated"], listed["Yours stay"]) == (["Eel catcher", "Marsh hag"], ["Dagger"])
