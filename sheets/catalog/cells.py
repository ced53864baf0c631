"""Turn what people type in a cell into a value. Each reader raises ValueError with the cause."""

import re
import unicodedata
from collections.abc import Sequence
from decimal import Decimal
from typing import Final

from rules.core.catalog import TRAITS
from rules.core.fighter import CONDITIONS

_ZERO: Final = ("-", "–", "—", "none")
_NOTHING: Final = (*_ZERO, "no", "n/a", "na", "null", "nil")
_YES: Final = ("yes", "y", "true", "1", "x", "✓", "✔")
_NO: Final = (*_NOTHING, "n", "false", "0")
_SHORT: Final = {"agi": "agility", "str": "strength", "wil": "will", "int": "intellect"}


def quoted(text: str) -> str:
    """A cell's text, safe to print in a message."""
    shown = "".join(letter if letter.isprintable() else " " for letter in text[:40])
    return f"“{shown}{'…' if len(text) > 40 else ''}”"


def fold(text: str) -> str:
    """Text without the differences that nobody means: case, spacing, width and invisible marks."""
    text = re.sub("[\u00ad\u200b-\u200f\u2060\ufeff]", "", unicodedata.normalize("NFKC", text))
    return " ".join(text.casefold().split())


def is_name(text: str) -> bool:
    """Whether it has a letter, digit or pictograph. A row of dashes or backticks has none."""
    return any(
        letter.isalnum() or (unicodedata.category(letter) == "So" and not "─" <= letter <= "▟")
        for letter in text
    )


def read_text(text: str) -> str:
    return re.sub("\r\n?", "\n", text)


def read_number(text: str) -> int:
    plain = fold(text).removeprefix("'")
    if plain in _ZERO:
        return 0
    plain = re.sub(r"^[−–]", "-", plain)
    if re.fullmatch(r"[+-]?[1-9][0-9]{0,2}[.,][0-9]{3}", plain):
        raise ValueError(f"{quoted(text)} could be thousands or a fraction. Write it with digits alone.")
    if re.fullmatch(r"[+-]? ?[0-9]{1,20}([.,][0-9]{1,20})?(e[+-]?[0-9]{1,2})?", plain):
        number = Decimal(plain.replace(" ", "").replace(",", "."))
        if number == int(number):
            return int(number)
    raise ValueError(f"{quoted(text)} is not a whole number.")


def read_optional_number(text: str) -> int | None:
    return None if fold(text) in _NOTHING else read_number(text)


def read_damage(text: str) -> int:
    if re.search(r"(?<![a-z])[dw][0-9]", fold(text)):
        raise ValueError(f"{quoted(text)} is a roll. Damage is a flat number, such as 2.")
    return read_number(text)


def read_metres(text: str) -> int:
    if re.search(r"[0-9] ?[a-z.']* ?[-–/(] ?[0-9]|[0-9] ?(ft|feet|foot|yd|yard|sq|['’\"])", fold(text)):
        raise ValueError(f"{quoted(text)} cannot be used. Range is one figure in metres, such as 30.")
    return read_number(re.sub(r"(?<=[0-9])\s*(m|metres?|meters?)$", "", text, flags=re.IGNORECASE))


def read_coin(text: str) -> int:
    text = re.sub(r"(?<=[0-9])\s*coins?$", "", text, flags=re.IGNORECASE)
    # Unlike a comma or a point, these marks can only set off thousands.
    if re.fullmatch(r"[1-9][0-9]{0,2}([\s'’][0-9]{3})+", text):
        text = re.sub("[^0-9]", "", text)
    return read_number(text)


def read_die(text: str) -> int:
    return read_number(re.sub(r"^1?[dD](?=[0-9])", "", text))


def read_flag(text: str) -> bool:
    if fold(text) not in (*_YES, *_NO):
        raise ValueError(f"{quoted(text)} is neither yes nor no.")
    return fold(text) in _YES


def read_word(words: Sequence[str], text: str) -> str:
    word = fold(text).removesuffix(".")
    word = _SHORT.get(word, word)
    if word in _NOTHING:
        return ""
    if word not in words:
        raise ValueError(f"{quoted(text)} is not one of {', '.join(words)} or none.")
    return word


def read_condition(text: str) -> str:
    """One of the rules' conditions, however it is spelled, or else a free-text tag."""
    word = fold(text).replace(" ", "-")
    return word if word in CONDITIONS else text


def read_traits(text: str) -> list[str]:
    if fold(text) in _NOTHING:
        return []
    words = [word for word in re.split(r"[\s,;|/&+]+", fold(text)) if word not in ("", "and")]
    for word in words:
        if word not in TRAITS:
            raise ValueError(f"{quoted(word)} is not a trait. The traits are {', '.join(TRAITS)}.")
    return sorted(set(words))


def read_steps(text: str) -> list[dict[str, int]]:
    if fold(text) in _NOTHING:
        return []
    steps = []
    for part in filter(None, map(str.strip, re.split(r"[,;|]|\bthen\b", fold(text.replace("\n", ","))))):
        if not (match := re.fullmatch(r"(major|minor)(?: action)?:? ?([0-9]{1,3}) ?(?:ad)?", part)):
            raise ValueError(
                f"{quoted(part)} is not a loading step. Write steps like this: Major 2, Minor 1."
            )
        steps.append({"major": match[1] == "major", "cost": int(match[2])})
    return steps
