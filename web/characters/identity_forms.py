"""The fields for who a character is, in the builder and on the Identity page."""

from typing import Any, Final

from django import forms
from django.http import QueryDict

from sheets.models import Character, SheetField
from sheets.models.character import IDENTITY, MAX_LINE
from sheets.models.fields import one_line
from web.characters.texts import TextsForm, text_field

TEXT: Final = "text-"  # Before the slug, in the form's name for one of the campaign's text fields.
_HINTS: Final = {
    "calling": "What they are, in a word or two",
    "origin": "Where they come from",
    "look": "What a stranger notices first",
    "background": "What brought them here",
    "ideals": "What they will not give up",
    "bonds": "Whom they owe, love or fear",
}


def identity_fields(campaign_id: int | None) -> dict[str, forms.Field]:
    fields: dict[str, forms.Field] = {}
    for name in IDENTITY:
        if name in ("calling", "origin"):
            fields[name] = forms.CharField(required=False, max_length=MAX_LINE, validators=[one_line])
        else:
            fields[name] = text_field(name.capitalize(), rows=6 if name == "background" else 3)
        fields[name].label = name.capitalize()
        fields[name].widget.attrs |= {"placeholder": _HINTS[name], "dir": "auto"}
    own = SheetField.objects.filter(campaign=campaign_id, kind=SheetField.Kind.TEXT, retired=False)
    return fields | {TEXT + field.slug: text_field(field.name, rows=3) for field in own}


def as_values(columns: dict[str, Any]) -> dict[str, Any]:
    """A row's columns by the names of the form's fields."""
    return columns | {TEXT + slug: text for slug, text in columns.get("texts", {}).items()}


def as_columns(values: dict[str, Any], texts: dict[str, str]) -> dict[str, Any]:
    """The other way round. `texts` holds what is stored, that of retired fields too."""
    typed = {name.removeprefix(TEXT): text for name, text in values.items() if name.startswith(TEXT)}
    columns = {name: text for name, text in values.items() if not name.startswith(TEXT)}
    return columns | {"texts": {slug: text for slug, text in (texts | typed).items() if text}}


class IdentityForm(TextsForm):
    row: Character

    notes = text_field("Private notes", rows=8)
    inventory = text_field("Inventory", rows=4)

    def __init__(self, data: QueryDict | None, row: Character) -> None:
        super().__init__(data, row)
        self.fields = identity_fields(row.campaign_id) | self.fields
        self.initial.update(as_values({name: getattr(row, name) for name in (*IDENTITY, "texts")}))
        if row.kind == Character.Kind.HERO:
            self.fields["notes"].help_text = "Only whoever plays this hero, and the Guide, can read these."

    def columns(self, changes: dict[str, Any]) -> dict[str, Any]:
        return as_columns(changes, self.row.texts)
