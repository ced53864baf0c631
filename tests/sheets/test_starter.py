import msgspec
import pytest

from rules import starter as case_armaments
from rules.core.catalog import TRAITS
from rules.core.fighter import TEMPERAMENTS
from rules.core.limits import build_faults
from sheets import starter
from sheets.models import Armament, Character, Condition, Item, Technique
from sheets.models.catalog import BUILT_IN
from sheets.starter.bestiary import FOES
from sheets.starter.builds import BUILDS
from sheets.starter.catalog import ARMAMENTS, TECHNIQUES

pytestmark = pytest.mark.django_db


def test_what_is_installed_is_valid_and_reads_back_equal():
    starter.install()
    for entry in [
        row for model in (Armament, Technique, Condition, Item, Character) for row in model.objects.all()
    ]:
        entry.full_clean()
    assert {row.slug: row.to_rules() for row in Armament.objects.all()} == ARMAMENTS
    assert {row.slug: row.to_rules() for row in Technique.objects.all()} == TECHNIQUES
    assert case_armaments.ARMAMENTS.items() <= ARMAMENTS.items()
    for row, foe in zip(Character.objects.with_gear(), FOES.values(), strict=True):
        assert row.to_fighter() == msgspec.structs.replace(foe.fighter, id=str(row.pk))


def test_installing_again_keeps_edits_and_deletions(django_assert_max_num_queries):
    starter.install()
    Armament.objects.filter(slug="dagger").update(damage=9)
    Armament.objects.get(slug="whip").delete()
    Character.objects.get(name="Raider").delete()
    with django_assert_max_num_queries(3):
        starter.install()
    assert Armament.objects.get(slug="dagger").damage == 9
    assert not Armament.objects.filter(slug="whip").exists()
    assert Character.objects.count() == len(FOES) - 1


def test_an_upgrade_adds_new_entries_but_not_over_an_admins_own(monkeypatch):
    starter.install()
    Armament.objects.create(name="Flail", damage=7)
    new = {slug: msgspec.structs.replace(ARMAMENTS["club"], slug=slug) for slug in ("flail", "pick")}
    monkeypatch.setattr(starter.STARTER, "armaments", ARMAMENTS | new)
    starter.install()
    assert dict(Armament.objects.filter(slug__in=new).values_list("slug", "damage")) == {
        "flail": 7,
        "pick": 1,
    }


@pytest.mark.parametrize("cast", [FOES, BUILDS], ids=["foes", "heroes"])
def test_the_cast_is_legal_and_shows_every_technique(cast):
    fighters = [each.fighter for each in cast.values()]
    assert not [f.name for f in fighters if build_faults(f.build) or f.free_hands < 0]
    assert len({slug for fighter in fighters for slug in fighter.techniques}) >= 9
    assert set(BUILT_IN) <= set(TECHNIQUES)


def test_the_foes_show_every_trait_and_temperament():
    fighters = [foe.fighter for foe in FOES.values()]
    assert {t for f in fighters for carried in f.wielded for t in carried.armament.traits} == set(TRAITS)
    assert {fighter.temperament for fighter in fighters} == set(TEMPERAMENTS)
