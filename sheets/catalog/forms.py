"""Forms for catalog entries, shared by the campaign pages and the admin."""

from typing import Any, Final

from django import forms
from django.core.exceptions import NON_FIELD_ERRORS, ValidationError
from django.db import models
from django.utils.text import capfirst

from rules.core.catalog import LoadStep
from sheets.catalog.cells import fold, is_name, read_condition, read_steps, read_text
from sheets.catalog.columns import USUAL_CAP
from sheets.catalog.describe import steps_text
from sheets.merging import MergingModelForm
from sheets.models import Armament, Technique
from sheets.models.catalog import FLAT_EFFECTS

TRAIT_HELP: Final = {
    "breaking": "May break what blocks it",
    "hook": "May disarm whoever blocks it",
    "loading": "Must be loaded between shots",
    "natural": "Part of the body: no hands, no DR",
    "reach": "Strikes from up to 4 m",
    "shield": "Blocks shots and helps in a hold",
    "snare": "Restrains from Reach",
}


class EntryForm(MergingModelForm):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.numbers = [
            name
            for name in self.fields
            if isinstance(self.instance._meta.get_field(name), models.IntegerField)
        ]
        for name in self.numbers:
            self.fields[name].required = False

    def clean(self) -> dict[str, Any]:
        """A number left empty takes its default, as in a spreadsheet."""
        super().clean()
        for name in self.numbers:
            if self.cleaned_data.get(name, 0) in (None, ""):
                self.cleaned_data[name] = self.instance._meta.get_field(name).get_default()
        if isinstance(self.instance, Technique) and self.instance.ability is not None:
            self._keep_flat_fields()
        return self.cleaned_data

    def _keep_flat_fields(self) -> None:
        """Beside an ability they would be saved, and do nothing."""
        for name in self.cleaned_data.keys() & {*FLAT_EFFECTS, "unlimited", "on_target"}:
            sent, self.cleaned_data[name] = self.cleaned_data[name], getattr(self.instance, name)
            if sent and sent != self.cleaned_data[name]:
                self.add_error(
                    name, "This technique has an ability, which decides that. Open it to change it."
                )

    def clean_name(self) -> str:
        name: str = self.cleaned_data["name"]
        if name != self.instance.name and not is_name(name):
            raise ValidationError("A name needs a letter, digit or pictograph.")
        if self.instance.campaign_id:
            others = type(self.instance).objects.filter(campaign=self.instance.campaign_id)
            if fold(name) in map(fold, others.exclude(pk=self.instance.pk).values_list("name", flat=True)):
                raise ValidationError("This campaign already has one with that name.")
        return name

    def add_error(self, field: str | None, error: Any) -> None:
        """Place the model's errors: one for each field, and none on a field that this form lacks."""
        if field is not None or not hasattr(error, "error_dict"):
            super().add_error(field, error)
            return
        for name, messages in error.message_dict.items():
            if name not in self.fields and name != NON_FIELD_ERRORS:
                label = capfirst(self.instance._meta.get_field(name).verbose_name)
                super().add_error(None, f"{label}: {messages[0]}")
            elif name not in self.errors:
                super().add_error(name, messages[0])


class StepsField(forms.CharField):
    def prepare_value(self, value: Any) -> Any:
        return steps_text(LoadStep(**step) for step in value) if isinstance(value, list) else value

    def clean(self, value: Any) -> list[dict[str, int]]:
        try:
            return read_steps(super().clean(value))
        except ValueError as error:
            raise ValidationError(str(error)) from error

    def has_changed(self, initial: Any, data: Any) -> bool:
        return super().has_changed(self.prepare_value(initial), data)


class ArmamentForm(EntryForm):
    traits = forms.MultipleChoiceField(
        choices=[(trait, trait.capitalize()) for trait in TRAIT_HELP],
        widget=forms.CheckboxSelectMultiple,
        required=False,
    )
    loading = StepsField(
        label="Loading steps",
        max_length=200,
        required=False,
        help_text="With the Loading trait: each action and its cost in AD, such as Major 2, Minor 1.",
    )

    class Meta:
        model = Armament
        fields = (
            *("name", "length", "hands", "traits", "guard_bonus", "durability", "guard_damage"),
            *("damage", "vital", "cap", "range", "shots", "loading"),
        )
        help_texts = {"cap": f"The most that the vital adds. Choosing a vital turns 0 into {USUAL_CAP}."}

    def clean(self) -> dict[str, Any]:
        values = super().clean()
        if values.get("vital") and not self.instance.vital and values.get("cap") == 0:
            values["cap"] = USUAL_CAP
        return values

    def clean_traits(self) -> list[str]:
        return sorted(set(self.cleaned_data["traits"]))


class TechniqueForm(EntryForm):
    """T10's flat fields, which programs may still post. People use `editor.forms.AbilityForm`."""

    class Meta:
        model = Technique
        fields = (
            *("name", "text", "unlimited", "cost", "cost_pool", "roll", "bonus", "edge", "advantage_die"),
            *("pool", "amount", "condition", "rounds", "on_target"),
        )
        labels = {"text": "What it does", "unlimited": "Unlimited Uses", "cost_pool": "Paid from"}
        widgets = {"text": forms.Textarea({"rows": 3})}

    def clean_text(self) -> str:
        return read_text(self.cleaned_data["text"])

    def clean_condition(self) -> str:
        return read_condition(self.cleaned_data["condition"])
