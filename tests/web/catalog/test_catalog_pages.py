import pytest

from rules.core.catalog import Technique as Rules
from sheets.models import Armament, Technique
from tests.factories import ArmamentFactory, CampaignFactory, GuideFactory, MemberFactory, UserFactory
from tests.starter import install_starter

pytestmark = pytest.mark.django_db


@pytest.fixture
def campaign(client):
    install_starter()
    guide = GuideFactory()
    client.force_login(guide.user)
    return guide.campaign


@pytest.fixture
def base(campaign):
    return f"/c/{campaign.pk}/catalog/"


def test_a_player_browses_what_the_campaign_offers(client, campaign, base):
    ArmamentFactory(name="<i>Ours</i>", campaign=campaign)
    ArmamentFactory(name="Theirs", campaign=CampaignFactory())
    ArmamentFactory(name="Bygone", campaign=campaign, retired=True)
    client.force_login(MemberFactory(campaign=campaign).user)
    page = client.get(base).text
    assert "&lt;i&gt;Ours" in page and "Loads: Major 2, Minor 1 AD" in page
    assert not [word for word in ("Theirs", "Bygone", "New armament") if word in page]
    found = client.get(base, {"q": "HOOK reach"}).context["shared"]
    assert [entry.name for entry, *_ in found] == ["Billhook", "Whip"]
    assert "Brace (reaction)" in client.get(f"{base}techniques/").text


def test_only_a_guide_changes_entries_and_only_the_campaigns_own(client, campaign, base):
    ours, theirs = ArmamentFactory(campaign=campaign), ArmamentFactory(campaign=CampaignFactory())
    for path in ("dagger/edit/", "dagger/retire/", f"{theirs.slug}/edit/", f"new/?copy={theirs.slug}"):
        assert client.post(f"{base}armaments/{path}", {"name": "Mine"}).status_code == 404
    for user, status in ((MemberFactory(campaign=campaign).user, 403), (UserFactory(is_superuser=True), 404)):
        client.force_login(user)
        for path in ("new/", f"{ours.slug}/edit/", f"{ours.slug}/retire/"):
            assert client.post(f"{base}armaments/{path}", {"name": "Mine"}).status_code == status
    assert client.get(base).status_code == 404


def test_a_double_tap_adds_one_armament(client, campaign, base):
    form = {"name": "Flail", "length": "medium", "traits": ["hook", "breaking"], "hands": ""}
    assert client.post(f"{base}armaments/new/", form).status_code == 302
    assert "already has one with that name" in client.post(f"{base}armaments/new/", form).text
    flail = campaign.armaments.get()
    assert (flail.traits, flail.hands) == (["breaking", "hook"], 1)


def test_copying_fills_in_the_form_and_saves_nothing_yet(client, campaign, base):
    page = client.get(f"{base}armaments/new/?copy=crossbow").text
    assert 'value="Crossbow (copy)"' in page and 'value="Major 2, Minor 1"' in page
    assert not campaign.armaments.exists()


def test_errors_are_beside_their_fields_and_keep_what_was_typed(client, campaign, base):
    form = {
        "name": "Gonne",
        "length": "ranged",
        "durability": "9" * 30,
        "loading": "slowly",
        "traits": "loading",
    }
    page = client.post(f"{base}armaments/new/", form)
    errors = page.context["form"].errors
    assert {name: len(each) for name, each in errors.items()} == {"durability": 1, "range": 1, "loading": 1}
    assert 'value="slowly"' in page.text and not campaign.armaments.exists()


def test_a_custom_technique_is_added_edited_retired_and_restored(client, campaign, base):
    form = {"name": "Parry", "text": "One\r\nTwo", "cost": 1, "cost_pool": "spirit", "condition": "Slowed"}
    client.post(f"{base}techniques/new/", form | {"rounds": 2, "on_target": "on"})
    slug = campaign.techniques.get().slug
    assert slug != "parry"
    assert "one fighter at any distance is Slowed for 2 rounds" in client.get(f"{base}techniques/").text
    client.post(
        f"{base}techniques/{slug}/edit/",
        {"name": "Feint", "text": "One\r\nTwo", "roll": "melee", "edge": 1, "cost_pool": "", "condition": ""},
    )
    assert campaign.techniques.get().to_rules() == Rules(
        slug=slug, name="Feint", text="One\nTwo", roll="melee", edge=1
    )
    for data, offered in (({}, False), ({}, False), ({"restore": ""}, True)):
        client.post(f"{base}techniques/{slug}/retire/", data)
        assert Technique.objects.available_to(campaign).filter(slug=slug).exists() == offered


def test_a_long_catalog_says_how_many_are_not_shown(client, base):
    Armament.objects.bulk_create(Armament(name=f"Pike {n}", slug=f"pike-{n}") for n in range(205))
    assert "Not shown: 5 more" in client.get(base, {"q": "pike"}).text


@pytest.mark.parametrize(("rule_set", "shown"), [("combined", True), ("braces", False)])
@pytest.mark.parametrize(("page", "word"), [("catalog", "Damage 2"), ("catalog-techniques", "Parry")])
def test_what_only_exchanges_use_is_shown_only_with_them(player, rule_set, shown, page, word):
    type(player.campaign).objects.update(rule_set=rule_set)
    assert (word in player.see(page).text) is shown
