import pytest
from django.contrib.auth.models import User
from django.test import Client
from django.urls import reverse

from tests.factories import GuideFactory, UserFactory

PASSWORD = "seven green kettles"


def make_account(client, name):
    return client.post("/account/", {"form": "account", "name": name, "password": PASSWORD})


def signs_in(name, password=PASSWORD, page="/sign-in/"):
    return Client().post(page, {"username": name, "password": password}).status_code == 302


@pytest.mark.parametrize(
    ("name", "typed"),
    [
        ("Émile", "émile"),
        ("Émile", "e\u0301mile"),
        ("Seán O'Brien", "seán o’brien"),
        ("Seán O’Brien", "SEÁN O'BRIEN"),
        ("Ольга", "ольга"),
        ("प्रिया", "प्रिया"),
    ],
)
def test_a_name_signs_in_however_a_keyboard_spells_it(player, name, typed):
    make_account(player, name)
    assert signs_in(typed)


def test_a_name_is_taken_in_every_case(player):
    UserFactory(username="Émile", password=PASSWORD)
    assert "already signs in" in make_account(player, "émile").text


def test_two_stored_names_that_differ_only_in_case_both_sign_in(db):
    UserFactory(username="Émile", password=PASSWORD)
    UserFactory(username="émile", password="another password")
    assert signs_in("Émile") and signs_in("émile", "another password")


@pytest.mark.parametrize("name", ["guest:abc", "guest：abc", "<b>"])
def test_a_name_with_other_signs_is_refused(player, name):
    assert "Use only letters" in make_account(player, name).text


def test_the_admin_takes_the_owners_name_as_they_chose_it(owner):
    owner.post("/account/", {"form": "name", "name": "Olive Owner"})
    assert signs_in("olive owner", owner.password, reverse("admin:login"))


def test_the_admin_still_refuses_other_accounts(guide):
    assert not signs_in("Gale", guide.password, reverse("admin:login"))


def test_an_admin_can_edit_an_account_with_an_apostrophe(owner, player):
    make_account(player, "Seán O'Brien")
    form = {"username": "Seán_O'Brien", "is_active": "on", "is_staff": "on"}
    owner.post(reverse("admin:auth_user_change", args=[player.user.pk]), form)
    assert User.objects.get(pk=player.user.pk).is_staff


def test_an_admin_can_add_an_account_with_a_real_name(owner):
    form = {
        "username": "Seán O'Brien",
        "password1": PASSWORD,
        "password2": PASSWORD,
        "usable_password": "true",
    }
    owner.post(reverse("admin:auth_user_add"), form)
    assert signs_in("seán o'brien")


def delete(owner, user):
    return owner.post(reverse("admin:auth_user_delete", args=[user.pk]), {"post": "yes"})


def test_the_last_guides_account_cannot_be_deleted(owner, guide, campaign):
    assert "last Guide’s seat in The Salt Road" in delete(owner, guide.user).text
    assert campaign.members.get() == guide.member


def test_one_of_two_guides_can_be_deleted(owner, guide, campaign):
    other = GuideFactory(campaign=campaign)
    delete(owner, guide.user)
    assert campaign.members.get() == other


def test_both_guides_cannot_be_deleted_together(owner, guide, campaign):
    both = [guide.user.pk, GuideFactory(campaign=campaign).user_id]
    form = {"action": "delete_selected", "_selected_action": both, "post": "yes"}
    assert "last Guide’s seat" in owner.post(reverse("admin:auth_user_changelist"), form).text
    assert campaign.members.count() == 2
