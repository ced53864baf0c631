import pytest
from django.test import Client

from tests.web.play.cast import Cast


@pytest.fixture
def cast(db):
    return Cast(ana={"wields": "arming-sword", "techniques": {"parry": 2}}, foe={"wields": "club"})


@pytest.fixture
def signed_in():
    def client(member):
        made = Client()
        made.force_login(member.user, "django.contrib.auth.backends.ModelBackend")
        return made

    return client


@pytest.fixture
def guide(cast, signed_in):
    return signed_in(cast.guide)


@pytest.fixture
def player(cast, signed_in):
    return signed_in(cast.players[0])
