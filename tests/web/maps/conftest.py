import pytest

from tests.encounters.bridge import Bridge


@pytest.fixture
def fight(client, settings, tmp_path):
    settings.MEDIA_ROOT = tmp_path
    fight = Bridge()
    client.force_login(fight.guide.user)
    return fight


@pytest.fixture
def change(client, fight):
    return lambda what, **values: client.post(fight.url(f"scene/{what}/"), {"unit": "Space", **values})
