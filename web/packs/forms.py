"""Uploading a pack, and choosing what goes in one."""

from typing import Any, Final

from django import forms

from encounters.packs import jobs
from encounters.packs.exporting import PARTS
from rules.core.limits import MAX_NAME, MAX_TEXT
from rules.core.refusal import Refusal
from rules.packs.pack import MAX_BYTES, MAX_VERSION, BadPack, Pack
from sheets.models import Campaign, Character
from sheets.models.fields import one_line, printable
from sheets.search import ids_by_name, in_order

LABELS: Final = {
    "rules": "Rule set and house rules",
    "prices": "Advancement prices",
    "field": "Sheet fields",
    "armament": "Armaments",
    "condition": "Conditions",
    "ability": "Abilities",
    "item": "Items",
    "build": "Starter builds",
    "foe": "Foes",
}


class PackField(forms.FileField):
    """Its value is the bytes of a pack that has no faults."""

    def __init__(self, help_text: str = "", **options: Any) -> None:
        limits = f"A .toml file of up to {MAX_BYTES // 1_000_000} MB."
        super().__init__(help_text=f"{limits} {help_text}".strip(), **options)

    def clean(self, data: Any, initial: Any = None) -> bytes | None:
        if not (file := super().clean(data, initial)):
            return None
        content: bytes = file.read(MAX_BYTES + 1)
        try:
            jobs.run(jobs.check, content)
        except BadPack as bad:
            raise forms.ValidationError([str(fault) for fault in bad.faults]) from None
        except Refusal as refusal:
            raise forms.ValidationError(str(refusal)) from None
        return content


class UploadForm(forms.Form):
    file = PackField(label="Pack")


class ExportForm(forms.Form):
    name = forms.CharField(
        max_length=MAX_NAME, validators=[one_line], help_text="Keep it the same from one version to the next."
    )
    version = forms.CharField(max_length=MAX_VERSION, validators=[one_line])
    credit = forms.CharField(
        max_length=MAX_TEXT, required=False, validators=[printable], widget=forms.Textarea({"rows": 2})
    )
    about = forms.CharField(
        max_length=MAX_TEXT, required=False, validators=[printable], widget=forms.Textarea({"rows": 2})
    )
    parts = forms.MultipleChoiceField(
        label="What goes in",
        choices=[(part, LABELS[part]) for part in PARTS],
        initial=list(PARTS),
        required=False,
        widget=forms.CheckboxSelectMultiple,
        help_text="Whatever these need comes too, such as a foe’s abilities.",
    )
    heroes = forms.TypedMultipleChoiceField(
        label="Heroes to offer as starter builds",
        coerce=int,
        required=False,
        widget=forms.CheckboxSelectMultiple,
        help_text="Their numbers, gear and calling, and none of their notes.",
    )
    secrets = forms.BooleanField(
        label="Include secrets",
        required=False,
        initial=True,
        help_text="These are the entries for the Guide alone. For your players, untick this and Foes.",
    )

    def __init__(self, data: Any = None, *, campaign: Campaign) -> None:
        last = campaign.packs.values("name", "version", "credit", "about").last()
        super().__init__(data, initial=dict(last or {"name": campaign.name, "version": "1"}))
        heroes = campaign.characters.filter(kind=Character.Kind.HERO, archived=False)
        field = self.fields["heroes"]
        assert isinstance(field, forms.ChoiceField)
        field.choices = [(hero.pk, hero.name) for hero in in_order(heroes, ids_by_name(heroes))]
        if not field.choices:
            del self.fields["heroes"]

    def heading(self) -> Pack:
        values = {
            key: self.cleaned_data[key].replace("\r\n", "\n")
            for key in ("name", "version", "credit", "about")
        }
        return Pack(**values | {"name": " ".join(values["name"].split())})
