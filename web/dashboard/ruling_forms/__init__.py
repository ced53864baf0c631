"""The forms behind the Guide's rulings (T11). Each turns what was typed into commands."""

from typing import Final

from web.dashboard.ruling_forms.base import Ruling
from web.dashboard.ruling_forms.fight import GrantForm, GroupForm, HoldForm, PlaceForm, SecrecyForm
from web.dashboard.ruling_forms.fighter import (
    AdjustForm,
    ArmamentsForm,
    ConditionForm,
    HarmForm,
    ModifierForm,
)

RULINGS: Final[dict[str, type[Ruling]]] = {
    "harm": HarmForm,
    "condition": ConditionForm,
    "adjust": AdjustForm,
    "modifier": ModifierForm,
    "grant": GrantForm,
    "armaments": ArmamentsForm,
    "place": PlaceForm,
    "group": GroupForm,
    "hold": HoldForm,
    "secrecy": SecrecyForm,
}
