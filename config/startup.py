"""Bring the data folder up to date with this version. Every step is safe to repeat."""

import hashlib
import sys
from collections.abc import Iterator
from contextlib import contextmanager

from django.conf import settings
from django.contrib.staticfiles.finders import get_finders
from django.core.management import call_command
from django.db import connection, transaction

from config import backup, schema

PREPARE_LOCK = 0x5354414E44


def prepare_database() -> None:
    from django.contrib.auth import get_user_model

    from encounters import demo
    from encounters.store import imported_catalogs
    from encounters.transfer import unfinished
    from sheets import starter
    from sheets.models import Campaign

    with one_process_at_a_time():
        if guard_upgrade():
            call_command("migrate", interactive=False, verbosity=0, skip_checks=True)
        unfinished.discard_abandoned(starting=True)
        imported_catalogs.finish_refits()
        with transaction.atomic():
            starter.install()
            # Judged by what is there, so a first start that was cut short is finished by the next.
            if not get_user_model().objects.exists() and not Campaign.objects.exists():
                demo.install()


def resume_play() -> None:
    from encounters import play_on

    play_on.resume_all()


def guard_upgrade() -> bool:
    """Refuse a newer database and back up an older one. Says whether there is anything to migrate."""
    schema.refuse_newer(connection, "The database")
    if not schema.is_behind(connection):
        return False
    if connection.vendor == "sqlite" and schema.is_ours(connection):
        file = backup.dated("before-upgrade", ".zip")
        backup.write(file)
        print(f"Upgrading the database. A backup is in {file}", file=sys.stderr)
    return True


@contextmanager
def one_process_at_a_time() -> Iterator[None]:
    """Servers that share a PostgreSQL database may start together."""
    if connection.vendor != "postgresql":
        yield
        return
    # Waiting on the pool would hide why the database cannot be reached.
    with connection.wrap_database_errors:
        direct = connection.Database.connect(**connection.get_connection_params())  # type: ignore[attr-defined]
    with direct:
        direct.execute("SELECT pg_advisory_xact_lock(%s)", [PREPARE_LOCK])
        yield


def collect_static() -> None:
    """Hash and compress the static files into the data folder, if they changed since the last start."""
    digest = hashlib.sha256()
    for finder in get_finders():
        for name, storage in sorted(finder.list([]), key=lambda found: found[0]):
            with storage.open(name) as file:
                digest.update(name.encode() + file.read())
    stamp = settings.DATA_DIR / "static.sha256"
    collected = (settings.STATIC_ROOT / "staticfiles.json").exists() and stamp.exists()
    if not collected or stamp.read_text() != digest.hexdigest():
        stamp.unlink(missing_ok=True)
        call_command("collectstatic", interactive=False, clear=True, verbosity=0)
        stamp.write_text(digest.hexdigest())
