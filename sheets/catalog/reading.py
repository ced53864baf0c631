"""Read a catalog file as people save it. Its content, more than its name, says what it is."""

import codecs
import csv
import io
import json
import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice
from typing import Any, Final

from sheets.catalog import table as tables
from sheets.catalog.cells import quoted
from sheets.catalog.columns import CATALOGS, Catalog
from sheets.catalog.table import Line, Refused, Row, Table
from sheets.catalog.workbook import read_workbook

_SEPARATORS: Final = ",;\t|"
_MARKS: Final = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
    (codecs.BOM_UTF8, "utf-8-sig"),
)


def read_table(data: bytes, filename: str, catalog: Catalog) -> Table:
    if len(data) > tables.MAX_BYTES:
        raise Refused("The file is larger than 5 MB.")
    if data.startswith(b"PK\x03\x04"):
        return read_workbook(data, catalog)
    if data.startswith(b"\xd0\xcf\x11\xe0"):
        raise Refused("This is an old .xls workbook, or has a password. Save it as plain XLSX or CSV.")
    text, notes = _decode(data)
    if not text.strip():
        raise Refused("The file is empty.")
    is_json = re.match(r"\s*(\[\s*[\]{]|\{\s*\")", text) or filename.lower().endswith(".json")
    table = _read_json(text, catalog) if is_json else _read_csv(text, catalog)
    table.notes[:0] = notes
    return table


def _decode(data: bytes) -> tuple[str, list[str]]:
    encoding = next((name for mark, name in _MARKS if data.startswith(mark)), "")
    start = data[:200]
    if not encoding and start.count(0) > len(start) / 4:
        encoding = "utf-16-le" if start[1::2].count(0) > start[::2].count(0) else "utf-16-be"
    notes = []
    try:
        text = data.decode(encoding or "utf-8")
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        damaged = Refused(f"Line {line} has a byte that is not readable text. Save the file as UTF-8.")
        # With sound UTF-8 elsewhere in the file, Windows-1252 would garble those letters.
        if encoding or len(re.findall(r"[^\x00-\x7f]", data.decode(errors="ignore"))) * 4 > _high_bytes(data):
            raise damaged from error
        try:
            text = data.decode("cp1252")
        except UnicodeDecodeError:
            raise damaged from error
        notes.append("The file is not UTF-8, so it was read as Windows-1252. Check any accented letters.")
    if "\0" in text:
        raise Refused("This is not a CSV, XLSX or JSON file: it holds a NUL byte.")
    return text.lstrip("\ufeff").removesuffix("\x1a"), notes


def _high_bytes(data: bytes) -> int:
    return len(data.translate(None, bytes(range(128))))


def _read_csv(text: str, catalog: Catalog) -> Table:
    separators = _SEPARATORS
    if declared := re.match(r'"?sep=(.)"?[,;\t]*(\r\n?|\n)', text, re.IGNORECASE):
        # Excel hides this line, so it is not counted as a row either.
        text, separators = text[declared.end() :], declared[1] if declared[1] in separators else separators

    def fit(separator: str) -> int:
        best = 0
        with suppress(Refused):
            for _, cells in islice(tables.filled(_lines(text[:100_000], separator)), tables.HEADER_WITHIN):
                best = max(best, tables.header_score(cells, catalog))
        return best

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


def _read_json(text: str, catalog: Catalog) -> Table:
    try:
        # Objects become tuples of pairs, so that a repeated key is seen. Numbers stay as they were written.
        document = json.loads(
            text, object_pairs_hook=tuple, parse_int=str, parse_float=str, parse_constant=str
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
    table = Table()
    for number, pairs in enumerate(document, 1):
        if not isinstance(pairs, tuple) or len(pairs) > tables.MAX_COLUMNS:
            raise Refused(f'Row {number} must be an object, such as {{"name": "Pike"}}.')
        columns = tables.match_headings(number, [key or '""' for key, _ in pairs], catalog)
        cells = {column.field: _json_cell(number, *pairs[index]) for index, column in columns.items()}
        if any(cells.values()):
            table.rows.append(Row(number, cells))
    return table


def _json_cell(number: int, key: str, value: Any) -> str:
    if isinstance(value, list) and all(isinstance(each, str) for each in value):
        value = ", ".join(value)
    if isinstance(value, list | tuple):
        raise Refused(f"Row {number}, column {quoted(key)}: give text or a number, not a nested value.")
    return "" if value is None else tables.trim(str(value))
