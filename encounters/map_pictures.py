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
from PIL import Image

from rules.core.refusal import Refusal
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


def redraw(upload: IO[bytes], size: int, extend: tuple[float, float] = (1, 1)) -> bytes:
    """`extend` adds blank room at the right and the bottom, as multiples of the width and the height."""
    small = pictures.load(upload, size, MAX_MEGABYTES, lambda _, long: LONGEST / long)
    if extend != (1, 1):
        small = small.crop((0, 0, round(small.width * extend[0]), round(small.height * extend[1])))
        small.thumbnail((LONGEST, LONGEST))
    return _encoded(small)


def trimmed(campaign_id: int, key: str, left: int, top: int, right: int, bottom: int) -> bytes:
    """A kept picture without these margins, which are in pixels."""
    try:
        with Image.open(path_of(campaign_id, key), formats=["WEBP"]) as picture:
            if left + right >= picture.width or top + bottom >= picture.height:
                raise Refusal("Those margins leave nothing of the picture.")
            return _encoded(picture.crop((left, top, picture.width - right, picture.height - bottom)), 88)
    except FileNotFoundError:
        raise Refusal("The picture is missing. Upload it again.") from None


def _encoded(picture: Image.Image, quality: int = 78) -> bytes:
    encoded = BytesIO()
    picture.save(encoded, "WEBP", quality=quality, method=2)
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
