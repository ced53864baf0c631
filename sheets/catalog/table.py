"""A file's rows under their headings, whatever format they came in."""

import difflib
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import chain, islice
from typing import Final, NamedTuple

from openpyxl.utils import get_column_letter

from sheets.catalog.cells import quoted
from sheets.catalog.columns import CATALOGS, Catalog, Column

MAX_BYTES: Final = 5 * 1024 * 1024
MAX_UNPACKED: Final = 50 * 1024 * 1024
MAX_ROWS: Final = 10_000
MAX_COLUMNS: Final = 200
MAX_ERRORS: Final = 50
HEADER_WITHIN: Final = 30  # Rows, not counting empty ones.
TOO_MANY_ROWS: Final = f"The file has more than {MAX_ROWS:,} rows. Split it."

Line = tuple[int, list[str]]  # A row's number, as a spreadsheet shows it, and its cells.


class Refused(Exception):
    """A file cannot be imported, for these reasons."""

    def __init__(self, *reasons: str) -> None:
        self.reasons = list(reasons[:MAX_ERRORS])
        if len(reasons) > MAX_ERRORS:
            self.reasons.append(f"Only the first {MAX_ERRORS} errors are shown.")
        super().__init__("\n".join(self.reasons))


class Row(NamedTuple):
    number: int
    cells: dict[str, str]  # By field.


@dataclass
class Table:
    rows: list[Row] = field(default_factory=list)
    headings: dict[str, str] = field(default_factory=dict)  # Each field's heading, as the file spells it.
    notes: list[str] = field(default_factory=list)


def trim(cell: str) -> str:
    return cell.strip().strip("\ufeff\u200b").strip()


def filled(lines: Iterable[Line]) -> Iterator[Line]:
    """The lines that hold something, without their padding."""
    for number, cells in lines:
        if "".join(cells).strip():
            cells = [trim(cell) for cell in cells]
            while cells and not cells[-1]:
                cells.pop()
            yield number, cells


def header_score(cells: Sequence[str], catalog: Catalog) -> int:
    """How many of the catalog's columns this row names; none unless the name is among them."""
    fields = {column.field for cell in cells[:MAX_COLUMNS] if (column := catalog.column(cell))}
    return len(fields) if "name" in fields else 0


def tabulate(lines: Iterable[Line], catalog: Catalog) -> Table:
    """Find the header among a sheet's first lines, and put the rest under it."""
    lines = filled(lines)
    top = list(islice(lines, HEADER_WITHIN))
    scores = [header_score(cells, catalog) for _, cells in top]
    if not any(scores):
        raise Refused("No header was found. One of the first rows needs a column headed “name”.")
    at = scores.index(max(scores))
    header_number, header = top[at]
    if len(header) > MAX_COLUMNS:
        raise Refused(f"Row {header_number} has more than {MAX_COLUMNS} columns.")
    columns = match_headings(header_number, header, catalog)
    table = Table(headings={column.field: header[index] for index, column in columns.items()})
    errors = []
    for number, cells in top[:at]:
        if sum(map(bool, cells)) > max(2, len(columns) / 2):
            errors.append(
                f"Row {number} looks like an entry, but is above the header in row {header_number}."
            )
        table.notes.append(f"Row {number} is above the header and was skipped: {quoted(' '.join(cells))}.")
    for count, (number, cells) in enumerate(chain(top[at + 1 :], lines), 1):
        if count > MAX_ROWS:
            raise Refused(TOO_MANY_ROWS)
        stray = next((index for index, cell in enumerate(cells) if cell and index not in columns), None)
        if stray is not None:
            letter = get_column_letter(stray + 1) if stray < MAX_COLUMNS else stray + 1
            errors.append(
                f"Row {number}, column {letter}: {quoted(cells[stray])} has no heading. Name or delete the "
                "column, or put quotes around a cell that holds the separator."
            )
        elif cells != header:  # Joined or printed sheets repeat their header.
            cells += [""] * (len(header) - len(cells))
            table.rows.append(Row(number, {column.field: cells[index] for index, column in columns.items()}))
    if errors:
        raise Refused(*errors)
    return table


def match_headings(number: int, headings: Sequence[str], catalog: Catalog) -> dict[int, Column]:
    """The column at each position that has a heading."""
    columns: dict[int, Column] = {}
    errors = []
    for index, heading in enumerate(headings):
        column = catalog.column(heading)
        if column in columns.values():
            errors.append(f"Row {number}, column {quoted(heading)}: an earlier column already gives this.")
        elif column:
            columns[index] = column
        elif heading:
            errors.append(
                f"Row {number}, column {quoted(heading)}: unknown column. {_hint(heading, catalog)}"
            )
    if not errors:
        return columns
    for other in CATALOGS.values():
        if header_score(headings, other) > max(len(columns), len(headings) / 2):
            raise Refused(f"Row {number} has the columns of {other.name}, not {catalog.name}.")
    raise Refused(*errors, f"The columns are: {', '.join(column.field for column in catalog.columns)}.")


def _hint(heading: str, catalog: Catalog) -> str:
    close = difflib.get_close_matches(
        heading[:40].lower(), [column.field for column in catalog.columns], 1, 0.7
    )
    return f"Did you mean “{close[0]}”?" if close else "Rename or delete it."
