"""The printed sheet holds the whole hero, and nothing that is for the Guide alone."""

import pytest

from encounters import lifecycle, write
from rules.commands.sheet import Learn
from sheets.models import Character, SheetField, Technique
from sheets.starter.builds import BUILDS
from tests.web.visitor import text


def test_it_prints_identity_as_markdown(player, hero):
    Character.objects.filter(pk=hero.pk).update(calling="Ferrier", bonds="**Tam**", notes="*Owes* money")
    page = player.see("print-character", hero).text
    assert all(part in page for part in ("Ferrier", "<strong>Tam</strong>", "<em>Owes</em>"))


def test_it_prints_the_campaigns_own_fields(player, hero, campaign):
    SheetField.objects.create(campaign=campaign, kind="skill", name="Rowing")
    SheetField.objects.create(campaign=campaign, kind="counter", name="Luck", maximum=3)
    oath = SheetField.objects.create(campaign=campaign, kind="text", name="Oath")
    Character.objects.filter(pk=hero.pk).update(texts={oath.slug: "Never again"})
    page = text(player.see("print-character", hero))
    assert all(part in page for part in ("Rowing", "Luck", "Oath", "Never again"))


def test_it_prints_unspent_experience(player, hero):
    Character.objects.filter(pk=hero.pk).update(experience=12, experience_spent=5)
    assert "12 experience, 7 unspent" in text(player.see("print-character", hero))


def test_it_prints_what_an_ability_does(player):
    mender = lifecycle.create_character(player.member, BUILDS["mender"].fighter)
    assert "heals 1d4+1" in text(player.see("print-character", mender))


@pytest.mark.parametrize("page", ["print-character", "edit-character"])
def test_a8_a_secret_technique_has_its_text_for_the_guide_alone(guide, player, hero, campaign, page):
    curse = Technique.objects.create(campaign=campaign, name="Curse", text="Never told.", guide_only=True)
    write.submit_for(guide.member, str(hero.pk), Learn(str(hero.pk), curse.to_rules(), 1))
    assert ["Never told." in text(who.see(page, hero)) for who in (guide, player)] == [True, False]
