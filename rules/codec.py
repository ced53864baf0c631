"""A table and its events as JSON. Stored steps outlive releases: see `rules.core.steps`."""

from collections.abc import Iterator
from typing import Any, Final, Union

import msgspec

import rules.commands.checks
import rules.commands.rolls
import rules.commands.rulings
import rules.rule_sets  # noqa: F401  (These define the steps.)
from rules.core.events import Event
from rules.core.steps import Step
from rules.core.table import Table


def _tagged(kind: type[Step]) -> Iterator[type[Step]]:
    """A step that is only a base class keeps its class name as its tag."""
    for subclass in kind.__subclasses__():
        if str(subclass.__struct_config__.tag).islower():
            yield subclass
        yield from _tagged(subclass)


STEPS: Final = tuple(_tagged(Step))
_STACK: Final[Any] = list[Union[STEPS]]  # type: ignore[valid-type]  # noqa: UP007


def to_data(value: object) -> Any:
    """Plain JSON values, with lists for tuples, so that what was stored compares equal."""
    return msgspec.json.decode(msgspec.json.encode(value))


def stack_from(data: object) -> list[Step]:
    stack: list[Step] = msgspec.convert(data, _STACK)
    return stack


def table_from(data: object) -> Table:
    """Raises `msgspec.ValidationError` if it is not a table."""
    table = msgspec.convert(data, Table)
    table.stack = stack_from(table.stack)
    return table


def events_from(data: object) -> list[Event]:
    return msgspec.convert(data, list[Event])
