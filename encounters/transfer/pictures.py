"""Portraits, handouts and map pictures, for exports and imports."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from io import BytesIO
from pathlib import Path
from typing import IO

from django.conf import settings
from django.core.exceptions import ValidationError
from django.core.files.base import ContentFile
from django.core.files.storage import default_storage
from PIL import Image

from encounters import map_pictures as maps
from encounters.posts import picture_name
from encounters.transfer.reading import Unreadable
from sheets import pictures as portraits
from sheets.models import Campaign, new_token


class PortraitList:
    """The portraits for one file. Copies of a foe share theirs."""

    def __init__(self) -> None:
        self.pictures: list[bytes] = []
        self._indexes: dict[str, int] = {}

    def index_of(self, name: str) -> int | None:
        if name and name not in self._indexes and default_storage.exists(name):
            self._indexes[name] = len(self.pictures)
            with default_storage.open(name) as file:
                self.pictures.append(file.read())
        return self._indexes.get(name)


def portrait(picture: bytes) -> bytes:
    return _fitted(picture, "JPEG", portraits.SIDE, portraits.shrink, "A portrait")


def map_picture(picture: bytes) -> bytes:
    return _fitted(picture, "WEBP", maps.LONGEST, maps.redraw, "A map’s picture")


def handout(picture: bytes) -> bytes:
    return _fitted(picture, "WEBP", maps.LONGEST, maps.redraw, "A handout’s picture")


def _fitted(
    picture: bytes, kind: str, longest: int, redraw: Callable[[IO[bytes], int], bytes], what: str
) -> bytes:
    """One that an upload could have made is kept to the byte: drawing it again would blur it."""
    try:
        with Image.open(BytesIO(picture), formats=[kind]) as image:
            if max(image.size) <= longest and len(picture) <= longest**2 and "exif" not in image.info:
                image.load()
                return picture
    except (OSError, ValueError, SyntaxError, EOFError, Image.DecompressionBombError):
        pass  # Drawing it will say what is wrong.
    try:
        return redraw(BytesIO(picture), len(picture))
    except ValidationError as error:
        raise Unreadable(f"{what} cannot be used. {error.messages[0]}") from None


class WrittenFiles:
    """Files that an import has written, which no rollback would take away."""

    def __init__(self, mark: str) -> None:
        self.mark = mark
        self.paths: list[Path] = []

    def portrait(self, picture: bytes) -> str:
        return self._save(f"portraits/{new_token()}.jpg", picture)

    def handout(self, picture: bytes) -> str:
        return self._save(picture_name(), picture)

    def _save(self, name: str, picture: bytes) -> str:
        name = default_storage.save(name.replace("/", f"/{self.mark}"), ContentFile(picture))
        self.paths.append(Path(default_storage.path(name)))
        return name

    def map(self, campaign_id: int, key: str, picture: bytes) -> None:
        self.paths.append(path := maps.path_of(campaign_id, key))
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(picture)


@contextmanager
def removed_on_error(campaign: Campaign | None = None) -> Iterator[WrittenFiles]:
    """Given the campaign that is being imported, `remove_imported` can find them even after a kill."""
    written = WrittenFiles(_mark(campaign) if campaign else "")
    try:
        yield written
    except BaseException:
        for path in written.paths:
            path.unlink(missing_ok=True)
        raise


def remove_imported(campaign: Campaign) -> None:
    for path in Path(settings.MEDIA_ROOT).glob(f"*/{_mark(campaign)}*"):
        path.unlink(missing_ok=True)


def _mark(campaign: Campaign) -> str:
    """With the time, because another database that used this folder may have had the same id."""
    return f"{campaign.pk}.{int(campaign.created.timestamp())}."
