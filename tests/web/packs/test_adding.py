import pytest
from django.apps import apps

from encounters import lifecycle
from encounters.packs import adding
from encounters.packs.holdings import holdings
from encounters.packs.planning import Digests
from encounters.read import snapshot
from rules.starter import shipped
from sheets.models import Armament, Character, SheetField, Technique


def everything(**filters):
    names = (
        "Armament",
        "Technique",
        "Condition",
        "Item",
        "Character",
        "SheetField",
        "StarterBuild",
        "AddedPack",
    )
    return [list(apps.get_model("sheets", name).objects.filter(**filters).values()) for name in names]


def hag(desk):
    return desk.campaign.characters.get(name="Marsh hag", kind="bestiary")


def newer(desk, *swaps):
    text = desk.marsh.replace('"1.0"', '"1.1"')
    for old, new in swaps:
        assert old in text
        text = text.replace(old, new)
    return text


def test_a_preview_changes_nothing(desk):
    before = everything()
    page = desk.preview().content.decode()
    assert "Marsh hag" in page and "Combined → <b>Braces</b>" in page
    assert everything() == before


def test_a_preview_names_only_the_pair_that_changes(desk):
    page = desk.preview('name = "Wits"\n[house]\npairs = {guard = ["agility", "will"]}').content.decode()
    assert "Agility and Strength → <b>Agility and Will</b>" in page and page.count("Attributes behind") == 1


def test_its_settings_and_prices_become_the_campaigns(desk):
    desk.add()
    campaign = desk.campaign
    assert (campaign.rule_set, campaign.house_rules().band, campaign.prices) == ("braces", 7, {"skill": 7})
    assert campaign.house_rules().pairs.guard == ("agility", "will")


def test_the_settings_can_be_declined(desk):
    desk.confirm(desk.preview(), other="")
    assert (desk.campaign.rule_set, desk.campaign.house, hag(desk).life) == ("combined", {}, 9)


def test_declined_settings_can_be_taken_later(desk):
    desk.confirm(desk.preview(), other="")
    desk.add()
    assert desk.campaign.rule_set == "braces"


def test_a_newer_version_spares_a_setting_that_only_the_guide_had_changed(desk):
    desk.add()
    lifecycle.change_rules(desk.member, "braces", False, desk.campaign.house | {"rest_life": 4})
    desk.add(newer(desk, ("band = 7", "band = 8\nrest_life = 2")))
    assert (desk.campaign.house["rest_life"], desk.campaign.house["band"]) == (4, 8)


def test_its_entries_name_one_another_under_the_campaigns_slugs(desk):
    desk.add()
    own, foe = f"-c{desk.campaign.pk}", hag(desk).to_fighter()
    assert [(c.armament.slug, c.armament.damage) for c in foe.wielded] == [(f"dagger{own}", 9), ("claws", 2)]
    breath = foe.techniques[f"marsh-breath{own}"].technique
    assert [each.condition for each in breath.ability.effects[1:]] == [f"ague{own}", "poisoned"]
    assert breath.guide_only and snapshot(desk.campaign.pk).rules.condition(f"ague{own}").lasting


def test_what_it_stores_passes_the_forms_own_checks(desk):
    desk.add()
    campaign = desk.campaign
    for related in ("armaments", "techniques", "conditions", "items", "characters", "sheet_fields", "packs"):
        for row in getattr(campaign, related).all():
            row.full_clean()


def test_no_other_campaign_changes_nor_the_site(desk):
    other = desk.start(text=desk.marsh)
    before = everything(campaign=other.campaign), everything(campaign=None), other.campaign.revision
    desk.add()
    desk.add(newer(desk, ("damage = 9", "damage = 4")))
    assert (everything(campaign=other.campaign), everything(campaign=None), other.campaign.revision) == before


def test_a_second_tap_adds_it_once(desk):
    preview = desk.preview()
    assert [desk.confirm(preview).status_code for _ in range(2)] == [302, 302]
    assert desk.campaign.characters.count() == 1


def test_the_same_version_again_changes_nothing(desk):
    desk.add()
    before = everything()
    listed = desk.add()
    assert list(listed) == ["Already here"], listed
    assert everything() == before


def test_a_newer_version_updates_what_is_unedited(desk):
    desk.add()
    before = hag(desk).pk
    swaps = ("damage = 9", "damage = 4"), ("life = 9", "life = 12"), ("maximum = 2", "maximum = 5")
    listed = desk.add(newer(desk, *swaps, ("Knows where", "Has heard where"), ("band = 7", "")))
    assert listed["Updated"] == ["Luck", "Dagger", "Eel catcher", "Marsh hag"]
    assert (hag(desk).pk, hag(desk).life, hag(desk).to_fighter().wielded[0].armament.damage) == (
        before,
        12,
        4,
    )
    assert (desk.campaign.packs.get().version, desk.campaign.house_rules().band) == ("1.1", 5)
    assert desk.campaign.builds.get().to_sheet().pitch.startswith("Has heard")


def test_a_newer_version_spares_and_lists_what_is_edited(desk):
    desk.add()
    desk.campaign.armaments.filter(name="Dagger").update(damage=1)
    desk.campaign.characters.update(notes="Mine now.")
    lifecycle.change_rules(desk.member, "braces", False, desk.campaign.house | {"band": 9})
    for damage in (4, 5):
        listed = desk.add(newer(desk, ("damage = 9", f"damage = {damage}"), ("life = 9", "life = 12")))
        assert listed["Yours stay"] == ["Dagger", "Marsh hag"]
    assert (desk.campaign.armaments.get(name="Dagger").damage, hag(desk).life) == (1, 9)
    assert desk.campaign.house_rules().band == 9


