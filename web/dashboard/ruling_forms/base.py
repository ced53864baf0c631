"""What every ruling's form has."""

from typing import Any, ClassVar

from django import forms
from django.http import QueryDict

from rules.commands.base import Command
from rules.core.table import Table
from rules.engine import game_of
from web.play.fields import ticks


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
