"""The house rules as a form."""

import re
from collections.abc import Mapping
from itertools import combinations_with_replacement
from typing import Any

import msgspec
from django import forms
from django.http import QueryDict

from rules.core.catalog import ATTRIBUTES
from rules.core.fighter import Pairs
from rules.core.house import MAX_TABLE, SETTINGS, House, Rules, house_faults, usual_faces
from rules.reference.text import applies, setting_text
from sheets.merging import Merging
from web.people.forms import control_field, rule_set_field
from web.reference.reading import all_rules

_PAIRS = list(combinations_with_replacement(ATTRIBUTES, 2))


def _pair_word(pair: tuple[str, ...]) -> str:
    return " ".join(sorted(pair, key=ATTRIBUTES.index))


class TableField(forms.CharField):
    def clean(self, value: Any) -> tuple[int, ...]:
        numbers = re.findall(r"[^\s,;]+", super().clean(value))
        if not all(re.fullmatch(r"[0-9]{1,6}", number) for number in numbers):
            raise forms.ValidationError("Write whole numbers with commas between, such as 0, 1, 1, 2.")
        return tuple(map(int, numbers))


def _field(name: str) -> forms.Field:
    setting, default = SETTINGS[name], House().value(name)
    usual = f"Default: {setting_text(House(), name)}."
    if default is False:
        return forms.BooleanField(label=setting.label, required=False, help_text=usual)
    if default is True:
        # Not a tick, which would be switched off by a program that does not know of it.
        switch = [("on", "On"), ("off", "Off")]
        return forms.TypedChoiceField(
            label=setting.label, choices=switch, coerce="on".__eq__, help_text=usual
        )
    if isinstance(default, str):
        return forms.CharField(label=setting.label, max_length=10, help_text=f"{usual} Such as 3d6 or d20.")
    if isinstance(default, tuple) and default:
        pairs = [(_pair_word(pair), " + ".join(map(str.title, pair))) for pair in _PAIRS]
        return forms.TypedChoiceField(
            label=setting.label, choices=pairs, coerce=lambda word: tuple(word.split()), help_text=usual
        )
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
    shown = {name: house.value(name) for name in SETTINGS}
    switches = {name: setting_text(house, name) for name in SETTINGS if House().value(name) is True}
    pairs = {f"pairs.{name}": _pair_word(pair) for name, pair in msgspec.structs.asdict(house.pairs).items()}
    return shown | switches | pairs | {"wound_table": ", ".join(map(str, house.wound_table))}


def _sides(data: Mapping[str, Any] | None, house: House) -> int:
    """The Exchange die on the page, which may not be saved yet."""
    try:
        return int(_field("exchange_die").clean(data.get("exchange_die") if data else None))
    except forms.ValidationError:
        return house.exchange_die


def _reset(data: QueryDict | None, house: House) -> dict[str, Any]:
    """The values that the pressed button sets."""
    wanted = data.get("reset") if data else None
    if wanted == "faces":
        return dict(zip(("hit_from", "critical_from"), usual_faces(_sides(data, house)), strict=True))
    return {name: default for name, default in _shown(House()).items() if wanted in (name, "all")}


def in_play(name: str, rules: Rules) -> bool:
    """Whether the part of the reference that holds this setting applies under these rules."""
    rule = next(rule for rule in all_rules() if rule.id == SETTINGS[name].rule)
    part = next(part for part in rule.parts if f"{{{name}:" in part.text)
    return applies(rule.needs + part.needs, rules)


class HouseForm(Merging, forms.Form):
    """A `reset` in the data names a setting, "all" or the Exchange die's "faces", to put back first."""

    rule_set = rule_set_field()
    control = control_field()

    def __init__(self, posted: QueryDict | None, current: Rules, *, fighting: bool) -> None:
        self.current = current
        data = None if posted is None else posted.copy()
        for name, value in _reset(data, current.house).items():
            if data:
                data[name] = value
                data.pop(f"initial-{name}", None)  # It is meant, whatever the page showed.
        initial = {"rule_set": current.name, "control": current.control}
        super().__init__(data, initial=initial | _shown(current.house))
        self.fields.update({name: _field(name) for name in SETTINGS})
        for name, setting in SETTINGS.items():
            field = self.fields[name]
            if data is None:
                field.disabled = fighting and setting.between_fights
            elif name not in data:  # It keeps its value, unless it is a tick that was shown.
                field.disabled = not (isinstance(field, forms.BooleanField) and in_play(name, current))
        # A page drawn before the fight began still sends them, and is then told why they cannot change.
        self.fields["rule_set"].disabled = self.fields["control"].disabled = (
            posted is not None and "rule_set" not in posted
        ) or (fighting and posted is None)

    def faces_to_suit(self) -> dict[str, int] | None:
        """For another Exchange die whose Hit and Critical start elsewhere than they usually would."""
        sides, house = _sides(self.data, self.current.house), self.current.house
        hit, critical = usual_faces(sides)
        if sides == House().exchange_die == house.exchange_die:
            return None
        suits = (house.hit_from, house.critical_from) == (hit, critical)
        return None if suits else {"sides": sides, "hit": hit, "critical": critical}

    def rules(self) -> Rules:
        values = self.cleaned_data
        pairs = {}
        for name, was in msgspec.structs.asdict(self.current.house.pairs).items():
            # The list has each pair once, so one that is picked again keeps the order that it had.
            picked, usual = values[f"pairs.{name}"], getattr(Pairs(), name)
            pairs[name] = next(pair for pair in (was, usual, picked) if sorted(pair) == sorted(picked))
        house = House(pairs=Pairs(**pairs), **{name: values[name] for name in SETTINGS if "." not in name})
        return Rules(values["rule_set"], values["control"], house)

    def clean(self) -> None:
        if self.errors:
            return
        rules = self.rules()
        for name, fault in house_faults(rules.house).items():
            self.add_error(name, fault)
