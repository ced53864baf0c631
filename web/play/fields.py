"""Django form fields that show as chips."""

from collections.abc import Iterable
from typing import Any, NamedTuple

from django import forms

from rules.core.events import title

Choices = Iterable[tuple[Any, str]]


class Amount(NamedTuple):
    number: int
    relative: bool

    def applied_to(self, value: int) -> int:
        return max(0, value + self.number) if self.relative else self.number


class AmountField(forms.RegexField):
    """A new value, or with a sign a change. It is text, because a number field may drop the plus."""

    def __init__(self, label: str, initial: int) -> None:
        super().__init__(
            r"^[-+−]?\s*\d{1,3}$",
            label=label,
            initial=initial,
            strip=True,
            widget=forms.TextInput({"data-number": True, "autocomplete": "off"}),
            error_messages={"invalid": "Enter a number up to 999, or a change such as +1 or -1."},
        )

    def clean(self, value: Any) -> Amount:
        text = "".join(super().clean(value).replace("−", "-").split())
        return Amount(int(text), text[0] in "+-")


def chips(label: str, choices: Choices, **options: Any) -> forms.ChoiceField:
    return forms.ChoiceField(label=label, choices=list(choices), widget=forms.RadioSelect, **options)


def ticks(label: str, choices: Choices, **options: Any) -> forms.MultipleChoiceField:
    return forms.MultipleChoiceField(
        label=label, choices=list(choices), widget=forms.CheckboxSelectMultiple, **options
    )


def titled(words: Iterable[str]) -> Choices:
    return [(word, title(word)) for word in words]
