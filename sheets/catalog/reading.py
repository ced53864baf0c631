"""Read a catalog file as people save it. Its content, more than its name, says what it is."""

import csv
import io
import json
import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice
from typing import Any, Final

from rules.decoding import NotText, decode
from sheets.catalog import table as tables
from sheets.catalog.cells import fold, quoted
from sheets.catalog.columns import CATALOGS, Catalog, Column
from sheets.catalog.table import Line, Refused, Row, Table
from sheets.catalog.workbook import read_workbook

_SEPARATORS: Final = ",;\t|"
_WORKBOOKS: Final = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
_NOT_A_TABLE: Final = "This is not a CSV, JSON, XLSX, XLS or ODS file"


def read_table(data: bytes, filename: str, catalog: Catalog) -> Table:
    if len(data) > tables.MAX_BYTES:
        raise Refused("The file is larger than 5 MB.")
    if data.startswith(_WORKBOOKS):
        return read_workbook(data, catalog)
    try:
        text, legacy = decode(data)
    except NotText as error:
        raise Refused(f"{_NOT_A_TABLE}: {error}.") from error
    if "\0" in text:
        raise Refused(f"{_NOT_A_TABLE}: it holds a NUL byte.")
    if not text.strip():
        raise Refused("The file is empty.")
    # JSON that was pasted from a chat has code fences. They go, and their lines stay for the numbering.
    bare = re.sub(r"\A\s*```\w*|```\s*\Z", "", text.rstrip())
    is_json = re.match(r"\s*(\[\s*[\]{]|\{\s*\")", bare) or filename.lower().endswith(".json")
    table = _read_json(bare, catalog) if is_json else _read_csv(text, catalog)
    if legacy:
        table.notes.insert(
            0, "The file is not UTF-8, so it was read as Windows-1252. Check any accented letters."
        )
    return table


def _read_csv(text: str, catalog: Catalog) -> Table:
    separators = _SEPARATORS
    if declared := re.match(r'"?sep=(.)"?[,;\t]*(\r\n?|\n)', text, re.IGNORECASE):
        # Excel hides this line, so it is not counted as a row either.
        text, separators = text[declared.end() :], declared[1] if declared[1] in separators else separators

    def fit(separator: str) -> tuple[int, int]:
        """How good a header it gives; failing any, how many cells, so that they can be mapped."""
        best = cells_in_all = 0
        with suppress(Refused):
            for _, cells in islice(tables.filled(_lines(text[:100_000], separator)), tables.HEADER_WITHIN):
                best, cells_in_all = max(best, tables.header_score(cells, catalog)), cells_in_all + len(cells)
        return best, 0 if best else cells_in_all

    return tables.tabulate(_lines(text, max(separators, key=fit)), catalog)


def _lines(text: str, separator: str) -> Iterator[Line]:
    number = 0
    # Strict, or a quote that is never closed would swallow the rows after it.
    rows = csv.reader(io.StringIO(text, newline=""), delimiter=separator, skipinitialspace=True, strict=True)
    try:
        for number, cells in enumerate(rows, 1):
            # Take off the apostrophe that keeps a spreadsheet from running the cell as a formula.
            yield number, [cell[1:] if cell[:1] == "'" and is_formula(cell) else cell for cell in cells]
    except csv.Error as error:
        raise Refused(
            f"Row {number + 1}: a cell is far too long, or its quotes do not pair up. "
            'Inside a quoted cell, write a quote twice: "".'
        ) from error


def is_formula(text: str) -> bool:
    """Whether this would start a formula, once any apostrophes in front are gone."""
    return text.lstrip("'").startswith(("=", "+", "-", "@"))


class _Number(str):
    """A number in a JSON file, as it was written."""


def _as_written(value: Any) -> str:
    """A nested value as JSON again."""
    if isinstance(value, tuple):
        return "{" + ",".join(f"{json.dumps(key)}:{_as_written(each)}" for key, each in value) + "}"
    if isinstance(value, list):
        return "[" + ",".join(map(_as_written, value)) + "]"
    return value if isinstance(value, _Number) else json.dumps(value)


def _read_json(text: str, catalog: Catalog) -> Table:
    try:
        # Objects become tuples of pairs, so that a repeated key is seen. Numbers stay as they were written.
        document = json.loads(
            text, object_pairs_hook=tuple, parse_int=_Number, parse_float=_Number, parse_constant=str
        )
    except json.JSONDecodeError as error:
        raise Refused(f"Line {error.lineno}, column {error.colno} is not valid JSON: {error.msg}.") from error
    except RecursionError as error:
        raise Refused("The JSON is nested too deeply.") from error
    if isinstance(document, tuple) and len(document) == 1 and isinstance(document[0][1], list):
        wrapper, document = document[0]
        if wrapper in CATALOGS and wrapper != catalog.name:
            raise Refused(f"The file holds {wrapper}, not {catalog.name}.")
    if not isinstance(document, list):
        raise Refused('The JSON must be a list of objects, such as [{"name": "Pike"}].')
    if len(document) > tables.MAX_ROWS:
        raise Refused(tables.TOO_MANY_ROWS)
    table = tables.headed("The file", _keys(document, catalog), catalog)
    for number, pairs in enumerate(document, 1):
        cells = {}
        for key, value in pairs:
            if column := catalog.column(key):
                if column.field in cells:
                    raise Refused(
                        f"Row {number}, column {quoted(key)}: an earlier column already gives this."
                    )
                if column.field == "ability" and isinstance(value, tuple):
                    try:
                        value = _as_written(value)
                    except RecursionError as error:
                        raise Refused("The JSON is nested too deeply.") from error
                cells[column.field] = _json_cell(number, key, value, table.found)
        if any(cells.values()):
            table.rows.append(Row(number, cells))
    return table


def _keys(document: list[Any], catalog: Catalog) -> list[str]:
    """The keys of all the rows, with one spelling for each of our columns."""
    keys: dict[Column | str, str] = {}
    for number, pairs in enumerate(document, 1):
        if not isinstance(pairs, tuple) or len(pairs) > tables.MAX_COLUMNS:
            raise Refused(f'Row {number} must be an object, such as {{"name": "Pike"}}.')
        for key, _ in pairs:
            own = None if fold(key) in catalog.mapping else catalog.column(key)
            keys.setdefault(own or fold(key), key or '""')
        if len(keys) > tables.MAX_COLUMNS:
            raise Refused(f"The file has more than {tables.MAX_COLUMNS} different keys.")
    return list(keys.values())


def _json_cell(number: int, key: str, value: Any, found: list[str]) -> str:
    if isinstance(value, list) and all(isinstance(each, str) for each in value):
        value = ", ".join(value)
    if isinstance(value, list | tuple):
        raise Refused(
            f"Row {number}, column {quoted(key)}: give text or a number, not a nested value.", headings=found
        )
    return "" if value is None else tables.trim(str(value))
