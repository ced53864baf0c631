"""A page that was opened before someone else's change, and saved after it."""

import pytest
from django.contrib.auth.models import User
from django.urls import reverse

from rules.commands.rulings import Grant
from rules.commands.scene import Resize, SetMode
from rules.core import grants
from sheets.models import Armament, Campaign, Character, Member
from tests.web.visitor import form_with, text


def opened(client, url, field):
    """The page's form as a browser would send it, with the radio buttons that are checked."""
    page = client.get(url)
    values = form_with(page, field)
    if "rule_set" in values:
        values["rule_set"] = values["initial-rule_set"]
    return {name: value for name, value in values.items() if name and name[0] != "_"}  # No buttons.


def two_tabs(client, url, first, second):
    old = opened(client, url, next(iter(first)))
    for changes in (first, second):
        sent = {name: value for name, value in (old | changes).items() if value is not None}
        response = client.post(url, sent | {"command_id": ""})
    return response


@pytest.fixture
def admin(client, campaign):
    client.force_login(User.objects.create_superuser("root"), "django.contrib.auth.backends.ModelBackend")
    return client


def test_settings_keep_a_newer_tick(guide, campaign):
    two_tabs(guide, guide.url("campaign-settings"), {"builds_locked": "on"}, {"name": "Fen"})
    assert Campaign.objects.values_list("name", "builds_locked").get(pk=campaign.pk) == ("Fen", True)


def test_a_field_that_both_changed_is_refused(guide, campaign):
    refused = two_tabs(guide, guide.url("campaign-settings"), {"name": "Moor"}, {"name": "Fen"})
    assert "it is now “Moor”" in text(refused)
    assert Campaign.objects.get(pk=campaign.pk).name == "Moor"


def test_saving_again_overrules_the_clash(guide, campaign):
    url = guide.url("campaign-settings")
    guide.post(url, form_with(two_tabs(guide, url, {"name": "Moor"}, {"name": "Fen"}), "name"))
    assert Campaign.objects.get(pk=campaign.pk).name == "Fen"


def test_the_same_change_twice_is_no_clash(guide):
    assert (
        two_tabs(guide, guide.url("campaign-settings"), {"name": "Fen"}, {"name": "Fen"}).status_code == 302
    )


def test_a_post_without_hidden_state_is_taken_as_sent(guide, hero):
    guide.send("character-notes", hero, notes="Owes a toll", inventory="Rope")
    guide.send("character-notes", hero, notes="Paid")
    assert Character.objects.values_list("notes", "inventory").get(pk=hero.pk) == ("Paid", "Rope")


def test_a_save_whose_reply_was_lost_does_not_clash_with_the_next(guide, hero):
    guide.send("character-notes", hero, **{"notes": "Owes", "initial-notes": ""})
    guide.send("character-notes", hero, **{"notes": "Owes a toll", "initial-notes": ["", "Owes"]})
    assert Character.objects.get(pk=hero.pk).notes == "Owes a toll"


def test_a_seat_keeps_newer_dice(player):
    two_tabs(player, player.url("my-seat"), {"typed_dice": "on"}, {"name": "Pip"})
    assert Member.objects.values_list("name", "typed_dice").get(pk=player.member.pk) == ("Pip", True)


def test_a_hero_s_seat_keeps_a_newer_loan(guide, hero, teammate):
    old = opened(guide, guide.url("people"), "lent_to")
    guide.send("assign-hero", hero, **old | {"lent_to": teammate.member.pk})
    guide.send("assign-hero", hero, **old | {"benched": "on"})
    assert Character.objects.values_list("lent_to", "benched").get(pk=hero.pk) == (teammate.member.pk, True)


def test_house_rules_keep_a_newer_number(guide, campaign):
    two_tabs(guide, guide.url("house-rules"), {"band": 9}, {"rest_life": 2})
    assert Campaign.objects.get(pk=campaign.pk).house == {"band": 9, "rest_life": 2}


def test_standing_orders_keep_a_newer_order(player, hero):
    two_tabs(player, player.url("orders", hero), {"boost": "1"}, {"ranged-response": "evade"})
    assert Character.objects.get(pk=hero.pk).orders == {"boost": "1", "ranged-response": "evade"}


def test_a_catalog_entry_keeps_newer_numbers_and_traits(guide, campaign):
    entry = Armament.objects.get(slug="club").duplicate(campaign)
    entry.save()
    url = guide.url("edit-entry", "armament", entry.slug)
    two_tabs(guide, url, {"damage": 5, "traits": ["hook"]}, {"guard_bonus": 3, "traits": ["breaking"]})
    entry.refresh_from_db()
    assert (entry.damage, entry.guard_bonus, entry.traits) == (5, 3, ["breaking", "hook"])


