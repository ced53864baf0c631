"""The one folder that holds everything an install keeps: database, secret key, portraits."""

import os
import secrets
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

import platformdirs

DATABASE = "standfast.sqlite3"
KEY = "secret-key"
MEDIA = "media"
LOCK = "lock"
RESTORING = "restoring"  # A backup on its way in, which is bound to arrive once it holds a PLAN.
PLAN = "plan.json"


class InUse(Exception):
    """Another process has claimed the folder."""


def location() -> Path:
    chosen = os.environ.get("STANDFAST_DATA")
    return Path(chosen).expanduser().resolve() if chosen else platformdirs.user_data_path("standfast", False)


def secret_key(folder: Path) -> str:
    """The stored key, or a new one for `create` to store: reading settings must write nothing."""
    if all((folder / RESTORING / name).exists() for name in (PLAN, KEY)):
        folder /= RESTORING
    try:
        stored = (folder / KEY).read_text().strip()
    except (FileNotFoundError, NotADirectoryError):
        stored = ""
    return stored or secrets.token_urlsafe(50)


def create(folder: Path, key: str) -> None:
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    file = folder / KEY
    if not os.environ.get("STANDFAST_SECRET_KEY") and not (file.exists() and file.read_text().strip()):
        file.touch(mode=0o600)
        file.write_text(key)


@contextmanager
def claim(folder: Path, *, shared: bool = False) -> Iterator[None]:
    """Hold the folder against other processes.

    SQLite's file lock works on every system and ends with the process, however that ends.
    """
    with closing(sqlite3.connect(folder / LOCK, timeout=0, isolation_level=None)) as lock:
        try:
            lock.execute("PRAGMA journal_mode=OFF")
            lock.execute("BEGIN" if shared else "BEGIN EXCLUSIVE")
            lock.execute("SELECT * FROM sqlite_master").fetchall()
        except sqlite3.OperationalError as error:
            if error.sqlite_errorcode == sqlite3.SQLITE_BUSY:
                raise InUse from error
            raise
        yield
