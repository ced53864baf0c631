"""Django form fields that show as chips."""

from collections.abc import Iterable
from typing import Any

from django import forms

from rules.core.events import title

Choices = Iterable[tuple[Any, str]]


def chips(label: str, choices: Choices, **options: Any) -> forms.ChoiceField:
    return forms.ChoiceField(label=label, choices=list(choices), widget=forms.RadioSelect, **options)


def ticks(label: str, choices: Choices, **options: Any) -> forms.MultipleChoiceField:
    return forms.MultipleChoiceField(
        label=label, choices=list(choices), widget=forms.CheckboxSelectMultiple, **options
    )


def titled(words: Iterable[str]) -> Choices:
    return [(word, title(word)) for word in words]
