"""Backups and restores that are killed partway."""

import sqlite3
import subprocess
import sys
from contextlib import closing
from itertools import count

import pytest

from config import backup, datafolder
from sheets.models import Campaign
from tests.server import ROOT

# Runs `standfast`, and dies without a chance to tidy just before the Nth file is moved.
DYING = """
import os, sys
from config import cli

left = int(sys.argv[1])

def die(event, args):
    global left
    if event == "os.rename" and "__pycache__" not in str(args[0]) and (left := left - 1) < 0:
        os._exit(9)

sys.addaudithook(die)
sys.exit(cli.main(sys.argv[2:]))
"""


def killed(install, number, *args):
    command = [sys.executable, "-c", DYING, str(number), *map(str, args)]
    result = subprocess.run(command, cwd=ROOT, env=install.env, capture_output=True, text=True, timeout=120)
    assert result.returncode in (0, 9), result.stderr
    return result.returncode == 9


def mark(install, word):
    del install.env["STANDFAST_SECRET_KEY"]
    (install.data / "secret-key").write_text(word)
    (install.data / "media").mkdir(exist_ok=True)
    (install.data / "media" / "face").write_text(word)
    if install.database_url:  # Any command makes the tables.
        assert install.command("clearsessions").returncode == 0
    with install.database():
        Campaign.objects.update(name=word)
    return install


def state(install):
    """What the next command finds: its key, the stored key, a picture and the campaign."""
    code = "from django.conf import settings; print(settings.SECRET_KEY, Campaign.objects.first())"
    result = install.command("shell", "-c", code)
    assert result.returncode == 0, result.stderr
    files = [(install.data / name).read_text() for name in ("secret-key", "media/face")]
    return {*result.stdout.split()[-2:], *files}


@pytest.fixture
def new_backup(make_server, tmp_path):
    assert mark(make_server(), "new").command("backup", tmp_path / "new.zip").returncode == 0
    return tmp_path / "new.zip"


@pytest.mark.slow
@pytest.mark.parametrize("database", ["sqlite", pytest.param("postgresql", marks=pytest.mark.postgres)])
def test_a_restore_killed_at_any_move_comes_up_old_or_new(make_server, new_backup, database, request):
    outcomes = []
    for number in count():
        url = request.getfixturevalue("new_postgres_database")() if database == "postgresql" else None
        install = mark(make_server(database_url=url), "old")
        if not killed(install, number, "restore", new_backup):
            break
        outcomes.append(state(install))
        assert not (install.data / "restoring").exists()
        for kept in install.data.glob("backups/replaced-*"):
            assert (kept / "secret-key").read_text() == "old"
            with closing(sqlite3.connect(kept / "standfast.sqlite3")) as replaced:
                assert replaced.execute("SELECT DISTINCT name FROM sheets_campaign").fetchall() == [("old",)]
    assert outcomes == [{"old"}] + [{"new"}] * (len(outcomes) - 1)
    assert len(outcomes) >= 6


@pytest.mark.slow
def test_the_server_finishes_a_killed_restore(make_server, new_backup):
    install = mark(make_server(), "old")
    assert killed(install, 4, "restore", new_backup)
    assert not (install.data / "standfast.sqlite3").exists()
    install.start()
    assert state(install) == {"new"}


@pytest.mark.slow
def test_a_start_clears_what_a_killed_backup_left(make_server, tmp_path):
    install = make_server()
    assert killed(install, 0, "backup", tmp_path / "night.zip")
    assert [each.name[:-8] for each in tmp_path.iterdir()] == ["standfast-unfinished-"]
    install.start()
    assert not list(tmp_path.iterdir())


@pytest.fixture
def leftover(settings, tmp_path):
    def leave(name, *files):
        folder = tmp_path / "backups" / name
        folder.mkdir(parents=True)
        for file in ("standfast.sqlite3", *files):
            (folder / file).touch()
        return folder

    settings.DATA_DIR = tmp_path
    return leave


@pytest.mark.parametrize("name", ["standfast-unfinished-a1b2c3d4", ".standfast-a1b2c3d4"])
def test_a_killed_backups_folder_is_removed(leftover, name):
    folder = leftover(name, "backup.zip")
    backup.tidy()
    assert not folder.exists()


def test_a_running_backups_folder_is_spared(leftover):
    folder = leftover("standfast-unfinished-a1b2c3d4")
    with datafolder.claim(folder):
        backup.tidy()
    assert folder.exists()


def test_a_data_folder_with_a_like_name_is_spared(leftover):
    folder = leftover(".standfast-20250101", "secret-key")
    backup.tidy()
    assert folder.exists()
