"""The forms behind the Guide's rulings (T11). Each turns what was typed into commands."""

from collections.abc import Iterable
from typing import Any, ClassVar, Final, get_args

from django import forms
from django.http import QueryDict

from rules.commands.base import Command
from rules.commands.encounter import Reorder
from rules.commands.rulings import (
    GRANTS,
    MODIFIED_ROLLS,
    Adjust,
    Afflict,
    Change,
    Conceal,
    Grant,
    Harm,
    Modify,
    Put,
    Relieve,
    SetHold,
    current_values,
)
from rules.commands.sheet import SetArmament
from rules.core.conditions import condition_name
from rules.core.events import title
from rules.core.fighter import CONDITIONS, Carry, State
from rules.core.limits import DIE_SIDES, MAX_AMMO
from rules.core.table import Table
from rules.engine import game_of

Choices = Iterable[tuple[Any, str]]


def chips(label: str, choices: Choices, **options: Any) -> forms.ChoiceField:
    return forms.ChoiceField(label=label, choices=list(choices), widget=forms.RadioSelect, **options)


def ticks(label: str, choices: Choices, **options: Any) -> forms.MultipleChoiceField:
    return forms.MultipleChoiceField(
        label=label, choices=list(choices), widget=forms.CheckboxSelectMultiple, **options
    )


def _named(words: Iterable[str]) -> Choices:
    return [(word, title(word)) for word in words]


class Ruling(forms.Form):
    label: ClassVar[str]
    verb: ClassVar[str] = "Apply"
    compact: ClassVar[bool] = False  # Its fields are small, and sit side by side.

    def __init__(self, data: QueryDict | None, table: Table, names: dict[str, str], fighter: str) -> None:
        super().__init__(data, auto_id="rule-%s")
        self.table, self.names, self.fighter = table, names, table.fighters[fighter]
        self.modules = game_of(table).rule_set.names
        self.fields.update(self.ask())

    @classmethod
    def suits(cls, table: Table, fighter: str) -> bool:
        return True

    def ask(self) -> dict[str, forms.Field]:
        raise NotImplementedError

    def commands(self, said: dict[str, Any]) -> list[Command]:
        raise NotImplementedError

    def whom(self, side: str = "") -> forms.Field:
        listed = [(k, name) for k, name in self.names.items() if side in ("", self.table.fighters[k].side)]
        return ticks("Who", listed, initial=[self.fighter.id])


class InFight(Ruling):
    @classmethod
    def suits(cls, table: Table, fighter: str) -> bool:
        return table.phase != "outside"


class HarmForm(Ruling):
    label, verb = "Harm", "Deal harm"

    def ask(self) -> dict[str, forms.Field]:
        wounds = "exchanges" in self.modules
        amount = forms.IntegerField(
            label="Wounds" if wounds else "Lethal damage", min_value=1, max_value=999, initial=1
        )
        mental = (
            {"mental": forms.BooleanField(label="Mental, not Physical", required=False)} if wounds else {}
        )
        return {"amount": amount, **mental, "whom": self.whom()}

    def commands(self, said: dict[str, Any]) -> list[Command]:
        return [Harm(tuple(said["whom"]), said["amount"], said.get("mental", False))]


class ConditionForm(Ruling):
    label = "Condition"

    def ask(self) -> dict[str, forms.Field]:
        fields: dict[str, forms.Field] = {
            "add": ticks("Add", _named(CONDITIONS), required=False),
            "tag": forms.CharField(label="Or a tag of your own", max_length=40, required=False),
        }
        if self.table.phase != "outside":
            ends = [
                ("", "Until removed"),
                ("start", "Until their own turn starts"),
                ("end", "Until their own turn ends"),
            ]
            ends += [(f"rounds {n}", f"For {n} round{'s' * (n > 1)}") for n in (1, 2, 3, 4, 5, 6, 8, 10)]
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
        return [*(Relieve(whom, word) for word in said.get("remove", [])), *added]


class AdjustForm(Ruling):
    """Only what the Guide changed is sent, with what it was, so that play meanwhile is not overwritten."""

    label, compact = "Adjust", True

    def ask(self) -> dict[str, forms.Field]:
        pools = [pool for pool in game_of(self.table).rule_set.pools if pool != "md" or self.fighter.build.md]
        fields: dict[str, forms.Field] = {}
        for name, value in current_values(self.fighter).items():
            pool, _, part = name.partition("_")
            if name.startswith("uses "):
                label = f"{self.fighter.techniques[name[5:]].technique.name} Uses"
            elif pool in pools:
                label = f"{'Maximum' if part == 'max' else part.title()} {title(pool)}".strip()
            else:
                continue
            key = name.replace(" ", ":")
            fields[key] = forms.IntegerField(label=label, initial=value, min_value=0, max_value=999)
            fields[f"was-{key}"] = forms.IntegerField(initial=value, widget=forms.HiddenInput)
        fields["state"] = forms.ChoiceField(choices=list(_named(get_args(State))), initial=self.fighter.state)
        fields["was-state"] = forms.CharField(initial=self.fighter.state, widget=forms.HiddenInput)
        return fields

    def commands(self, said: dict[str, Any]) -> list[Command]:
        changed = {key: new for key, new in said.items() if said.get(f"was-{key}", new) != new}
        state = changed.pop("state", None)
        changes = tuple(
            Change(key.replace(":", " "), new, said[f"was-{key}"]) for key, new in changed.items()
        )
        return [Adjust(self.fighter.id, changes, state)] if changes or state else []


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
        return {
            name: field for name, field in fields.items() if name != "edge" or "exchanges" in self.modules
        }

    def commands(self, said: dict[str, Any]) -> list[Command]:
        return [
            Modify(
                self.fighter.id, said["bonus"], said.get("edge", 0), said["die"], said["roll"], said["reason"]
            )
        ]


