"""Long texts that two people may have open at once."""

from typing import Any

from django import forms
from django.db.models import Model
from django.http import HttpRequest, HttpResponse, QueryDict

from sheets.merging import Merging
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


class TextsForm(Merging, forms.Form):
    """Each field is a column of `row`. One that is left out of a POST stays as it is."""

    def __init__(self, data: QueryDict | None, row: Model) -> None:
        super().__init__(data)
        self.row = row
        self.initial = {name: getattr(row, name) for name in self.fields}

    def save(self) -> bool:
        """Call it under the campaign's lock, with a row read there."""
        if not self.is_valid():
            return False
        changes = {name: self.cleaned_data[name] for name in self.changed_data if name in self.data}
        type(self.row)._default_manager.filter(pk=self.row.pk).update(**self.columns(changes))
        return True

    def columns(self, changes: dict[str, Any]) -> dict[str, Any]:
        """A form with a field that is no column says here where it goes."""
        return changes

    def confirm(self, request: HttpRequest) -> HttpResponse:
        """Answer a save made while typing. Nothing is redrawn, so typing goes on undisturbed."""
        return HttpResponse(status=200, headers={"HX-Reswap": "none"})
