import pytest

from tests.encounters.transfer.saga import Saga


@pytest.fixture(autouse=True)
def media(settings, tmp_path):
    settings.MEDIA_ROOT = tmp_path
    return tmp_path


@pytest.fixture
def saga(db):
    return Saga()
