"""What a full or read-only disk must not leave behind."""

import os
import time
from contextlib import suppress
from typing import Any

from django.core.files import File
from django.core.files.storage import FileSystemStorage
from django.db.backends.base.base import BaseDatabaseWrapper


class WholeFiles(FileSystemStorage):
    """Keeps no part of a file that could not be finished."""

    def _save(self, name: str, content: "File[bytes]") -> str:
        try:
            saved: str = super()._save(name, content)  # type: ignore[misc]
        except OSError:
            with suppress(OSError):
                self.delete(name)
            raise
        return saved


def opens_read_only(connection: BaseDatabaseWrapper) -> bool:
    """SQLite does that without a word, if it may not write to the file."""
    file = connection.settings_dict["NAME"]
    return connection.vendor == "sqlite" and os.path.exists(file) and not os.access(file, os.W_OK)


def expire_if_read_only(connection: BaseDatabaseWrapper, **_: Any) -> None:
    """Kept beyond its request, it would go on refusing changes after the disk is mended."""
    if opens_read_only(connection):
        connection.close_at = time.monotonic()
