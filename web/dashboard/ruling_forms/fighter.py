"""Rulings on what a fighter has, in or out of a fight."""

from typing import Any, Final, get_args

from django import forms

from encounters.visibility.guide import Desk
from rules.commands.base import Command
from rules.commands.rulings import (
    MODIFIED_ROLLS,
    Adjust,
    Afflict,
    Change,
    Harm,
    Modify,
    Relieve,
)
from rules.commands.sheet import SetArmament
from rules.core.conditions import condition_name
from rules.core.events import count, title
from rules.core.fighter import CONDITIONS, Carry, State
from rules.core.limits import DIE_SIDES, MAX_AMMO
from sheets.merging import Merging
from web.dashboard.ruling_forms.base import Ruling
from web.play.fields import AmountField, ticks, titled

_MOST_CHIPS: Final = 30


class HarmForm(Ruling):
    label, verb = "Harm", "Deal harm"

    def ask(self) -> dict[str, forms.Field]:
        amount = forms.IntegerField(label=self.desk.harm_name, min_value=1, max_value=999, initial=1)
        mental = (
            {"mental": forms.BooleanField(label="Mental, not Physical", required=False)}
            if self.desk.mental_harm
            else {}
        )
        return {"amount": amount, **mental, "whom": self.whom()}

    def commands(self, said: dict[str, Any]) -> list[Command]:
        return [Harm(tuple(said["whom"]), said["amount"], said.get("mental", False))]


class ConditionForm(Ruling):
    label = "Condition"

    def ask(self) -> dict[str, forms.Field]:
        fields: dict[str, forms.Field] = {
            "add": ticks("Add", titled(CONDITIONS), required=False),
        }
        if listed := list(self.desk.conditions.items()):
            fields["listed"] = ticks("From the catalog", listed, required=False)
            if len(listed) > _MOST_CHIPS:
                fields["listed"].widget = forms.SelectMultiple(choices=listed)
        fields["tag"] = forms.CharField(label="Or a tag of your own", max_length=40, required=False)
        if self.desk.in_fight:
            ends = [
                ("", "Until removed"),
                ("start", "Until their own turn starts"),
                ("end", "Until their own turn ends"),
            ]
            ends += [(f"rounds {n}", f"For {count(n, 'round')}") for n in (1, 2, 3, 4, 5, 6, 8, 10)]
            for key, name in self.names.items():
                ends += [(f"{moment} {key}", f"Until {name}’s turn {moment}s") for moment in ("start", "end")]
            fields["lasts"] = forms.ChoiceField(label="For how long", choices=ends, required=False)
        if has := dict.fromkeys(condition.word for condition in self.fighter.conditions):
            fields["remove"] = ticks("Remove", [(word, condition_name(word)) for word in has], required=False)
        return {**fields, "whom": self.whom()}

    def commands(self, said: dict[str, Any]) -> list[Command]:
        whom = tuple(said["whom"])
        until, _, whose = said.get("lasts", "").partition(" ")
        lasts: dict[str, Any] = (
            {"rounds": int(whose)} if until == "rounds" else {"until": until, "whose": whose}
        )
        added = [Afflict(whom, word, **lasts) for word in (*said["add"], said["tag"]) if word]
        added += [Afflict(whom, slug, listed=True, **lasts) for slug in said.get("listed", [])]
        return [*(Relieve(whom, word) for word in said.get("remove", [])), *added]


class AdjustForm(Ruling):
    """Only what the Guide changed is sent, with what it was, so that play meanwhile is not overwritten.

    A signed number is a change to the value as it is now.
    """

    label, compact = "Adjust", True

    def ask(self) -> dict[str, forms.Field]:
        fields: dict[str, forms.Field] = {}
        for name, number in self.desk.numbers.items():
            label, value = number.label, number.value
            key = name.replace(" ", ":")
            fields[key] = AmountField(label, value)
            fields[f"was-{key}"] = forms.IntegerField(initial=value, widget=forms.HiddenInput)
        fields["state"] = forms.ChoiceField(choices=list(titled(get_args(State))), initial=self.fighter.state)
        fields["was-state"] = forms.CharField(initial=self.fighter.state, widget=forms.HiddenInput)
        return fields

    def commands(self, said: dict[str, Any]) -> list[Command]:
        changes = []
        for name, number in self.desk.numbers.items():
            key = name.replace(" ", ":")
            was = number.value if said[key].relative else said[f"was-{key}"]
            if (new := said[key].applied_to(was)) != was:
                changes.append(Change(name, new, was))
        state = said["state"] if said["state"] != said["was-state"] else None
        return [Adjust(self.fighter.id, tuple(changes), state)] if changes or state else []


class ModifierForm(Ruling):
    label, compact = "Next roll", True

    def ask(self) -> dict[str, forms.Field]:
        dice = [
            (sign * n, f"d{n} {word}")
            for sign, word in ((1, "advantage"), (-1, "disadvantage"))
            for n in DIE_SIDES
        ]
        rolls = [(roll, title(roll) or "Any") for roll in MODIFIED_ROLLS]
        fields = {
            "bonus": forms.IntegerField(min_value=-20, max_value=20, initial=0),
            "edge": forms.IntegerField(min_value=-10, max_value=10, initial=0),
            "die": forms.TypedChoiceField(label="Extra die", choices=[(0, "None"), *dice], coerce=int),
            "roll": forms.ChoiceField(label="Kind of roll", choices=rolls, required=False),
            "reason": forms.CharField(max_length=40, required=False, help_text="All at 0 clears them."),
        }
        return {name: field for name, field in fields.items() if name != "edge" or self.desk.has_edge}

    def commands(self, said: dict[str, Any]) -> list[Command]:
        return [
            Modify(
                self.fighter.id, said["bonus"], said.get("edge", 0), said["die"], said["roll"], said["reason"]
            )
        ]


class ArmamentsForm(Merging, Ruling):
    label, compact = "Armaments", True

    @classmethod
    def suits(cls, desk: Desk) -> bool:
        return any(not c.armament.natural or c.armament.ranged for c in desk.fighter.armaments.values())

    def ask(self) -> dict[str, forms.Field]:
        fields: dict[str, forms.Field] = {}
        for key, carried in self.fighter.armaments.items():
            name = carried.armament.name
            if not carried.armament.natural:
                fields[f"carry:{key}"] = forms.ChoiceField(
                    label=name, choices=list(titled(get_args(Carry))), initial=carried.carry
                )
            if carried.armament.ranged:
                fields[f"ammo:{key}"] = forms.IntegerField(
                    label=f"{name}: shots", min_value=0, max_value=MAX_AMMO, initial=carried.ammo
                )
            if carried.armament.loading:
                fields[f"loaded:{key}"] = forms.BooleanField(
                    label=f"{name} loaded", required=False, initial=not carried.load_left
                )
        return fields

    def commands(self, said: dict[str, Any]) -> list[Command]:
        # Hands are freed before they are filled.
        changed = sorted(self.changed_data, key=lambda name: said[name] == "wielded")
        return [
            SetArmament(self.fighter.id, name.partition(":")[2], **{name.partition(":")[0]: said[name]})
            for name in changed
        ]
