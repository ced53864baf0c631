"""What every ruling's form has."""

from typing import Any, ClassVar

from django import forms
from django.http import QueryDict

from encounters.visibility.guide import Desk
from rules.commands.base import Command
from web.play.fields import ticks


class Ruling(forms.Form):
    label: ClassVar[str]
    verb: ClassVar[str] = "Apply"
    compact: ClassVar[bool] = False  # Its fields are small, and sit side by side.

    def __init__(self, data: QueryDict | None, desk: Desk) -> None:
        super().__init__(data, auto_id="rule-%s")
        self.desk, self.names, self.fighter = desk, desk.names, desk.fighter
        self.fields.update(self.ask())

    @classmethod
    def suits(cls, desk: Desk) -> bool:
        return True

    def ask(self) -> dict[str, forms.Field]:
        raise NotImplementedError

    def commands(self, said: dict[str, Any]) -> list[Command]:
        raise NotImplementedError

    def whom(self, side: str = "") -> forms.Field:
        listed = [(k, name) for k, name in self.names.items() if side in ("", self.desk.sides[k])]
        return ticks("Who", listed, initial=[self.fighter.id])
