"""Rulings on where a fighter stands in a fight."""

from typing import Any

from django import forms

from rules.commands.base import Command
from rules.commands.encounter import Reorder
from rules.commands.rulings import (
    GRANTS,
    Conceal,
    Grant,
    Put,
    SetHold,
)
from rules.core import grants
from rules.core.table import Table
from web.dashboard.ruling_forms.base import Ruling
from web.play.fields import chips, ticks


class InFight(Ruling):
    @classmethod
    def suits(cls, table: Table, fighter: str) -> bool:
        return table.phase != "outside"


class GrantForm(InFight):
    label = "Allow or bar"

    def _offered(self) -> list[str]:
        needs = {grants.FREE_ACTION: "table", grants.CONTACT: "braces"}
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
