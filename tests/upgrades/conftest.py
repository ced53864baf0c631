import shutil

import pytest

from encounters.store import cache
from tests.server import Server
from tests.upgrades.frozen import versions


@pytest.fixture(scope="session", params=versions(), ids=str)
def frozen(request):
    return request.param


@pytest.fixture(scope="session")
def upgraded_folder(frozen, tmp_path_factory):
    """The backup, restored by the real command. The next command migrates it, as a start does."""
    install = Server(tmp_path_factory.mktemp("upgraded") / "data")
    for command in (("restore", frozen.folder / "backup.zip"), ("catalog", "export")):
        result = install.command(*command)
        assert result.returncode == 0, result.stderr
    return install.data


@pytest.fixture
def restored(upgraded_folder, tmp_path, django_db_blocker):
    """Points the ORM and the test client at a copy of that folder, which is SQLite in any run."""
    shutil.copytree(upgraded_folder, tmp_path / "data")
    cache.clear()
    with django_db_blocker.unblock(), Server(tmp_path / "data").database():
        yield
    cache.clear()
