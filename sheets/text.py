"""Text in any script: how it is matched, sorted, told apart and set in a line."""

import re
import unicodedata
from collections import Counter
from collections.abc import Callable, Hashable, Iterable
from functools import lru_cache
from typing import Final, TypeVar

import regex

Key = TypeVar("Key", bound=Hashable)

# What Unicode does not take apart into a plain letter and a mark.
_ALIKE: Final = {
    **dict.fromkeys("’‘‛ʼʻʹ′`´׳", "'"),
    **dict.fromkeys("“”„״", '"'),
    **dict.fromkeys("‐‑–—−", "-"),
    **dict(zip("øłđðħŧı", "olddhti", strict=True)),
    "æ": "ae",
    "œ": "oe",
    "þ": "th",
    "\N{ARABIC TATWEEL}": "",
}
_GRAPHEME: Final = regex.compile(r"\X")
_NUMBER: Final = re.compile(r"\d{1,18}")

_RIGHT_TO_LEFT: Final = "\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc\U00010800-\U00010fff\U0001e800-\U0001efff"
_CONTROLS: Final = "\u200f\u202a-\u202e\u2066-\u2069"
_ASCII: Final = bytes(range(128))
_TURNS: Final = re.compile(f"[{_RIGHT_TO_LEFT}{_CONTROLS}]")
_CONTROL: Final = re.compile(f"[{_CONTROLS}]")
# Words with what may join them inside one name, bare or escaped for HTML. A comma parts two names.
_RUN: Final = re.compile(
    f"[{_RIGHT_TO_LEFT}]+(?:(?:[ '’\"\u200c\u200d-]|&#x27;|&quot;){{1,3}}[{_RIGHT_TO_LEFT}]+)*(?:'|&#x27;)?"
)


@lru_cache(maxsize=16384)
def _fold_letter(letter: str) -> str:
    parts = letter if letter in _ALIKE else unicodedata.normalize("NFKD", letter).casefold()
    kept = (part for part in parts if not unicodedata.combining(part) and unicodedata.category(part) != "Cf")
    return "".join(_ALIKE.get(part, part) for part in kept)


def fold(text: str) -> str:
    """Text without case, accents, kinds of apostrophe, spacing and invisible marks."""
    bare = re.sub("[^ -_a-~]", lambda found: _fold_letter(found[0]), text)
    return " ".join(bare.lower().split())


def matcher(query: str) -> Callable[[str], bool]:
    """A test of whether a text holds every word of the query."""
    words = set(fold(query).split())
    return lambda text: all(map(fold(text).__contains__, words))


@lru_cache(maxsize=65536)
def natural(name: str) -> str:
    """A sort key: Pike 2 before Pike 10, and Épée before Whip."""
    return _NUMBER.sub(lambda found: f"{int(found[0]):018}", fold(name))


def told_apart(named: Iterable[tuple[Key, str, str]]) -> dict[Key, str]:
    """A label for each key, name and hint. Namesakes get their hint, and if that is not enough, a number."""
    rows = [(key, name, fold(name), hint) for key, name, hint in named]
    counts = Counter(folded for _, _, folded, _ in rows)
    labels: dict[Key, str] = {}
    taken = {folded for folded, count in counts.items() if count == 1}
    for key, name, folded, hint in rows:
        labels[key] = name
        if counts[folded] > 1:
            labels[key], number = f"{name} ({hint})" if hint else name, 1
            while fold(labels[key]) in taken:
                number += 1
                labels[key] = f"{name} ({hint}, {number})" if hint else f"{name} ({number})"
            taken.add(fold(labels[key]))
    return labels


def graphemes(text: str) -> list[str]:
    """A flag or an accented letter is several code points, and is never cut."""
    found: list[str] = _GRAPHEME.findall(text)
    return found


def may_reorder(text: str) -> bool:
    """Nearly all of a page is ASCII, which is dropped several times faster than it is searched."""
    rest = text.encode(errors="ignore").translate(None, _ASCII)
    return bool(rest and _TURNS.search(rest.decode()))


def isolate(line: str) -> str:
    """The line with its right-to-left words fenced in, so that they cannot move their neighbours."""
    return _RUN.sub("\u2068\\g<0>\u2069", _CONTROL.sub("", line)) if may_reorder(line) else line
