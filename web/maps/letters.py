"""The letters on tokens. No two fighters on a map have the same ones."""

from collections.abc import Iterator, Mapping
from functools import lru_cache
from itertools import count
from typing import Final

import regex

from sheets.text import graphemes

_NUMBERED: Final = regex.compile(r"(.*\S)\s+(\d+)", regex.DOTALL)
_LEADING: Final = regex.compile(r"^[\p{P}\p{Cf}]+(?=.)")


def lettered(names: Mapping[str, str]) -> dict[str, str]:
    """By fighter id. Whoever came first keeps their letters when a namesake joins."""
    return _lettered(tuple(sorted(names.items(), key=lambda item: (len(item[0]), item[0]))))


@lru_cache(maxsize=64)
def _lettered(names: tuple[tuple[str, str], ...]) -> dict[str, str]:
    kinds: dict[tuple[str, bool], list[tuple[str, str]]] = {}
    for key, name in names:
        numbered = _NUMBERED.fullmatch(name)
        stem, number = (numbered[1], numbered[2][-3:]) if numbered else (name, "")
        kinds.setdefault((stem, bool(number)), []).append((key, number))
    letters: dict[str, str] = {}
    starts: set[tuple[str, bool]] = set()
    taken: set[str] = set()
    for (stem, has_number), copies in kinds.items():
        choices = list(_choices(stem, has_number))
        start = next((one for one in choices if (one.casefold(), has_number) not in starts), choices[0])
        starts.add((start.casefold(), has_number))
        for key, number in copies:
            tries = (start + number + (f"{'.' * bool(number)}{n}" if n > 1 else "") for n in count(1))
            letters[key] = next(one for one in tries if one.casefold() not in taken)
            taken.add(letters[key].casefold())
    return letters


def _choices(stem: str, has_number: bool) -> Iterator[str]:
    """Best first: “Raider 12” is R12, “Old Tam” is OT and “Kestrel” is Ke."""
    first, *rest = (graphemes(_LEADING.sub("", word)) for word in stem.split() or ["?"])
    last = rest[-1][0].upper() if rest else ""
    if has_number:
        yield first[0]
    if last:
        yield first[0] + last
    yield from (first[0] + later + last for later in first[1:])
    yield first[0]
