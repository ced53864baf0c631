from io import StringIO

import pytest
from django.contrib.auth.models import User
from django.core.management import CommandError, call_command
from django.test import Client
from django.urls import reverse

NEW = "seven green kettles"


def sign_in(name, password, **extra):
    return Client().post("/sign-in/", {"username": name, "password": password, **extra})


def test_signing_in_ignores_case_and_stays_on_this_site(guide):
    assert sign_in(" gALE ", guide.password, next="/account/").url == "/account/"
    assert sign_in("Gale", guide.password, next="https://elsewhere.example/").url == "/"
    assert "do not match" in sign_in("Gale", "wrong").text


def test_wrong_guesses_lock_one_name_however_it_is_spelled(guide, outsider, settings):
    settings.AXES_FAILURE_LIMIT = 3
    for spelling in ("gale", "GALE", "Gale"):
        sign_in(spelling, "wrong")
    locked = sign_in("gaLe", guide.password)
    assert (locked.status_code, "Too many tries" in locked.text) == (429, True)
    assert sign_in("Otto", outsider.password).status_code == 302


def test_signing_out_takes_a_post(guide):
    assert guide.get("/sign-out/").status_code == 405
    guide.post("/sign-out/")
    assert guide.get("/").status_code == 302


def test_a_guest_makes_an_account_and_keeps_the_seat(player, campaign):
    player.post("/account/", {"form": "account", "name": "Pia Vale", "password": NEW})
    assert player.get(reverse("my-seat", args=[campaign.pk])).status_code == 200
    assert sign_in("pia vale", NEW).status_code == 302
    assert player.get("/new/").status_code == 403


def test_changing_a_name(guide, outsider):
    assert "already signs in" in guide.post("/account/", {"form": "name", "name": "otto"}).text
    guide.post("/account/", {"form": "name", "name": "Storm"})
    assert sign_in("Storm", guide.password).status_code == 302


def test_changing_a_password_takes_the_current_one(guide):
    guide.post("/account/", {"form": "account", "name": "Gale", "password": NEW})
    refused = guide.post("/account/", {"form": "password", "current": "wrong", "password": NEW})
    assert "not your current password" in refused.text
    assert sign_in("Gale", NEW).status_code == 200
    guide.post("/account/", {"form": "password", "current": guide.password, "password": NEW})
    assert sign_in("Gale", NEW).status_code == 302
    assert guide.get("/").status_code == 200


def test_only_the_owner_opens_registration(client, owner, guide):
    form = {"name": "Rook", "password": NEW}
    assert guide.post(reverse("set-registration"), {"open": ""}).status_code == 403
    assert client.post("/register/", form).status_code == 403
    owner.post(reverse("set-registration"), {"open": ""})
    assert client.post("/register/", form).url == "/new/"
    owner.post(reverse("set-registration"))
    assert Client().get("/register/").status_code == 403
    assert client.get("/new/").status_code == 200


def test_a_guest_who_registers_keeps_the_seat(owner, player):
    owner.post(reverse("set-registration"), {"open": ""})
    assert player.get("/new/").status_code == 403
    player.post("/register/", {"name": "Pia", "password": NEW})
    assert User.objects.get(username="Pia").memberships.get() == player.member
    assert player.get("/new/").status_code == 200


@pytest.mark.parametrize("args", [[], ["olive"]])
def test_reset_password_lifts_a_lock_and_ends_old_sessions(owner, settings, args):
    settings.AXES_FAILURE_LIMIT = 1
    assert sign_in("Olive", "wrong").status_code == 429
    call_command("reset_password", *args, stdout=(out := StringIO()))
    password = out.getvalue().split("Password: ")[1].split()[0]
    assert sign_in("Olive", password).status_code == 302
    assert owner.get("/").status_code == 302


@pytest.mark.parametrize(("args", "words"), [([], "no owner"), (["Nobody"], "No account")])
def test_reset_password_says_who_is_missing(db, args, words):
    with pytest.raises(CommandError, match=words):
        call_command("reset_password", *args)
