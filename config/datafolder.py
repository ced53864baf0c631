"""The one folder that holds everything an install keeps: database, secret key, portraits."""

import os
import secrets
from pathlib import Path

import platformdirs


def location() -> Path:
    chosen = os.environ.get("STANDFAST_DATA")
    return Path(chosen).expanduser().resolve() if chosen else platformdirs.user_data_path("standfast", False)


def secret_key(folder: Path) -> str:
    """The stored key. Until `create` has run it is a passing one, so reading settings writes nothing."""
    try:
        return (folder / "secret-key").read_text().strip() or secrets.token_urlsafe(50)
    except (FileNotFoundError, NotADirectoryError):
        return secrets.token_urlsafe(50)


def create(folder: Path) -> None:
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    key = folder / "secret-key"
    if not key.exists() or not key.stat().st_size:
        key.touch(mode=0o600)
        key.write_text(secrets.token_urlsafe(50))
