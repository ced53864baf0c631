"""Rulings on where a fighter stands in a fight."""

from typing import Any

from django import forms

from encounters.visibility.guide import Desk
from rules.commands.base import Command
from rules.commands.encounter import Reorder
from rules.commands.forces import Group, Ungroup
from rules.commands.rulings import (
    Conceal,
    Grant,
    Put,
    SetHold,
)
from rules.core.limits import MAX_NAME
from sheets.merging import Merging
from web.dashboard.ruling_forms.base import Ruling
from web.play.fields import chips, ticks


class InFight(Ruling):
    @classmethod
    def suits(cls, desk: Desk) -> bool:
        return desk.in_fight


class GrantForm(Merging, InFight):
    label = "Allow or bar"

    def ask(self) -> dict[str, forms.Field]:
        choices = list(self.desk.grants.items())
        return {
            "grants": ticks(
                "Rulings in force", choices, initial=list(self.fighter.passing.grants), required=False
            )
        }

    def commands(self, said: dict[str, Any]) -> list[Command]:
        wanted, had = said["grants"], self.fighter.passing.grants
        return [
            Grant(self.fighter.id, g, g in wanted) for g in self.desk.grants if (g in wanted) != (g in had)
        ]


class PlaceForm(Merging, InFight):
    label, compact = "Place and order", True

    def ask(self) -> dict[str, forms.Field]:
        order, fields = self.desk.order, {}
        if self.desk.on_a_line:
            fields["x"] = forms.FloatField(
                label="Metres along the line", initial=f"{self.fighter.passing.x:g}"
            )
        slots = [("", "Where they are"), ("first", "First")]
        slots += [(key, f"After {self.names[key]}") for key in order if key != self.fighter.id]
        return {**fields, "after": forms.ChoiceField(label="In the order", choices=slots, required=False)}

    def commands(self, said: dict[str, Any]) -> list[Command]:
        commands: list[Command] = [Put(self.fighter.id, said["x"])] if "x" in self.changed_data else []
        if said["after"]:
            order = [key for key in self.desk.order if key != self.fighter.id]
            order.insert(0 if said["after"] == "first" else order.index(said["after"]) + 1, self.fighter.id)
            commands.append(Reorder(tuple(order)))
        return commands


class GroupForm(InFight):
    label = "Group"

    @classmethod
    def suits(cls, desk: Desk) -> bool:
        return super().suits(desk) and desk.fighter.from_bestiary

    def ask(self) -> dict[str, forms.Field]:
        listed = [(key, self.names[key]) for key in self.desk.comrades]
        return {"members": ticks("Who acts together", listed, initial=list(self.desk.group), required=False)}

    def commands(self, said: dict[str, Any]) -> list[Command]:
        wanted, group = tuple(said["members"]), self.desk.group
        commands: list[Command] = [Ungroup(group)] if len(group) > 1 else []
        return [*commands, Group(wanted)] if len(wanted) > 1 else commands


class HoldForm(InFight):
    label = "Hold"

    def ask(self) -> dict[str, forms.Field]:
        ties = [("hold 1", "Holds")]
        ties += [(f"hold {level}", f"Holds, {name}") for level, name in enumerate(self.desk.deeper_holds, 2)]
        ties += [("engaged 1", "Is only Engaged with"), ("free 1", "Is clear of")]
        others = [(key, name) for key, name in self.names.items() if key != self.fighter.id]
        return {
            "tie": chips(self.names[self.fighter.id], ties, initial="hold 1"),
            "other": chips("Whom", others),
        }

    def commands(self, said: dict[str, Any]) -> list[Command]:
        tie, level = said["tie"].split()
        return [SetHold(self.fighter.id, said["other"], tie, int(level))]


class SecrecyForm(Merging, InFight):
    label = "Secrecy"

    @classmethod
    def suits(cls, desk: Desk) -> bool:
        return super().suits(desk) and desk.fighter.side == "foes"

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
                label="Disguised as", max_length=MAX_NAME, required=False, initial=self.fighter.alias
            ),
            "whom": self.whom("foes"),
        }

    def commands(self, said: dict[str, Any]) -> list[Command]:
        return [Conceal(tuple(said["whom"]), said["secrecy"], said["alias"])]
