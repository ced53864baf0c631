import msgspec
import pytest
from django.core.exceptions import ValidationError
from django.db.models import RestrictedError

from rules.core.fighter import Build, Condition, Fighter, Spent
from sheets.models import Armament, Character, Technique
from sheets.signals import catalog_changed
from sheets.starter.catalog import equip
from tests.factories import ArmamentFactory, CampaignFactory, store

pytestmark = pytest.mark.django_db


def test_a_worn_fighter_is_stored_whole_and_read_without_queries(django_assert_num_queries):
    fighter = Fighter(
        id="x",
        name="Ash",
        build=Build(guard_override=7, attack_die=12, md=3, survives=False),
        spent=Spent(**{name: -2 if name == "guard" else 1 for name in Spent.__struct_fields__}),
        state="dying",
        conditions=[Condition("slowed", "end", "7", 2)],
        orders={"response": "guard"},
        experience=40,
    )
    equip(fighter, "shield shield", "crossbow", {"parry": 3})
    fighter.armaments["crossbow"].load_left = 1
    fighter.techniques["parry"].spent = 2
    pk = store(fighter, CampaignFactory()).pk
    row = Character.objects.with_gear().get(pk=pk)
    with django_assert_num_queries(0):
        loaded = row.to_fighter()
    assert loaded == msgspec.structs.replace(fighter, id=str(pk))
    assert list(loaded.armaments) == ["shield", "shield-2", "crossbow"]


def test_an_entry_in_use_goes_only_with_its_campaign():
    campaign = CampaignFactory()
    blade = ArmamentFactory(campaign=campaign)
    fighter = Fighter(id="x", name="Ash")
    fighter.give(blade.to_rules())
    store(fighter, campaign)
    with pytest.raises(RestrictedError):
        blade.delete()
    campaign.delete()
    assert not Armament.objects.exists()


def test_slugs_are_unique_and_permanent():
    campaign = CampaignFactory()
    names = ["Pike", "Pike", "刀", "a _ b"]
    assert [ArmamentFactory(name=name).slug for name in names] == [
        "pike",
        "pike-2",
        "armament-4e8a5a3a",
        "a-b",
    ]
    ours = ArmamentFactory(name="Pike", campaign=campaign)
    assert ours.slug == f"pike-c{campaign.pk}"
    ours.slug = "other"
    with pytest.raises(ValueError, match="cannot change"):
        ours.save()


def test_a_campaign_may_add_the_sites_entries_and_its_own():
    ours, theirs = CampaignFactory.create_batch(2)
    offered = {ArmamentFactory(), ArmamentFactory(campaign=ours)}
    ArmamentFactory(campaign=theirs)
    ArmamentFactory(retired=True)
    assert set(Armament.objects.available_to(ours)) == offered


def test_a_save_is_announced_and_a_listener_can_roll_it_back():
    blade = ArmamentFactory()

    def refuse(kind, slug, **kwargs):
        raise RuntimeError(f"{kind} {slug}")

    catalog_changed.connect(refuse)
    blade.damage = 5
    try:
        with pytest.raises(RuntimeError, match=f"armament {blade.slug}"):
            blade.save()
    finally:
        catalog_changed.disconnect(refuse)
    assert Armament.objects.get().damage == 0


@pytest.mark.parametrize(
    ("model", "values", "field"),
    [
        (Armament, {"durability": -1}, "durability"),
        (Armament, {"length": "ranged", "range": 9, "traits": ["loading"]}, "loading"),
        (Armament, {"length": "ranged"}, "range"),
        (Armament, {"traits": ["sharp"]}, "traits"),
        (Armament, {"traits": ["natural"]}, "hands"),
        (Armament, {"loading": [{"major": "yes"}]}, "loading"),
        (Armament, {"name": "a\x07"}, "name"),
        (Technique, {"cost": 1}, "cost_pool"),
        (Technique, {"bonus": 1}, "roll"),
        (Technique, {"pool": "life"}, "amount"),
        (Technique, {"slug": "parry", "bonus": 2}, "bonus"),
    ],
)
def test_nonsense_is_refused_beside_its_field(model, values, field):
    with pytest.raises(ValidationError) as refusal:
        model(**{"name": "Odd", **values}).full_clean()
    assert list(refusal.value.message_dict) == [field]
