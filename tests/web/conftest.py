"""The standing cast, with the starter catalog. Each seat is a signed-in `Visitor`."""

import pytest
from django.test import Client

from encounters import lifecycle
from sheets.models import Character
from sheets.starter.builds import BUILDS
from tests.factories import CampaignFactory, GuideFactory, MemberFactory
from tests.starter import install_starter
from tests.web.play.cast import Cast
from tests.web.visitor import Visitor


@pytest.fixture
def campaign(db, settings, tmp_path):
    settings.MEDIA_ROOT = tmp_path
    install_starter()
    return CampaignFactory(name="The Salt Road")


@pytest.fixture
def guide(campaign):
    return Visitor(GuideFactory(campaign=campaign, name="Gale"), campaign)


@pytest.fixture
def player(campaign):
    return Visitor(MemberFactory(campaign=campaign, name="Pia"), campaign)


@pytest.fixture
def teammate(campaign):
    return Visitor(MemberFactory(campaign=campaign, name="Tam"), campaign)


@pytest.fixture
def outsider(campaign):
    """A Guide, but of another campaign."""
    return Visitor(GuideFactory(), campaign)


@pytest.fixture
def hero(player):
    return lifecycle.create_character(player.member, BUILDS["warden"].fighter)


@pytest.fixture
def archer(teammate):
    return lifecycle.create_character(teammate.member, BUILDS["archer"].fighter)


@pytest.fixture
def raider(campaign):
    return Character.objects.get(name="Raider", campaign=None)


@pytest.fixture
def ambush(guide, hero, raider):
    """Prepared, with the hero and one Raider, who is its `.foe`."""
    encounter = lifecycle.create_encounter(guide.member, "Ambush", "The bridge is cut.")
    lifecycle.add_heroes(guide.member, encounter.pk, [hero.pk])
    lifecycle.add_foes(guide.member, encounter.pk, raider.pk, 1)
    encounter.foe = Character.objects.get(kind="foe")
    return encounter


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
