"""The picture behind a map. The upload is never stored: only a copy drawn from it, without its metadata."""

import secrets
import shutil
from collections.abc import Collection
from io import BytesIO
from pathlib import Path
from typing import IO, Any, Final

from django.conf import settings
from django.core.files.base import ContentFile
from django.core.files.storage import default_storage
from django.db import transaction
from django.db.models.signals import post_delete
from django.dispatch import receiver

from sheets import pictures
from sheets.models import Campaign

MAX_MEGABYTES: Final = 20
LONGEST: Final = 2400
SPARES: Final = 10
LIMITS: Final = (
    f"{pictures.KINDS}, up to {MAX_MEGABYTES} MB and {pictures.MAX_MEGAPIXELS} megapixels. "
    f"It is shrunk to {LONGEST} pixels on its longer side, and stretched over the whole map."
)


def folder_of(campaign_id: int) -> Path:
    return Path(settings.MEDIA_ROOT, "maps", str(campaign_id))


def path_of(campaign_id: int, key: str) -> Path:
    return folder_of(campaign_id) / f"{key}.webp"


def redraw(upload: IO[bytes], size: int) -> bytes:
    small, encoded = pictures.load(upload, size, MAX_MEGABYTES, lambda _, long: LONGEST / long), BytesIO()
    small.save(encoded, "WEBP", quality=78, method=2)
    return encoded.getvalue()


def keep(campaign_id: int, picture: bytes, in_use: Collection[str]) -> str:
    """Store a picture and return its key. The last few that no scene uses are spared, for Undo."""
    folder = folder_of(campaign_id)
    folder.mkdir(parents=True, exist_ok=True)
    unused = [path for path in folder.iterdir() if path.stem not in in_use]
    for path in sorted(unused, key=lambda path: path.stat().st_mtime)[:-SPARES]:
        path.unlink(missing_ok=True)
    key = secrets.token_hex(16)
    default_storage.save(f"maps/{campaign_id}/{key}.webp", ContentFile(picture))
    return key


@receiver(post_delete, sender=Campaign)
def discard_all(instance: Campaign, **_: Any) -> None:
    folder = folder_of(instance.pk)
    transaction.on_commit(lambda: shutil.rmtree(folder, ignore_errors=True))
