"""Put a backup in place, so that a kill at any moment leaves the old state or the new.

The backup is unpacked and checked in the data folder's restoring/. Writing the plan there commits to it: each
step after that can be repeated, and whichever command comes next finishes them.
"""

import errno
import json
import shutil
import zipfile
import zlib
from contextlib import suppress
from pathlib import Path

from django.conf import settings
from django.core.management import CommandError
from django.db import DatabaseError, connection

from config import backup, datafolder, schema
from config.backup import FORMAT, MANIFEST
from config.datafolder import DATABASE, KEY, MEDIA, PLAN, RESTORING

RUNNING = "Standfast is running on this data. Stop it, then restore."
_REPLACED = "replaced.sqlite3"  # What PostgreSQL held.
_SET_ASIDE = "set-aside"  # Present once the old files are all out of the way.
_METHODS = (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED)
_DAMAGE = (zipfile.BadZipFile, zlib.error, EOFError, KeyError, OSError, RuntimeError, TypeError, ValueError)


def restore(file: Path) -> Path | None:
    """Put a backup in place. Returns the folder that keeps what was there, if anything was."""
    incoming: Path = settings.DATA_DIR / RESTORING
    try:
        with datafolder.claim(settings.DATA_DIR):
            _settle(incoming)
            try:
                incoming.mkdir(mode=0o700)
                unpack(file, incoming)
                check(file, incoming / DATABASE)
                kept = _commit(incoming)
            finally:
                _settle(incoming)
    except datafolder.InUse:
        raise CommandError(RUNNING) from None
    return kept if (kept / DATABASE).exists() else None


def recover() -> None:
    """Finish or clear away what a killed restore left. It must come before the folder is used."""
    data: Path = settings.DATA_DIR
    earlier = list(data.glob(".restore-????????"))  # As the first release named them.
    if not earlier and not (data / RESTORING).exists():
        return
    try:
        with datafolder.claim(data):
            _settle(data / RESTORING)
            for folder in earlier:
                shutil.rmtree(folder, ignore_errors=True)
    except datafolder.InUse:
        if (data / RESTORING).exists():
            raise CommandError(f"A restore is under way in {data}. Wait for it to end.") from None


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


def _commit(incoming: Path) -> Path:
    if connection.vendor == "postgresql":
        _prepare_postgresql(incoming)
    kept, draft = backup.dated("replaced"), incoming / "draft"
    draft.write_text(json.dumps({"kept": kept.name, "vendor": connection.vendor}))
    draft.replace(incoming / PLAN)
    if connection.vendor == "postgresql":
        try:
            _load_postgresql(incoming)
        except DatabaseError:  # The rows were rolled back, so the old state stands.
            (incoming / PLAN).unlink()
            raise
    return kept


def _prepare_postgresql(incoming: Path) -> None:
    with connection.cursor() as cursor:
        # A server on another machine holds no lock on our folder, but it keeps connections open.
        cursor.execute(
            "SELECT 1 FROM pg_stat_activity WHERE datname = current_database() "
            "AND application_name LIKE 'standfast %' "
            "AND application_name <> current_setting('application_name')"
        )
        if cursor.fetchone():
            raise CommandError(RUNNING)
    if schema.is_ours(connection):
        backup.snapshot(incoming / _REPLACED)
    with schema.open_sqlite(incoming / DATABASE) as source:
        schema.migrate(source)


def _load_postgresql(incoming: Path) -> None:
    if (incoming / DATABASE).exists():
        schema.migrate(connection)
        with schema.open_sqlite(incoming / DATABASE) as source:
            schema.copy_rows(source, connection)
        (incoming / DATABASE).unlink()


def _settle(incoming: Path) -> None:
    """Carry out the plan if there is one, and leave nothing behind."""
    if (incoming / PLAN).exists():
        plan = json.loads((incoming / PLAN).read_text())
        if plan["vendor"] != connection.vendor:
            raise CommandError("A restore was cut short. To finish it, set DATABASE_URL as it was then.")
        _swap(incoming, settings.DATA_DIR / "backups" / plan["kept"])
        (incoming / PLAN).unlink()
    if incoming.exists():
        shutil.rmtree(incoming)


def _swap(incoming: Path, kept: Path) -> None:
    places = {name: settings.DATA_DIR / name for name in (MEDIA, KEY)}
    if connection.vendor == "sqlite":
        # Files are moved, not read: the usual reason to restore is that they cannot be read.
        connection.close()
        live = connection.settings_dict["NAME"]
        places |= {DATABASE + end: Path(f"{live}{end}") for end in ("", "-wal", "-shm", "-journal")}
    else:
        _load_postgresql(incoming)
    if not (incoming / _SET_ASIDE).exists():
        kept.mkdir(parents=True, exist_ok=True)
        _move(incoming / _REPLACED, kept / DATABASE)
        for name, place in places.items():
            _move(place, kept / name)
        (incoming / _SET_ASIDE).touch()
    for name, place in places.items():
        _move(incoming / name, place)


def _move(source: Path, target: Path) -> None:
    if source.exists():
        shutil.move(source, target)
