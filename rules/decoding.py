"""Turn a file that someone saved into text."""

from typing import Final, NamedTuple

from charset_normalizer import CharsetMatch, from_bytes

ENCODINGS: Final = ["utf_8", "cp1252", "utf_16", "utf_16_le", "utf_16_be", "utf_32", "utf_32_le", "utf_32_be"]


class NotText(ValueError):
    """The bytes are text in none of the promised encodings."""


class Decoded(NamedTuple):
    text: str
    legacy: bool  # It was read as Windows-1252, which any other code page also passes for.


def decode(data: bytes) -> Decoded:
    # Any even number of bytes passes for UTF-16, but a real file of it has NULs in its commas and line ends.
    possible = ENCODINGS if b"\0" in data else ENCODINGS[:2]
    matches = from_bytes(data, cp_isolation=possible, threshold=100, preemptive_behaviour=False)
    if not matches:
        raise NotText("it is not UTF-8, UTF-16, UTF-32 or Windows-1252")
    match = min(matches, key=_rank)
    # DOS programs end a file with Ctrl-Z.
    return Decoded(str(match).lstrip("\ufeff").removesuffix("\x1a"), match.encoding == "cp1252")


def _rank(match: CharsetMatch) -> tuple[bool, bool, bool]:
    """Sound UTF-8 comes first: the library's own order puts a short file of symbols down to Windows-1252."""
    start = str(match)[:200]
    return start.count("\0") * 4 > len(start), match.encoding != "utf_8", match.encoding != "cp1252"
