"""The editor's inputs, derived from the types of the rules' own classes."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cache
from typing import Any, Final, Literal

from msgspec import Struct, inspect

from rules.core.ability import Ability
from rules.core.catalog import ROLLS
from rules.core.effects import Effect
from sheets.catalog.editor.wording import CHOICES, LABELS


@dataclass(frozen=True)
class Input:
    path: str  # Of its key, within the ability or within one effect.
    widget: Literal["text", "select", "tick", "ticks"] = "text"
    default: str = ""
    required: bool = False
    numeric: bool = False  # Digits are read as a number.
    keypad: bool = False  # A phone's number pad, which has no minus, can type all of its values.
    values: tuple[str, ...] = ()
    names: str = ""  # The kind of slug that it picks, from the campaign's.

    @property
    def label(self) -> str:
        return LABELS.get(self.path, (self.path.rpartition(".")[2].replace("_", " ").capitalize(),))[0]

    @property
    def help(self) -> str:
        return LABELS.get(self.path, ("", ""))[1]

    def read(self, typed: Any) -> Any:
        """What is not a number is passed on as it is, for the rules to refuse."""
        if self.widget == "tick":
            return bool(typed)
        if self.numeric and re.fullmatch(r"[-+−]?[0-9]{1,9}", typed):
            return int(typed.replace("−", "-"))
        return typed

    def write(self, value: object) -> str | list[str]:
        if self.widget == "ticks":
            return sorted(value) if isinstance(value, tuple) else []
        return self.default if value is None else _text(value)


def _text(value: object) -> str:
    return ("on" if value else "") if isinstance(value, bool) else "" if value is None else str(value)


def _derived(kind: inspect.StructType, prefix: str = "") -> Iterator[Input]:
    for field in kind.fields:
        path = prefix + field.name
        types = field.type.types if isinstance(field.type, inspect.UnionType) else (field.type,)
        each = Input(path, default="" if field.required else _text(field.default), required=field.required)
        match types[0]:
            case inspect.StructType() as part:
                yield from _derived(part, f"{path}.")
            case inspect.BoolType():
                yield replace(each, widget="tick")
            case inspect.LiteralType(values=values):
                listed = dict.fromkeys((*CHOICES.get(path, ()), *map(str, values)))
                yield replace(each, widget="select", values=tuple(listed), numeric=isinstance(values[0], int))
            case inspect.IntType(ge=low):
                dice = any(isinstance(other, inspect.StrType) for other in types)
                yield replace(each, numeric=True, keypad=low is not None and low >= 0 and not dice)
            case inspect.VarTupleType():
                yield replace(each, widget="ticks")
            case _:
                yield each


def _struct(kind: type[Struct]) -> inspect.StructType:
    info = inspect.type_info(kind)
    assert isinstance(info, inspect.StructType)
    return info


def _sample(kind: inspect.StructType) -> Any:
    """One with every field filled in, which can be asked which of them hold slugs."""
    values = {f.name: _sample(f.type) if isinstance(f.type, inspect.StructType) else "x" for f in kind.fields}
    return kind.cls(**values)


def _picking(each: Input, names: str | None) -> Input:
    widget = "select" if each.widget == "text" else each.widget
    return replace(each, widget=widget, names=names) if names else each


@cache
def effect_inputs(kind: type[Effect]) -> tuple[Input, ...]:
    """The effect's own key comes first, and whom it happens to comes last."""
    info = _struct(kind)
    names = {path: named for path, named, _ in _sample(info).refers_to()}
    inputs = (_picking(each, names.get(each.path)) for each in _derived(info))
    return tuple(sorted(inputs, key=lambda each: (each.path != info.tag, each.path == "on")))


def _ability_inputs() -> Iterator[Input]:
    names = {"resist.check": "check", "passive.roll": "roll", "passive.immune": "condition"}
    for each in _derived(_struct(Ability)):
        if each.path == "roll":
            yield replace(each, widget="select", values=("", *ROLLS))
        elif each.path not in ("cost", "effects"):
            yield _picking(replace(each, required=False), names.get(each.path))
    # These two are the editor's own, and stand for a choice between keys.
    yield Input("targets.shape", "select", "picked", values=tuple(CHOICES["targets.shape"]))
    yield Input("targets.anywhere", "tick")


ABILITY_INPUTS: Final = {each.path: each for each in _ability_inputs()}
COST_INPUTS: Final = (
    Input("amount", required=True, numeric=True, keypad=True),
    Input("pool", "select", required=True, names="pool"),
)
