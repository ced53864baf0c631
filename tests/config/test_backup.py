import json
import sqlite3
import zipfile
from contextlib import closing
from datetime import date

import pytest
from django.apps import apps
from django.core import serializers
from django.core.files.base import ContentFile
from django.core.management import CommandError
from django.db import connection, transaction
from django.urls import reverse

from config import backup, restore
from encounters import posts
from tests.factories import CampaignFactory, GuideFactory, HeroFactory, MemberFactory

FUTURE = "INSERT INTO django_migrations (app, name, applied) VALUES ('sheets', '9999_future', '2040-01-01')"


def add_portrait(server):
    with server.database():
        hero = HeroFactory(name="Ünal")
        hero.portrait.save("face.png", ContentFile(b"a face"))
    return f"media/{hero.portrait.name}"


def contents(server):
    with server.database():
        return {
            model._meta.label: json.loads(serializers.serialize("json", model._base_manager.order_by("pk")))
            for model in apps.get_models()
        }


def succeed(server, *args):
    result = server.command(*args)
    assert result.returncode == 0, result.stderr
    return result.stdout


@pytest.mark.slow
def test_a_backup_taken_during_play_restores_and_keeps_what_it_replaces(server, tmp_path):
    file, portrait = tmp_path / "night.zip", add_portrait(server)
    before = contents(server)
    with server.database(), transaction.atomic():
        CampaignFactory(name="Half done")
        succeed(server, "backup", file)
    assert "is running" in server.command("restore", file).stderr

    server.kill()
    (server.data / portrait).write_bytes(b"another face")
    said = succeed(server, "restore", file)
    assert contents(server) == before
    assert (server.data / portrait).read_bytes() == b"a face"

    (kept,) = server.data.glob("backups/replaced-*")
    assert str(kept) in said
    assert (kept / portrait).read_bytes() == b"another face"
    with closing(sqlite3.connect(kept / "standfast.sqlite3")) as replaced:
        assert ("Half done",) in replaced.execute("SELECT name FROM sheets_campaign").fetchall()


@pytest.mark.slow
@pytest.mark.parametrize("database", ["sqlite", pytest.param("postgresql", marks=pytest.mark.postgres)])
def test_a_restored_journal_has_its_posts_pictures_and_readers(database, make_server, request, tmp_path):
    home, file, day = make_server(), tmp_path / "journal.zip", date(2026, 3, 1)
    with home.database():
        guide = GuideFactory()
        ann, bo = MemberFactory.create_batch(2, campaign=guide.campaign)
        posts.add(bo, "entry", posts.Writing(date=day, text="We crossed the ford.", shared=True))
        posts.add(ann, "line", posts.Writing(date=day, text="I pocket the key."))
        with posts.stored_picture(b"a wax seal") as name:
            letter = posts.Writing(date=day, text="Burn this.", picture=name, readers=[ann.pk])
            handout = posts.add(guide, "handout", letter)
    succeed(home, "backup", file)

    url = request.getfixturevalue("new_postgres_database")() if database == "postgresql" else None
    elsewhere = make_server(database_url=url)
    succeed(elsewhere, "restore", file)
    elsewhere.start()
    journal = reverse("journal", args=[guide.campaign_id])
    picture = reverse("post-picture", args=[guide.campaign_id, handout])
    words = ("We crossed the ford.", "I pocket the key.", "Burn this.")
    with elsewhere.client(ann.user) as reader, elsewhere.client(bo.user) as other:
        assert [each in reader.get(journal).text for each in words] == [True, True, True]
        assert [each in other.get(journal).text for each in words] == [True, False, False]
        assert (reader.get(picture).content, other.get(picture).status_code) == (b"a wax seal", 404)


def test_backup_overwrites_no_other_file_and_invents_no_database(make_server):
    install = make_server()
    assert "not a Standfast backup" in install.command("backup", install.data / "standfast.sqlite3").stderr
    assert "nothing to back up" in install.command("backup", "x.zip", "--data", install.data / "typo").stderr


@pytest.mark.parametrize(
    ("fault", "complaint"),
    [
        ("not a zip", "not a Standfast backup"),
        ("no manifest", "not a Standfast backup"),
        ("newer format", "newer version"),
        ("newer database", "newer version"),
        ("damaged database", "is damaged"),
        ("empty database", "is damaged"),
    ],
)
def test_a_bad_file_changes_nothing(fault, complaint, make_server, settings, tmp_path):
    install, file = make_server(), tmp_path / "bad.zip"
    live = install.data / "standfast.sqlite3"
    if fault == "newer database":
        with install.database():
            connection.cursor().execute(FUTURE)
    before = live.read_bytes()
    with zipfile.ZipFile(file, "w") as archive:
        if fault != "no manifest":
            archive.writestr(backup.MANIFEST, json.dumps({"format": 2 if fault == "newer format" else 1}))
        archive.writestr("secret-key", "key")
        database = {"damaged database": before[:50_000], "empty database": b""}.get(fault, before)
        archive.writestr("standfast.sqlite3", database)
    if fault == "not a zip":
        file.write_text("A shopping list")

    settings.DATA_DIR = install.data
    with install.database(), pytest.raises(CommandError, match=complaint):
        restore.restore(file)
    assert live.read_bytes() == before
    assert not (install.data / "backups").exists()


def test_an_older_database_is_backed_up_before_it_is_migrated(make_server):
    install = make_server()
    with install.database(), connection.cursor() as cursor:
        cursor.execute("DROP TABLE django_session")
        cursor.execute("DELETE FROM django_migrations WHERE app = 'sessions'")
    result = install.command("clearsessions")
    assert result.returncode == 0, result.stderr
    (file,) = install.data.glob("backups/before-upgrade-*.zip")
    assert str(file) in result.stderr
    with zipfile.ZipFile(file) as archive, closing(sqlite3.connect(":memory:")) as old:
        old.deserialize(archive.read("standfast.sqlite3"))
        migrated = {app for (app,) in old.execute("SELECT app FROM django_migrations")}
    assert "sheets" in migrated and "sessions" not in migrated


def test_a_newer_database_is_refused(make_server):
    install = make_server()
    with install.database():
        connection.cursor().execute(FUTURE)
    result = install.command("--port", 0)
    assert result.returncode == 1
    assert "made by a newer version of Standfast" in result.stderr


@pytest.mark.postgres
def test_a_backup_moves_to_postgresql_and_back(make_server, new_postgres_database, tmp_path):
    home, there, back = make_server(), tmp_path / "there.zip", tmp_path / "back.zip"
    portrait = add_portrait(home)
    before = contents(home)
    succeed(home, "backup", there)

    hosted = make_server(database_url=new_postgres_database())
    succeed(hosted, "restore", there)
    assert contents(hosted) == before
    assert (hosted.data / portrait).read_bytes() == b"a face"

    hosted.start()
    succeed(hosted, "backup", back)
    another_machine = make_server(database_url=hosted.database_url)
    assert "is running" in another_machine.command("restore", there).stderr
    with hosted.database():
        HeroFactory(name="Latecomer")  # New ids must follow the restored ones.
    hosted.stop()
    assert "What it replaced" in succeed(hosted, "restore", there)
    assert contents(hosted) == before

    succeed(home, "restore", back)
    assert contents(home) == before
