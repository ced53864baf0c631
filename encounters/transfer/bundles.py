"""A campaign that is too large for one JSON file, as a ZIP whose parts are read one at a time."""

import zipfile
import zlib
from collections.abc import Iterator, Mapping
from io import BytesIO
from itertools import count
from typing import Final

import msgspec
from msgspec.structs import replace

from encounters.transfer.documents import CampaignDocument, EncounterData, EntryData
from encounters.transfer.reading import MAX_MEGABYTES, Unreadable, read_document, read_journal

MAIN: Final = "campaign.json"
MAIN_SCALE: Final = 4  # Its limits, against those of a file by itself.
PART_BYTES: Final = 2 * 2**20
MAX_SWELLING: Final = 200  # Times its own size, unpacked.
_DAMAGED: Final = (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, ValueError, OSError)


def bundled(document: CampaignDocument, journals: Mapping[int, list[bytes]]) -> bytes:
    """`journals` has each encounter's entries, as JSON."""
    packed = BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        main = replace(
            document,
            portraits=[b""] * len(document.portraits),
            maps=dict.fromkeys(document.maps, b""),
            handouts=[b""] * len(document.handouts),
        )
        archive.writestr(MAIN, msgspec.json.encode(main))
        for index, picture in enumerate(document.portraits):
            archive.writestr(f"portraits/{index}.jpg", picture)
        for index, picture in enumerate(document.handouts):
            archive.writestr(f"handouts/{index}.webp", picture)
        for key, picture in document.maps.items():
            archive.writestr(f"maps/{key}.webp", picture)
        for encounter_id, entries in journals.items():
            parts = list(_parts(entries))
            for number, part in enumerate(parts, 1):
                head = b'{"version":%d,"more":%b,"journal":[' % (
                    document.version,
                    msgspec.json.encode(number < len(parts)),
                )
                archive.writestr(f"journals/{encounter_id}-{number}.json", head + b",".join(part) + b"]}")
    return packed.getvalue()


def _parts(entries: list[bytes]) -> Iterator[list[bytes]]:
    part: list[bytes] = []
    size = 0
    for entry in entries:
        if size > PART_BYTES:
            yield part
            part, size = [], 0
        part.append(entry)
        size += len(entry)
    yield part


class _JournalPart(msgspec.Struct, forbid_unknown_fields=True):
    version: int
    more: bool
    journal: list[EntryData]


class CampaignFile:
    """An uploaded campaign, as one JSON file."""

    def __init__(self, content: bytes) -> None:
        self.document = read_document(content, "campaign", CampaignDocument)

    def portrait(self, index: int) -> bytes:
        return self.document.portraits[index]

    def map_picture(self, key: str) -> bytes:
        return self.document.maps[key]

    def handout(self, index: int) -> bytes:
        return self.document.handouts[index]

    def journal(self, encounter: EncounterData) -> Iterator[EntryData]:
        return iter(encounter.journal)


class CampaignBundle(CampaignFile):
    def __init__(self, content: bytes) -> None:
        try:
            self.archive = zipfile.ZipFile(BytesIO(content))
        except _DAMAGED:
            raise Unreadable("This ZIP file is damaged or cut short.") from None
        unpacked = sum(part.file_size for part in self.archive.infolist())
        if unpacked > max(MAX_SWELLING * len(content), MAIN_SCALE * MAX_MEGABYTES * 2**20):
            raise Unreadable(f"This ZIP file unpacks to over {MAX_SWELLING} times its size.")
        # Safari unpacks a download, and packing the folder again puts everything inside it.
        mains = (name for name in self.archive.namelist() if name.rpartition("/")[2] == MAIN)
        self.folder = next(mains, "").removesuffix(MAIN)
        self.document = read_document(self._part(MAIN, MAIN_SCALE), "campaign", CampaignDocument, MAIN_SCALE)

    def _part(self, name: str, scale: int = 1) -> bytes:
        try:
            with self.archive.open(self.folder + name) as part:
                content = part.read(scale * MAX_MEGABYTES * 2**20 + 1)
        except KeyError:
            raise Unreadable(f"This ZIP file has no {name}.") from None
        except _DAMAGED:
            raise Unreadable(f"In this ZIP file, {name} is damaged or locked.") from None
        if len(content) > scale * MAX_MEGABYTES * 2**20:
            raise Unreadable(f"In this ZIP file, {name} is over {scale * MAX_MEGABYTES} MB.")
        return content

    def portrait(self, index: int) -> bytes:
        return self._part(f"portraits/{index}.jpg")

    def map_picture(self, key: str) -> bytes:
        return self._part(f"maps/{key}.webp")

    def handout(self, index: int) -> bytes:
        return self._part(f"handouts/{index}.webp")

    def journal(self, encounter: EncounterData) -> Iterator[EntryData]:
        for number in count(1):
            name = f"journals/{encounter.id}-{number}.json"
            part = read_journal(self._part(name), name, _JournalPart)
            yield from part.journal
            if not part.more:
                return


def is_bundle(content: bytes) -> bool:
    return content.startswith(b"PK\x03\x04")


def open_campaign(content: bytes) -> CampaignFile:
    return CampaignBundle(content) if is_bundle(content) else CampaignFile(content)
