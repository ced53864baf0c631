"""Long texts that two people may have open at once."""

import hashlib

from django import forms
from django.db.models import Model
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import render

from sheets.models.character import MAX_NOTES
from sheets.models.fields import printable


class TextField(forms.CharField):
    def to_python(self, value: object) -> str:
        # A browser sends CRLF, but counts it as one character.
        return (super().to_python(value) or "").replace("\r\n", "\n")


def text_field(label: str, *, rows: int, help_text: str = "") -> TextField:
    return TextField(
        label=label,
        required=False,
        max_length=MAX_NOTES,
        validators=[printable],
        widget=forms.Textarea({"rows": rows}),
        help_text=help_text,
    )


def _digest(text: str) -> str:
    return hashlib.sha256(text.replace("\r\n", "\n").strip().encode()).hexdigest()[:20]


class TextsForm(forms.Form):
    """Each field is a column of `row`, and travels with a digest of what its page began with."""

    def __init__(self, data: QueryDict | None, row: Model) -> None:
        self._data = None if data is None else data.copy()
        super().__init__(self._data)
        self.row = row
        self.theirs: dict[str, str] = {}
        self._names = list(self.fields)
        for name in self._names:
            self.initial[name] = getattr(row, name)
            began = _digest(getattr(row, name))
            self.fields[f"{name}_began"] = forms.CharField(
                initial=began, required=False, widget=forms.HiddenInput
            )

    def save(self) -> bool:
        """Call it under the campaign's lock, with a row read there. A second Save overrules a clash."""
        if self._data is None or not self.is_valid():
            return False
        changes = {}
        for name in self._names:
            mine, theirs = self.cleaned_data[name], getattr(self.row, name)
            began = self.cleaned_data[f"{name}_began"]
            if _digest(mine) in (began, _digest(theirs)):
                continue
            changes[name] = mine
            if began != _digest(theirs):
                self.theirs[str(self[name].label)] = theirs
                self._data[f"{name}_began"] = _digest(theirs)
                self.add_error(
                    name,
                    "Someone else changed this meanwhile, so nothing was saved. "
                    "Their text is below: take what you want from it, and save again.",
                )
        if changes and not self.errors:
            type(self.row)._default_manager.filter(pk=self.row.pk).update(**changes)
        return not self.errors

    def confirm(self, request: HttpRequest) -> HttpResponse:
        """Answer a save made on leaving a field. The next one begins with what the page now holds."""
        assert self._data is not None
        for name in self._names:
            self._data[f"{name}_began"] = _digest(self.cleaned_data[name])
        response = render(request, "characters/texts.html#digests", {"form": self})
        response["HX-Retarget"] = response["HX-Reselect"] = "#digests"
        response["HX-Trigger"] = '{"toast": "Saved."}'
        return response
