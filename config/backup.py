"""A backup is a zip of a data folder: a SQLite database, the portraits and the secret key.

Rows kept in PostgreSQL are copied into SQLite for it, so any backup restores on either database.
"""

import json
import os
import shutil
import sqlite3
import zipfile
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from datetime import UTC, datetime
from pathlib import Path
from tempfile import TemporaryDirectory

from django.conf import settings
from django.db import connection, transaction

from config import datafolder, schema
from config.datafolder import DATABASE, KEY, MEDIA

FORMAT = 1
MANIFEST = "standfast-backup.json"
UNFINISHED = "standfast-unfinished-"
PACKED = "backup.zip"
LAST_FOLDER = "last-backup-folder"


def dated(label: str, suffix: str = "") -> Path:
    """An unused name in the data folder's backups/."""
    folder: Path = settings.DATA_DIR / "backups"
    folder.mkdir(exist_ok=True)
    return folder / f"{label}-{datetime.now(UTC):%Y%m%d-%H%M%S-%f}{suffix}"


def write(file: Path) -> None:
    # Built beside its destination and renamed, so that a failure never leaves half a backup.
    with _work_folder(file.parent) as work:
        snapshot(work / DATABASE)
        packed = work / PACKED
        packed.touch(mode=0o600)
        with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED, strict_timestamps=False) as archive:
            archive.writestr(KEY, str(settings.SECRET_KEY))
            archive.write(work / DATABASE, DATABASE)
            media = Path(settings.MEDIA_ROOT)
            for picture in sorted(media.rglob("*")):
                with suppress(FileNotFoundError):  # Replaced by its player this very moment.
                    archive.write(picture, f"{MEDIA}/{picture.relative_to(media).as_posix()}")
            # A zip has no checksum for its own directory, so damage there can hide a file without a sign.
            archive.writestr(MANIFEST, json.dumps({"format": FORMAT, "files": len(archive.infolist())}))
        packed.replace(file)


def snapshot(file: Path) -> None:
    """Copy the database as it stands at one instant, without holding up play."""
    connection.ensure_connection()
    if connection.vendor == "sqlite":
        with closing(sqlite3.connect(file)) as copy:
            # Flushing a copy that is about to be deleted would queue play's writes behind it.
            copy.execute("PRAGMA synchronous=OFF")
            connection.connection.backup(copy)
            copy.execute("PRAGMA journal_mode=DELETE")
        return
    schema.refuse_newer(connection, "The database")
    with schema.open_sqlite(file) as target:
        schema.migrate(target, only=schema.applied(connection))
        with transaction.atomic(), connection.cursor() as cursor:
            cursor.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY")
            schema.copy_rows(connection, target)


@contextmanager
def _work_folder(parent: Path) -> Iterator[Path]:
    """In plain sight, and claimed, so that `tidy` can tell a killed backup's from a running one's."""
    tidy()
    _sweep(parent)
    with suppress(OSError):  # A full or read-only data folder is a reason to back up.
        (settings.DATA_DIR / LAST_FOLDER).write_bytes(bytes(parent.resolve()))
    with TemporaryDirectory(dir=parent, prefix=UNFINISHED) as name, datafolder.claim(Path(name)):
        yield Path(name)


def tidy() -> None:
    """Remove the copy of the database and key that a killed backup left."""
    with suppress(OSError):
        _sweep(settings.DATA_DIR / "backups")
        _sweep(Path(os.fsdecode((settings.DATA_DIR / LAST_FOLDER).read_bytes())))


def _sweep(parent: Path) -> None:
    # The first release gave these folders hidden names.
    for folder in [*parent.glob(f"{UNFINISHED}????????"), *parent.glob(".standfast-????????")]:
        with suppress(OSError, sqlite3.Error, datafolder.InUse):
            names = {each.name.removesuffix("-journal").removesuffix("-wal") for each in folder.iterdir()}
            if names and names <= {DATABASE, f"{DATABASE}-shm", PACKED, datafolder.LOCK}:
                with datafolder.claim(folder):
                    pass  # Windows cannot delete the lock while it is held.
                shutil.rmtree(folder)
