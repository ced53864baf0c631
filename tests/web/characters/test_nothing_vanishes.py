import pytest

from encounters import lifecycle
from encounters.transfer import exporting, reading
from rules.commands.sheet import Award
from sheets.models import Armament, Character, Technique
from tests.encounters.transfer.saga import copy_of
from tests.starter import install_starter
from tests.web.visitor import Visitor, text, toast


def visit(member):
    return Visitor(member, member.campaign)


@pytest.mark.parametrize("whom", ["warden", "raider"])
def test_a_copy_keeps_retired_gear(party, whom):
    original = party.fighter(getattr(party, whom))
    for catalog in (Armament, Technique):
        catalog.objects.update(retired=True)
    visit(party.guide).send("keep-character", original.id, do="duplicate")
    copy = Character.objects.get(name=f"{original.name} (copy)").to_fighter()
    assert original.armaments
    assert (copy.armaments, copy.techniques) == (original.armaments, original.techniques)


def test_a_starter_says_what_it_leaves_out(party):
    install_starter()
    Armament.objects.filter(name="Shield").update(retired=True)
    ann, notice = visit(party.ann), "no longer offers it: Shield."
    assert notice in text(ann.see("choose-hero"))
    assert notice in text(ann.see("new-hero", **{"from": "warden"}))
    assert notice in toast(ann.send("choose-hero", build="warden", name="Kestrel"))


def test_a_starters_card_follows_the_catalog(party):
    Armament.objects.filter(slug="shield").update(name="Pavise")
    assert "Pavise" in text(visit(party.ann).see("choose-hero"))


def test_a_starter_has_the_catalogs_ammunition(party):
    Armament.objects.filter(slug="bow").update(shots=33)
    visit(party.ann).send("choose-hero", build="archer", name="Kestrel")
    assert Character.objects.get(name="Kestrel").to_fighter().armaments["bow"].ammo == 33


def fight_for_experience(party):
    fight = party.fight()
    party.rule(fight, Award((party.warden,), 7))
    party.rule(fight, Award((party.warden,), 50))
    party.undo(fight)
    lifecycle.end(party.guide, fight)
    party.rule(party.camp, Award((party.warden,), 1))
    return fight


def changes_of(guide):
    wren = guide.campaign.characters.get(name="Wren")
    return [each.changes for each in visit(guide).see("character-changes", wren).context["advances"]]


EARNED = [["Experience 7 → 8"], ["Experience 0 → 7"]]


def test_what_changed_outlasts_a_deleted_encounter_and_an_export(party):
    lifecycle.delete_encounter(party.guide, fight_for_experience(party))
    assert changes_of(party.guide) == EARNED
    assert changes_of(copy_of(exporting.campaign_file(party.guide))) == EARNED


def test_what_changed_outlasts_a_trimmed_export(party, monkeypatch):
    fight_for_experience(party)
    monkeypatch.setattr(reading, "MAX_MEGABYTES", (len(exporting.campaign_file(party.guide)) - 1) / 2**20)
    assert changes_of(copy_of(exporting.campaign_file(party.guide))) == EARNED
