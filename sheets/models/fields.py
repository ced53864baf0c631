"""Columns that refuse bad values in plain words."""

import re
from collections.abc import Iterable
from typing import Any, Final

from django.core.exceptions import ValidationError
from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models

MAX_ID: Final = 2**63 - 1

# What a spreadsheet or PostgreSQL cannot hold: control characters and halves of surrogate pairs.
_UNPRINTABLE = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]")


def printable(text: str) -> None:
    if found := _UNPRINTABLE.search(text):
        raise ValidationError(f"Remove the invisible character U+{ord(found[0]):04X}.")


def one_line(text: str) -> None:
    printable(text)
    if re.search("[\t\r\n]", text):
        raise ValidationError("Keep this to one line, without tabs.")


def within(low: int, high: int) -> list[Any]:
    message = f"Use a number from {low} to {high}."
    return [MinValueValidator(low, message), MaxValueValidator(high, message)]


def number(low: int, high: int, default: int = 0, **options: Any) -> "models.IntegerField[int, int]":
    return models.IntegerField(default=default, validators=within(low, high), **options)


def optional_number(low: int, high: int, **options: Any) -> "models.IntegerField[int | None, int | None]":
    return models.IntegerField(null=True, blank=True, validators=within(low, high), **options)


def word(
    choices: Iterable[tuple[str, str]], default: str = "", **options: Any
) -> "models.CharField[str, str]":
    options.setdefault("blank", not default)
    return models.CharField(max_length=20, choices=list(choices), default=default, **options)


def labelled(words: Iterable[str]) -> list[tuple[str, str]]:
    return [(each, each.upper() if each in ("ad", "md") else each.capitalize()) for each in words]


def is_id(text: str) -> bool:
    """Whether text is a number that can be looked up as a row's id without overflowing."""
    return text.isdecimal() and len(text) < len(str(MAX_ID))
