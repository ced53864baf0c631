"""The standing cast. Each fixture is a signed-in client with `.user`, and `.member` if it has a seat."""

import pytest
from django.test import Client

from encounters.store import wake
from tests.factories import CampaignFactory, GuideFactory, MemberFactory, UserFactory

PASSWORD = "a long walk home"


def signed_in(user, member=None):
    client = Client()
    client.force_login(user, backend="django.contrib.auth.backends.ModelBackend")
    client.user, client.member, client.password = user, member, PASSWORD
    return client


@pytest.fixture
def campaign(db):
    return CampaignFactory(name="The Salt Road")


@pytest.fixture
def owner(db):
    return signed_in(UserFactory(username="Olive", password=PASSWORD, is_superuser=True, is_staff=True))


@pytest.fixture
def guide(campaign):
    member = GuideFactory(campaign=campaign, name="Gale", user__username="Gale", user__password=PASSWORD)
    return signed_in(member.user, member)


@pytest.fixture
def player(campaign):
    member = MemberFactory(campaign=campaign, name="Pia")
    return signed_in(member.user, member)


@pytest.fixture
def outsider(db):
    """A Guide, but of another campaign."""
    member = GuideFactory(user__username="Otto", user__password=PASSWORD)
    return signed_in(member.user, member)


@pytest.fixture
def woken(monkeypatch, django_capture_on_commit_callbacks):
    """Runs a request and gives the campaigns whose screens it woke."""

    def run(request):
        seen = []
        monkeypatch.setattr(wake, "listeners", [seen.append])
        with django_capture_on_commit_callbacks(execute=True):
            request()
        return seen

    return run