def test_an_update_refits_the_sheets_that_have_the_entry(desk):
    desk.add()
    desk.add(newer(desk, ("damage = 9", 'length = "ranged"\nrange = 10\nshots = 3')))
    dagger = snapshot(desk.campaign.pk).camp.table.fighters[str(hag(desk).pk)].wielded[0]
    assert (dagger.armament.range, dagger.ammo) == (10, 3)


def test_what_the_guide_put_away_stays_away(desk):
    desk.add()
    desk.campaign.items.update(retired=True)
    desk.client.post(desk.url("remove-build"), {"build": desk.campaign.builds.get().pk})
    assert desk.add(newer(desk))["Stay away"] == ["沼の靴", "Eel catcher"]
    assert not desk.campaign.builds.exists()


def test_what_a_newer_version_drops_is_kept_and_listed(desk):
    desk.add()
    assert desk.add(newer(desk).partition("[[foe]]")[0])["No longer in the pack"] == ["Marsh hag"]
    assert hag(desk)


def test_a_namesake_of_the_guides_is_left_alone(desk):
    own = Technique.objects.create(campaign=desk.campaign, name="Marsh Breath", text="Mine.")
    desk.add()
    assert Technique.objects.get(pk=own.pk).text == "Mine."
    assert f"{own.slug}-2" in hag(desk).to_fighter().techniques


def test_a_field_of_the_same_name_is_not_added_twice(desk):
    SheetField.objects.create(campaign=desk.campaign, name="luck", kind="counter", maximum=6)
    assert desk.add()["Yours stay"] == ["Luck"]
    assert desk.campaign.sheet_fields.get(kind="counter").maximum == 6


def test_a_shipped_entry_that_the_site_deleted_comes_as_the_campaigns_own(desk):
    claws = Armament.objects.get(slug="claws")
    claws.uses.all().delete()
    claws.delete()
    desk.add()
    assert hag(desk).to_fighter().wielded[1].armament.slug == f"claws-c{desk.campaign.pk}"


def test_a_fight_stops_a_change_of_rule_set_and_nothing_is_added(desk, ambush):
    lifecycle.begin(desk.member, ambush.pk)
    before = everything()
    page = desk.confirm(desk.preview()).content.decode()
    assert "Nothing was added. The rule set cannot change while a fight" in page
    assert everything() == before


def test_a_failure_at_the_last_step_leaves_nothing(desk, monkeypatch):
    before, preview = everything(), desk.preview()
    monkeypatch.setattr(adding, "_remember", lambda *_: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        desk.confirm(preview)
    assert (everything(), desk.campaign.rule_set) == (before, "combined")
    lifecycle.create_encounter(desk.member, "After")
    assert snapshot(desk.campaign.pk).rules.name == "combined"


def test_an_edit_while_its_rows_are_prepared_brings_a_new_preview(desk, monkeypatch):
    desk.add()
    preview, digests = desk.preview(newer(desk, ("life = 9", "life = 12"))), adding._digests

    def edit_meanwhile(*args):
        desk.campaign.characters.update(life=3)
        return digests(*args)

    monkeypatch.setattr(adding, "_digests", edit_meanwhile)
    assert "has changed since that preview" in desk.confirm(preview).content.decode()
    assert hag(desk).life == 3


@pytest.mark.parametrize("name", ["marsh", "catalog", "foes", "heroes"])
def test_nothing_that_was_just_added_counts_as_edited(desk, name):
    """The digests are taken before the rows are written."""
    desk.add(desk.marsh if name == "marsh" else shipped(name).decode())
    links, held = desk.campaign.packs.get().links, holdings(desk.campaign)
    digests = Digests(links)
    stored = {(kind, key): digest for kind in links for key, digest in links[kind].values()}
    assert stored and stored == {(kind, key): digests.of(kind, held[kind][key].entry) for kind, key in stored}


def test_an_edit_after_the_preview_brings_a_new_preview(desk):
    desk.add()
    preview = desk.preview(newer(desk, ("life = 9", "life = 12")))
    desk.campaign.characters.update(life=3)
    assert "has changed since that preview" in desk.confirm(preview).content.decode()
    assert hag(desk).life == 3


def test_another_guides_preview_cannot_be_confirmed(desk):
    other = desk.start()
    other.confirm(desk.preview())
    assert not Character.objects.filter(name="Marsh hag").exists()


def test_every_fault_is_shown_beside_the_file(desk):
    errors = desk.preview(newer(desk, ("life = 9", "life = 0"), ("band", "bnad"))).context["form"].errors
    assert errors["file"] == [
        "key house.bnad: There is no key “bnad”. Did you mean “band”?",
        "foe “Marsh hag”, key life: Give a whole number from 1 to 999.",
    ]


def test_a8_players_see_none_of_its_secrets(desk, player, signed_in):
    desk.add()
    page = signed_in(player.member).get(desk.url("catalog-techniques")).content.decode()
    assert "Lucky Step" in page and "Marsh Breath" not in page


def test_a_player_picks_its_build(desk, player, signed_in):
    desk.add()
    build = f"pack-{desk.campaign.builds.get().pk}"
    signed_in(player.member).post(desk.url("choose-hero"), {"build": build, "name": "Wick"})
    row = player.member.heroes.get()
    hero = row.to_fighter()
    assert (row.calling, row.texts, hero.skills) == (
        "Eel catcher",
        {"home-port": "Sedge End"},
        {"fen-craft": 3},
    )
    assert [(c.armament.name, c.ammo) for c in hero.armaments.values()] == [("Eel spear", 0), ("Sling", 10)]
    assert [(it.item.name, it.worn) for it in hero.items.values()] == [
        ("Redroot Tonic", False),
        ("沼の靴", True),
    ]
