import pytest
from django.contrib.auth.models import User
from django.test import Client
from django.urls import reverse

from sheets.setup import setup_path

FORM = {"name": "Mary Ann", "password": "a long walk home"}


def test_the_owner_guides_the_demos_and_lands_on_the_first(client, campaign, outsider):
    reply = client.post(setup_path(), FORM)
    assert reply.url == reverse("dashboard", args=[campaign.pk])
    seat = User.objects.get(is_superuser=True, is_staff=True).memberships.get()
    assert (seat.campaign, seat.name, seat.is_guide) == (campaign, "Mary Ann", True)
    assert client.get(reverse("people", args=[campaign.pk])).status_code == 200


def test_the_link_works_once(client, db):
    path = setup_path()
    assert path == setup_path()
    assert client.post(path, FORM).url == "/"
    Client().post(path, FORM | {"name": "Second"})
    assert User.objects.count() == 1
    assert setup_path() is None


def test_a_spent_link_stays_spent_if_the_owner_is_deleted(client, db):
    path = setup_path()
    client.post(path, FORM)
    User.objects.all().delete()
    assert client.get(path).status_code == 404
    assert client.get(setup_path()).status_code == 200


def test_a_wrong_link_makes_no_owner(client, db):
    setup_path()
    assert client.post("/setup/wrong/", FORM).status_code == 404
    assert "no owner yet" in client.get("/", follow=True).text


@pytest.mark.parametrize(
    ("field", "value", "words"),
    [
        ("password", "short", "too short"),
        ("password", "password", "too common"),
        ("name", " ", "required"),
        ("name", "guest:1", "only letters"),
        ("name", "x" * 200, "at most"),
        ("name", "\ufb03" * 40, "at most"),
    ],
)
def test_bad_input_is_explained_beside_its_field(client, db, field, value, words):
    reply = client.post(setup_path(), FORM | {field: value})
    assert words in str(reply.context["form"].errors[field])
    assert f'id="id_{field}_error"' in reply.text
    assert not User.objects.exists()