def test_a_ruling_keeps_a_newer_grant(cast, signed_in):
    client, url = signed_in(cast.guide), cast.url("rule", cast.fight, "grant") + f"?fighter={cast.ana}"
    old = opened(client, url, "grants")
    cast.do(Grant(cast.ana, grants.CONTACT))
    client.post(url, old | {"grants": [grants.FREE_ACTION]})
    assert set(cast[cast.ana].passing.grants) == {grants.CONTACT, grants.FREE_ACTION}


def test_resizing_a_map_keeps_a_newer_height(cast, signed_in):
    cast.do(SetMode("tactical"), Resize(12, 12))
    client = signed_in(cast.guide)
    old = opened(client, cast.url("map-editor", cast.fight), "width")
    cast.do(Resize(12, 20))
    client.post(cast.url("change-scene", cast.fight, "size"), old | {"width": 15})
    assert (cast.table.scene.columns, cast.table.scene.rows) == (15, 20)


def test_an_admin_list_changes_only_the_cell_that_was_typed_in(admin):
    url = reverse("admin:sheets_armament_changelist")
    old = opened(admin, url, "form-0-damage")
    Armament.objects.update(damage=7)
    admin.post(url, old | {"form-0-guard_damage": 6, "_save": "Save"})
    assert set(Armament.objects.values_list("damage", flat=True)) == {7}
    assert Armament.objects.get(pk=old["form-0-id"][0]).guard_damage == 6


def test_an_admin_form_keeps_newer_numbers_and_gear(admin, raider):
    url = reverse("admin:sheets_bestiaryentry_change", args=[raider.pk])
    old = opened(admin, url, "agility")
    Character.objects.filter(pk=raider.pk).update(agility=5)
    raider.carried.create(armament=Armament.objects.get(slug="dagger"), key="new", carry="stowed", position=9)
    carried = raider.carried.count()
    admin.post(url, old | {"name": "Reaver"})
    raider.refresh_from_db()
    assert (raider.name, raider.agility, raider.carried.count()) == ("Reaver", 5, carried)


def test_an_admin_form_does_not_let_a_closed_account_back_in(admin):
    user = User.objects.create_user("pia")
    url = reverse("admin:auth_user_change", args=[user.pk])
    two_tabs(admin, url, {"is_active": None}, {"first_name": "Pia"})
    assert User.objects.values_list("first_name", "is_active").get(pk=user.pk) == ("Pia", False)


def test_save_as_new_copies_what_the_page_shows(admin):
    club = Armament.objects.get(slug="club")
    url = reverse("admin:sheets_armament_change", args=[club.pk])
    admin.post(url, opened(admin, url, "damage") | {"name": "Cudgel", "_saveasnew": "1"})
    assert Armament.objects.values_list("length", "damage").get(name="Cudgel") == (club.length, club.damage)


def test_an_account_page_left_open_does_not_take_back_a_new_name(guide):
    guide.member.user.set_password("marsh-lantern")
    guide.member.user.save()
    guide.force_login(guide.member.user, "django.contrib.auth.backends.ModelBackend")
    two_tabs(guide, reverse("account"), {"name": "Gwen"}, {})
    assert User.objects.get(pk=guide.member.user_id).first_name == "Gwen"


def test_a_place_that_both_changed_is_refused(guide, ambush):
    old = form_with(guide.see("prepare", ambush), "x")
    guide.send("change-roster", ambush, **old | {"x": "12"})
    refused = guide.send("change-roster", ambush, **old | {"x": "3"})
    assert (refused.status_code, "it is now “12”" in text(refused)) == (409, True)


@pytest.fixture
def disguise(guide, ambush):
    page = guide.send("change-roster", ambush, do="secrecy", secrecy="disguised", fighter=ambush.foe.pk)
    return form_with(page, "alias")


def test_a_disguise_that_both_renamed_is_refused(guide, ambush, disguise):
    guide.send("change-roster", ambush, **disguise | {"alias": "Monk"})
    assert "it is now “Monk”" in text(guide.send("change-roster", ambush, **disguise | {"alias": "Nun"}))


def test_renaming_a_disguise_does_not_show_a_foe_who_was_hidden_meanwhile(guide, ambush, disguise):
    guide.send("change-roster", ambush, do="secrecy", secrecy="hidden", fighter=ambush.foe.pk)
    guide.send("change-roster", ambush, **disguise | {"alias": "Monk"})
    assert Character.objects.get(pk=ambush.foe.pk).secrecy == "hidden"
