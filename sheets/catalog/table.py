"""A file's rows under their headings, whatever format they came in."""

import difflib
import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import islice
from typing import Final, NamedTuple

from openpyxl.utils import get_column_letter

from sheets.catalog.cells import fold, quoted
from sheets.catalog.columns import CATALOGS, Catalog

MAX_BYTES: Final = 5 * 1024 * 1024
MAX_UNPACKED: Final = 50 * 1024 * 1024
MAX_ROWS: Final = 10_000
MAX_COLUMNS: Final = 200
MAX_ERRORS: Final = 50
HEADER_WITHIN: Final = 30  # Rows, not counting empty ones.
TOO_MANY_ROWS: Final = f"The file has more than {MAX_ROWS:,} rows. Split it."
UNREADABLE: Final = "\0"  # Starts a workbook's cell that has no value. The rest says why.
_DECORATION: Final = re.compile(r"|(```|~~~)[`~]* ?\w*|:?---[-: ]*|===+")

Line = tuple[int, list[str]]  # A row's number, as a spreadsheet shows it, and its cells.


class Refused(Exception):
    """A file cannot be imported, for these reasons. Mapping its `headings` may be the way on."""

    def __init__(self, *reasons: str, headings: Sequence[str] = ()) -> None:
        self.headings = list(headings)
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
    found: list[str] = field(default_factory=list)  # Every heading in the file, the ignored ones too.


def trim(cell: str) -> str:
    return cell.strip().strip("\ufeff\u200b").strip()


def filled(lines: Iterable[Line]) -> Iterator[Line]:
    """The lines that hold something, without their padding."""
    for number, cells in lines:
        # A table that was pasted from a chat has code fences, or a rule under its header.
        if not _DECORATION.fullmatch("".join(cells).strip()):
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
    rows = list(islice(filled(lines), HEADER_WITHIN + MAX_ROWS + 1))
    at = _header_index(rows[:HEADER_WITHIN], catalog)
    header_number, header = rows[at]
    if len(header) > MAX_COLUMNS:
        raise Refused(f"Row {header_number} has more than {MAX_COLUMNS} columns.")
    if len(rows) - at - 1 > MAX_ROWS:
        raise Refused(TOO_MANY_ROWS)
    # Joined or printed sheets repeat their header.
    body = [(number, cells) for number, cells in rows[at + 1 :] if cells != header]
    headings = [
        heading or (_unheaded(index) if any(any(cells[index : index + 1]) for _, cells in body) else "")
        for index, heading in enumerate(header)
    ]
    table = headed(f"Row {header_number}", headings, catalog)
    columns = {index: column for index, heading in enumerate(headings) if (column := catalog.column(heading))}
    errors = []
    for number, cells in rows[:at]:
        if sum(map(bool, cells)) > max(2, len(table.found) / 2):
            errors.append(
                f"Row {number} looks like an entry, but is above the header in row {header_number}."
            )
        table.notes.append(f"Row {number} is above the header and was skipped: {quoted(' '.join(cells))}.")
    for number, cells in body:
        cells += [""] * (len(header) - len(cells))
        errors += _cell_faults(number, cells, columns, len(header))
        table.rows.append(Row(number, {column.field: cells[index] for index, column in columns.items()}))
    if errors:
        raise Refused(*errors, headings=table.found)
    return table


def _header_index(top: list[Line], catalog: Catalog) -> int:
    scores = [header_score(cells, catalog) for _, cells in top]
    if not any(scores):
        widest = max((cells for _, cells in top), key=lambda cells: sum(map(bool, cells)), default=[])
        raise Refused(
            "No header was found. One of the first rows needs a column headed “name”, or mapped to it.",
            headings=[cell for cell in widest[:MAX_COLUMNS] if cell],
        )
    return scores.index(max(scores))


def _unheaded(index: int) -> str:
    return f"Column {get_column_letter(index + 1)}"


def _cell_faults(number: int, cells: list[str], columns: Iterable[int], width: int) -> Iterator[str]:
    for index in columns:
        if cells[index].startswith(UNREADABLE):
            yield f"Row {number}, column {get_column_letter(index + 1)}: {cells[index][1:]}"
    stray = next((index for index in range(width, len(cells)) if cells[index]), None)
    if stray is not None:
        letter = get_column_letter(stray + 1) if stray < MAX_COLUMNS else stray + 1
        yield (
            f"Row {number}, column {letter}: {quoted(cells[stray])} has no heading. Name or delete the "
            "column, or put quotes around a cell that holds the separator."
        )


def headed(where: str, headings: Sequence[str], catalog: Catalog) -> Table:
    """A table with these headings, and no rows yet."""
    table = Table(found=[heading for heading in headings if heading])
    errors, ignored = [], []
    for heading in table.found:
        column = catalog.column(heading)
        if column and column.field in table.headings:
            errors.append(f"{where}, column {quoted(heading)}: an earlier column already gives this.")
        elif column:
            table.headings[column.field] = heading
        elif catalog.ignores(heading):
            ignored.append(quoted(heading))
        else:
            errors.append(f"{where}, column {quoted(heading)}: unknown column. {_hint(heading, catalog)}")
    present = {fold(heading) for heading in table.found}
    errors += [
        f"There is no column {quoted(each)} to map." for each in catalog.mapping if each not in present
    ]
    for other in CATALOGS.values():
        theirs = other.name != catalog.name and not catalog.mapping and header_score(headings, other)
        if theirs > max(len(table.headings), len(headings) / 2):
            raise Refused(
                f"{where} has the columns of {other.name}, not {catalog.name}.", headings=table.found
            )
    if errors:
        known = ", ".join(column.field for column in catalog.columns)
        raise Refused(*errors, f"The columns are: {known}.", headings=table.found)
    if ignored:
        table.notes.append(f"Ignored: {', '.join(ignored)}.")
    return table


def _hint(heading: str, catalog: Catalog) -> str:
    close = difflib.get_close_matches(
        heading[:40].lower(), [column.field for column in catalog.columns], 1, 0.7
    )
    return f"Did you mean “{close[0]}”?" if close else "Map it to one of ours, or ignore it."
