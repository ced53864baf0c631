import pytest

from sheets.models import Campaign
from tests.web.visitor import form_with, text, toast


def lock():
    Campaign.objects.update(builds_locked=True)


@pytest.fixture
def build(guide):
    return form_with(guide.see("new-hero"), "name") | {"name": "Brick"}


def test_a_player_cannot_send_a_build(player, build):
    lock()
    assert "locked builds" in text(player.send("new-hero", **build))
    assert not player.member.heroes.exists()


def test_a_player_is_not_offered_the_builder(player):
    lock()
    assert player.see("new-hero").url == player.url("choose-hero")
    assert player.url("new-hero") not in text(player.see("choose-hero"))


def test_a_player_cannot_duplicate(player, hero):
    lock()
    assert "locked builds" in toast(player.send("keep-character", hero, do="duplicate"))
    assert player.member.heroes.count() == 1


def test_a_player_can_still_take_a_starter_build(player):
    lock()
    player.send("choose-hero", build="warden", name="Wren")
    assert player.member.heroes.get().name == "Wren"


def test_the_guide_can_still_build(guide, build, campaign):
    lock()
    guide.send("new-hero", **build)
    assert campaign.characters.get().name == "Brick"


def test_a_player_is_offered_an_import_only_while_it_can_work(player):
    assert player.url("import-character") in text(player.see("party"))
    lock()
    assert player.url("import-character") not in text(player.see("party"))