class GrantForm(InFight):
    label = "Allow or bar"

    def _offered(self) -> list[str]:
        needs = {"free-action": "table", "contact": "braces"}
        return [grant for grant in GRANTS if needs.get(grant, "control") in self.modules]

    def ask(self) -> dict[str, forms.Field]:
        choices = [(grant, GRANTS[grant]) for grant in self._offered()]
        return {
            "grants": ticks(
                "Rulings in force", choices, initial=list(self.fighter.passing.grants), required=False
            )
        }

    def commands(self, said: dict[str, Any]) -> list[Command]:
        wanted, had = said["grants"], self.fighter.passing.grants
        return [
            Grant(self.fighter.id, g, g in wanted) for g in self._offered() if (g in wanted) != (g in had)
        ]


class ArmamentsForm(Ruling):
    label, compact = "Armaments", True

    @classmethod
    def suits(cls, table: Table, fighter: str) -> bool:
        return any(
            not c.armament.natural or c.armament.ranged for c in table.fighters[fighter].armaments.values()
        )

    def ask(self) -> dict[str, forms.Field]:
        fields: dict[str, forms.Field] = {}
        for key, carried in self.fighter.armaments.items():
            name = carried.armament.name
            if not carried.armament.natural:
                fields[f"carry:{key}"] = forms.ChoiceField(
                    label=name, choices=list(_named(get_args(Carry))), initial=carried.carry
                )
            if carried.armament.ranged:
                fields[f"ammo:{key}"] = forms.IntegerField(
                    label=f"{name}: shots", min_value=0, max_value=MAX_AMMO, initial=carried.ammo
                )
            if carried.armament.loading:
                fields[f"loaded:{key}"] = forms.BooleanField(
                    label=f"{name} loaded", required=False, initial=not carried.load_left
                )
        for field in fields.values():
            field.show_hidden_initial = True
        return fields

    def commands(self, said: dict[str, Any]) -> list[Command]:
        # Hands are freed before they are filled.
        changed = sorted(self.changed_data, key=lambda name: said[name] == "wielded")
        return [
            SetArmament(self.fighter.id, name.partition(":")[2], **{name.partition(":")[0]: said[name]})
            for name in changed
        ]


class PlaceForm(InFight):
    label, compact = "Place and order", True

    def ask(self) -> dict[str, forms.Field]:
        order, fields = self.table.order, {}
        if self.table.scene.mode == "story":
            fields["x"] = forms.FloatField(
                label="Metres along the line", initial=f"{self.fighter.passing.x:g}", show_hidden_initial=True
            )
        slots = [("", "Where they are"), ("first", "First")]
        slots += [(key, f"After {self.names[key]}") for key in order if key != self.fighter.id]
        return {**fields, "after": forms.ChoiceField(label="In the order", choices=slots, required=False)}

    def commands(self, said: dict[str, Any]) -> list[Command]:
        commands: list[Command] = [Put(self.fighter.id, said["x"])] if "x" in self.changed_data else []
        if said["after"]:
            order = [key for key in self.table.order if key != self.fighter.id]
            order.insert(0 if said["after"] == "first" else order.index(said["after"]) + 1, self.fighter.id)
            commands.append(Reorder(tuple(order)))
        return commands


class HoldForm(InFight):
    label = "Hold"

    def ask(self) -> dict[str, forms.Field]:
        ties = [("hold 1", "Holds")]
        if "control" in self.modules:
            ties += [("hold 2", "Holds, Controlled"), ("hold 3", "Holds, Pinned")]
        ties += [("engaged 1", "Is only Engaged with"), ("free 1", "Is clear of")]
        others = [(key, name) for key, name in self.names.items() if key != self.fighter.id]
        return {
            "tie": chips(self.names[self.fighter.id], ties, initial="hold 1"),
            "other": chips("Whom", others),
        }

    def commands(self, said: dict[str, Any]) -> list[Command]:
        tie, level = said["tie"].split()
        return [SetHold(self.fighter.id, said["other"], tie, int(level))]


class SecrecyForm(InFight):
    label = "Secrecy"

    @classmethod
    def suits(cls, table: Table, fighter: str) -> bool:
        return super().suits(table, fighter) and table.fighters[fighter].side == "foes"

    def ask(self) -> dict[str, forms.Field]:
        levels = [
            ("hidden", "Nothing"),
            ("disguised", "A disguise"),
            ("rough", "A rough condition"),
            ("full", "Everything"),
        ]
        return {
            "secrecy": chips("Players see", levels, initial=self.fighter.secrecy),
            "alias": forms.CharField(
                label="Disguised as", max_length=56, required=False, initial=self.fighter.alias
            ),
            "whom": self.whom("foes"),
        }

    def commands(self, said: dict[str, Any]) -> list[Command]:
        return [Conceal(tuple(said["whom"]), said["secrecy"], said["alias"])]


RULINGS: Final[dict[str, type[Ruling]]] = {
    "harm": HarmForm,
    "condition": ConditionForm,
    "adjust": AdjustForm,
    "modifier": ModifierForm,
    "grant": GrantForm,
    "armaments": ArmamentsForm,
    "place": PlaceForm,
    "hold": HoldForm,
    "secrecy": SecrecyForm,
}
