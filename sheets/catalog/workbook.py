"""Read the catalog's sheet from an XLSX, XLS or ODS workbook."""

import io
import re
import subprocess
import sys
import zipfile
from collections.abc import Iterator
from itertools import islice
from pathlib import Path
from typing import Final

import msgspec
from defusedxml.ElementTree import fromstring
from openpyxl.utils import coordinate_to_tuple

from sheets.catalog import table as tables
from sheets.catalog.cells import fold, quoted
from sheets.catalog.columns import Catalog
from sheets.catalog.table import UNREADABLE, Line, Refused, Table

# Empty cells cost time too, and a tiny file can claim billions of them.
_MAX_CELLS: Final = 3_000_000
_MAX_SHEETS: Final = 50
_SECONDS: Final = 20
_REASONS: Final = {
    "cells": "The workbook spans too many cells. Copy the table into a new one.",
    "damaged": "The file is damaged, or is not an XLSX, XLS or ODS workbook. Save it as XLSX or CSV.",
    "password": "The workbook has a password. Save a copy without one.",
    "sheets": f"The workbook has more than {_MAX_SHEETS} sheets.",
    "unpacked": "The workbook is larger than 50 MB unpacked.",
}
_DATE: Final = f"{UNREADABLE}it holds a date or time. Format it as text or a number, and type it again."
_XLSX_CELL: Final = re.compile(rb"<(?:\w+:)?c ([^<>]*)(?<!/)>((?:[^<]|<(?!/?(?:\w+:)?c[ >]))*+)")


class _Sheet(msgspec.Struct):
    title: str
    visible: bool
    rows: dict[int, list[str | None]]  # By number, from 1. None is a date or time.
    merges: list[tuple[tuple[int, int], tuple[int, int]]]  # Corners, as row and column from 0.

    def lines(self) -> Iterator[Line]:
        for number, cells in sorted(self.rows.items()):
            yield number, [_DATE if cell is None else cell for cell in cells]

    def put(self, number: int, index: int, text: str | None) -> None:
        if index < tables.MAX_COLUMNS:
            cells = self.rows.setdefault(number, [])
            cells += [""] * (index + 1 - len(cells))
            cells[index] = text


def read_workbook(data: bytes, catalog: Catalog) -> Table:
    try:
        archive = zipfile.ZipFile(io.BytesIO(data)) if data.startswith(b"PK") else None
        if archive and sum(member.file_size for member in archive.infolist()) > tables.MAX_UNPACKED:
            raise Refused(_REASONS["unpacked"])
        sheets = _sheets(data)
        chosen = _choose(sheets, catalog)
        is_xlsx = archive is not None and "xl/workbook.xml" in archive.namelist()
        if archive and is_xlsx:
            _mark_failed_formulas(chosen, archive)
    except Refused:
        raise
    except Exception as error:  # A damaged archive raises nearly any kind.
        raise Refused(_REASONS["damaged"]) from error
    _fill_merges(chosen)
    table = tables.tabulate(chosen.lines(), catalog)
    if not is_xlsx:
        table.notes.insert(0, "In this format, a cell with an error such as #REF! is read as empty.")
    if len(sheets) > 1:
        table.notes.insert(0, f"Only the sheet {quoted(chosen.title)} was read.")
    return table


def _sheets(data: bytes) -> list[_Sheet]:
    script = Path(__file__).with_name("workbook_process.py")
    command = [sys.executable, "-P", str(script), *map(str, (_MAX_SHEETS, _MAX_CELLS, tables.MAX_UNPACKED))]
    try:
        done = subprocess.run(command, input=data, capture_output=True, timeout=_SECONDS, check=False)
    except subprocess.TimeoutExpired:
        raise Refused(_REASONS["cells"]) from None
    if done.returncode:
        too_large = re.search(rb"memory allocation|MemoryError|limit exceeded", done.stderr)
        raise Refused(_REASONS["cells" if too_large else "damaged"])
    result: list[_Sheet] | str = msgspec.json.decode(done.stdout, type=list[_Sheet] | str)
    if isinstance(result, str):
        raise Refused(_REASONS[result])
    return result


def _choose(sheets: list[_Sheet], catalog: Catalog) -> _Sheet:
    def has_header(sheet: _Sheet) -> bool:
        top = islice(tables.filled(sheet.lines()), tables.HEADER_WITHIN)
        return any(tables.header_score(cells, catalog) for _, cells in top)

    fitting = [sheet for sheet in sheets if has_header(sheet)]
    named = [sheet for sheet in fitting if fold(sheet.title) == catalog.name]
    fitting = named or [sheet for sheet in fitting if sheet.visible] or fitting
    if len(fitting) > 1:
        raise Refused(
            f"The sheets {' and '.join(quoted(sheet.title) for sheet in fitting)} have a name column. "
            f"Call the one to import “{catalog.name}”."
        )
    return fitting[0] if fitting else max(sheets, key=lambda sheet: len(sheet.rows))


def _fill_merges(sheet: _Sheet) -> None:
    """Give a cell that is merged down a column to each of its rows, as a reader sees it."""
    last, spanned = max(sheet.rows, default=0), 0
    for (top, index), (bottom, _) in sheet.merges:
        below = range(top + 2, min(bottom + 1, last) + 1)
        if (spanned := spanned + len(below)) > _MAX_CELLS:
            raise Refused(_REASONS["cells"])
        for text in sheet.rows.get(top + 1, [])[index : index + 1]:
            for number in filter(sheet.rows.__contains__, below):
                sheet.put(number, index, text)


def _mark_failed_formulas(sheet: _Sheet, archive: zipfile.ZipFile) -> None:
    """Calamine reads these as empty, which would put a default in place of the value that was meant."""
    book = fromstring(archive.read("xl/workbook.xml"))
    listed = next(each for each in book.iterfind(".//{*}sheet") if each.get("name") == sheet.title)
    link = next(value for key, value in listed.items() if key.endswith("}id"))
    links = fromstring(archive.read("xl/_rels/workbook.xml.rels"))
    target = next(each.attrib["Target"] for each in links if each.get("Id") == link)
    xml = archive.read("xl/" + target.removeprefix("/").removeprefix("xl/"))
    for cell in _XLSX_CELL.finditer(xml):
        attributes, content = cell[1].replace(b"'", b'"'), cell[2]
        result = re.search(rb"<(?:\w+:)?v>([^<]+)", content)
        if b't="e"' in attributes:
            cause = f"it holds the error {quoted(result[1].decode() if result else '')}."
        elif not result and b't="str"' not in attributes and re.search(rb"<(?:\w+:)?f[ >/]", content):
            cause = "its formula has no result. Open and save the workbook."
        else:
            continue
        if place := re.search(rb'\br="([A-Z]+[0-9]+)"', attributes):
            number, column = coordinate_to_tuple(place[1].decode())
            sheet.put(number, column - 1, UNREADABLE + cause)
