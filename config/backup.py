"""A backup is a zip of a data folder: a SQLite database, the portraits and the secret key.

Rows kept in PostgreSQL are copied into SQLite for it, so any backup restores on either database.
"""

import errno
import json
import shutil
import sqlite3
import zipfile
import zlib
from contextlib import closing, suppress
from datetime import UTC, datetime
from pathlib import Path
from tempfile import TemporaryDirectory

from django.conf import settings
from django.core.management import CommandError
from django.db import DatabaseError, connection, transaction

from config import datafolder, schema
from config.datafolder import DATABASE, KEY, MEDIA

FORMAT = 1
MANIFEST = "standfast-backup.json"
RUNNING = "Standfast is running on this data. Stop it, then restore."
_METHODS = (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED)
_DAMAGE = (zipfile.BadZipFile, zlib.error, EOFError, KeyError, OSError, RuntimeError, TypeError, ValueError)


def dated(label: str, suffix: str = "") -> Path:
    """An unused name in the data folder's backups/."""
    folder: Path = settings.DATA_DIR / "backups"
    folder.mkdir(exist_ok=True)
    return folder / f"{label}-{datetime.now(UTC):%Y%m%d-%H%M%S-%f}{suffix}"


def write(file: Path) -> None:
    # Built beside its destination and renamed, so that a failure never leaves half a backup.
    with TemporaryDirectory(dir=file.parent, prefix=".standfast-") as name:
        work = Path(name)
        snapshot(work / DATABASE)
        packed = work / "backup.zip"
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
            connection.connection.backup(copy)
            copy.execute("PRAGMA journal_mode=DELETE")
        return
    schema.refuse_newer(connection, "The database")
    with schema.open_sqlite(file) as target:
        schema.migrate(target, only=schema.applied(connection))
        with transaction.atomic(), connection.cursor() as cursor:
            cursor.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY")
            schema.copy_rows(connection, target)


def restore(file: Path) -> Path | None:
    """Put a backup in place. Returns the folder that keeps what was there, if anything was."""
    data: Path = settings.DATA_DIR
    try:
        with datafolder.claim(data), TemporaryDirectory(dir=data, prefix=".restore-") as name:
            incoming = Path(name)
            unpack(file, incoming)
            check(file, incoming / DATABASE)
            kept = dated("replaced")
            if connection.vendor == "sqlite":
                return swap_sqlite(incoming, kept)
            return swap_postgresql(incoming, kept)
    except datafolder.InUse:
        raise CommandError(RUNNING) from None


def unpack(file: Path, folder: Path) -> None:
    try:
        with zipfile.ZipFile(file) as archive:
            if any(member.compress_type not in _METHODS for member in archive.infolist()):
                raise zipfile.BadZipFile
            manifest = json.loads(archive.read(MANIFEST))
            if manifest["format"] > FORMAT:
                raise CommandError(f"{file} was made by a newer version of Standfast. Upgrade, then restore.")
            members = [archive.getinfo(DATABASE), archive.getinfo(KEY)]
            members += [member for member in archive.infolist() if member.filename.startswith(f"{MEDIA}/")]
            if len(members) < manifest.get("files", 0):
                raise zipfile.BadZipFile
            if sum(member.file_size for member in members) > shutil.disk_usage(folder).free:
                raise CommandError(f"There is not enough room on the disk to unpack {file}.")
            archive.extractall(folder, members)
    except _DAMAGE as error:
        # A spoiled offset is an OSError too. Any other is the disk's fault, not the file's.
        if isinstance(error, OSError) and error.errno != errno.EINVAL:
            raise
        raise CommandError(f"{file} is not a Standfast backup, or is damaged. Nothing was changed.") from None
    (folder / KEY).chmod(0o600)


def check(file: Path, unpacked: Path) -> None:
    with schema.open_sqlite(unpacked) as database:
        with suppress(DatabaseError), database.cursor() as cursor:
            cursor.execute("PRAGMA integrity_check")
            if cursor.fetchone() == ("ok",) and schema.is_ours(database):
                schema.refuse_newer(database, str(file))
                return
        raise CommandError(f"The database in {file} is damaged. Nothing was changed.")


def swap_sqlite(incoming: Path, kept: Path) -> Path | None:
    # Files are moved, not read: the usual reason to restore is that they cannot be read.
    connection.close()
    live = Path(connection.settings_dict["NAME"])
    existed = live.exists()
    kept.mkdir()
    for suffix in ("", "-wal", "-shm", "-journal"):
        move(Path(f"{live}{suffix}"), kept / f"{DATABASE}{suffix}")
    move(incoming / DATABASE, live)
    swap_files(incoming, kept)
    return kept if existed else None


def swap_postgresql(incoming: Path, kept: Path) -> Path | None:
    with connection.cursor() as cursor:
        # A server on another machine holds no lock on our folder, but it keeps connections open.
        cursor.execute(
            "SELECT 1 FROM pg_stat_activity WHERE datname = current_database() "
            "AND application_name LIKE 'standfast %' "
            "AND application_name <> current_setting('application_name')"
        )
        if cursor.fetchone():
            raise CommandError(RUNNING)
    existed = schema.is_ours(connection)
    kept.mkdir()
    if existed:
        snapshot(kept / DATABASE)
    schema.migrate(connection)
    with schema.open_sqlite(incoming / DATABASE) as source:
        schema.migrate(source)
        schema.copy_rows(source, connection)
    swap_files(incoming, kept)
    return kept if existed else None


def swap_files(incoming: Path, kept: Path) -> None:
    for name in (MEDIA, KEY):
        move(settings.DATA_DIR / name, kept / name)
        move(incoming / name, settings.DATA_DIR / name)


def move(source: Path, target: Path) -> None:
    if source.exists():
        shutil.move(source, target)
