"""The house rules as a form."""

import re
from typing import Any

import msgspec
from django import forms
from django.http import QueryDict

from rules.core.house import MAX_TABLE, SETTINGS, House, Rules, house_faults
from rules.reference.text import setting_text
from sheets.merging import Merging
from web.people.forms import control_field, rule_set_field


class TableField(forms.CharField):
    def clean(self, value: Any) -> tuple[int, ...]:
        numbers = re.findall(r"[^\s,;]+", super().clean(value))
        if not all(re.fullmatch(r"[0-9]{1,6}", number) for number in numbers):
            raise forms.ValidationError("Write whole numbers with commas between, such as 0, 1, 1, 2.")
        return tuple(map(int, numbers))


def _field(name: str) -> forms.Field:
    setting, default = SETTINGS[name], getattr(House(), name)
    usual = f"Default: {setting_text(House(), name)}."
    if isinstance(default, bool):
        return forms.BooleanField(label=setting.label, required=False, help_text=usual)
    if isinstance(default, tuple):
        help_text = f"{usual} Such as 0, 1, 1, 2; the last number holds for higher margins."
        return TableField(label=setting.label, required=False, max_length=MAX_TABLE * 10, help_text=help_text)
    wrong = f"Use a whole number from {setting.low} to {setting.high}."
    return forms.IntegerField(
        label=setting.label,
        min_value=setting.low,
        max_value=setting.high,
        help_text=f"{usual} From {setting.low} to {setting.high}.",
        error_messages=dict.fromkeys(("required", "invalid", "min_value", "max_value"), wrong),
    )


def _shown(house: House) -> dict[str, Any]:
    return {**msgspec.structs.asdict(house), "wound_table": ", ".join(map(str, house.wound_table))}


class HouseForm(Merging, forms.Form):
    """A `reset` in the data names a setting, or "all", to put back before the rest is checked."""

    rule_set = rule_set_field()
    control = control_field()

    def __init__(self, posted: QueryDict | None, current: Rules, *, fighting: bool) -> None:
        self.current = current
        data = None if posted is None else posted.copy()
        for name, default in _shown(House()).items():
            if data and data.get("reset") in (name, "all"):
                data[name] = default
                data.pop(f"initial-{name}", None)  # It is meant, whatever the page showed.
        initial = {"rule_set": current.name, "control": current.control}
        super().__init__(data, initial=initial | _shown(current.house))
        self.fields.update({name: _field(name) for name in SETTINGS})
        # A page drawn before the fight began still sends them, and is then told why they cannot change.
        self.fields["rule_set"].disabled = self.fields["control"].disabled = (
            posted is not None and "rule_set" not in posted
        ) or (fighting and posted is None)

    def rules(self) -> Rules:
        values = self.cleaned_data
        return Rules(
            values["rule_set"], values["control"], House(**{name: values[name] for name in SETTINGS})
        )

    def clean(self) -> None:
        if self.errors:
            return
        rules = self.rules()
        for name, fault in house_faults(rules.house).items():
            self.add_error(name, fault)
