"""Read the catalog's sheet from an XLSX workbook."""

import io
import re
import warnings
import zipfile
from collections.abc import Iterator
from functools import cached_property
from itertools import islice
from typing import Any, Final

from openpyxl.reader.excel import ExcelReader
from openpyxl.utils import get_column_letter, range_boundaries

from sheets.catalog import table as tables
from sheets.catalog.cells import fold, quoted
from sheets.catalog.columns import Catalog
from sheets.catalog.table import Line, Refused, Table

# Empty cells cost time too, and a tiny file can claim billions of them.
_MAX_CELLS: Final = 3_000_000
_MAX_SHEETS: Final = 50


def read_workbook(data: bytes, catalog: Catalog) -> Table:
    try:
        with warnings.catch_warnings(action="ignore"):  # About styles and extensions, which are not read.
            return _Workbook(data).table(catalog)
    except Refused:
        raise
    except Exception as error:  # A damaged file makes openpyxl raise nearly any kind.
        raise Refused("The file is damaged, or is not an XLSX workbook. Save it as XLSX or CSV.") from error


class _Workbook:
    def __init__(self, data: bytes) -> None:
        self.data = data
        self.archive = zipfile.ZipFile(io.BytesIO(data))
        # zipfile never unpacks more than the size that a member declares.
        if sum(member.file_size for member in self.archive.infolist()) > tables.MAX_UNPACKED:
            raise Refused("The workbook is larger than 50 MB unpacked.")
        reader = self._open(data_only=False)
        self.book = reader.wb
        self.paths = {sheet.name: part.target for sheet, part in reader.parser.find_sheets()}
        self.cells_left = _MAX_CELLS

    def _open(self, *, data_only: bool) -> Any:
        reader = ExcelReader(io.BytesIO(self.data), read_only=True, data_only=data_only, keep_links=False)
        reader.read()
        return reader

    @cached_property
    def results(self) -> Any:
        """The same workbook, with each formula's last result in its place."""
        return self._open(data_only=True).wb

    def table(self, catalog: Catalog) -> Table:
        sheets = self.book.worksheets
        if len(sheets) > _MAX_SHEETS:
            raise Refused(f"The workbook has more than {_MAX_SHEETS} sheets.")
        chosen = self._choose(sheets, catalog) if len(sheets) > 1 else sheets[0]
        table = tables.tabulate(self._merged(chosen, self._lines(chosen)), catalog)
        if len(sheets) > 1:
            table.notes.insert(0, f"Only the sheet {quoted(chosen.title)} was read.")
        return table

    def _choose(self, sheets: list[Any], catalog: Catalog) -> Any:
        def has_header(sheet: Any) -> bool:
            lines = ((0, [str(cell.value or "") for cell in row]) for row in self._rows(sheet))
            top = islice(tables.filled(lines), tables.HEADER_WITHIN)
            return any(tables.header_score(cells, catalog) for _, cells in top)

        fitting = [sheet for sheet in sheets if has_header(sheet)]
        named = [sheet for sheet in fitting if fold(sheet.title) == catalog.name]
        fitting = named or [sheet for sheet in fitting if sheet.sheet_state == "visible"] or fitting
        if len(fitting) > 1:
            raise Refused(
                f"The sheets {' and '.join(quoted(sheet.title) for sheet in fitting)} have a name column. "
                f"Call the one to import “{catalog.name}”."
            )
        return (fitting or sheets)[0]

    def _rows(self, sheet: Any) -> Iterator[Any]:
        sheet.reset_dimensions()  # Some programs record too small a size, which would cut rows off.
        for row in sheet.iter_rows():
            self._spend(len(row) + 1)
            yield row

    def _spend(self, cells: int) -> None:
        self.cells_left -= cells
        if self.cells_left < 0:
            raise Refused("The workbook spans too many cells. Copy the table into a new one.")

    def _lines(self, sheet: Any) -> Iterator[Line]:
        results: Iterator[tuple[int, Any]] | None = None
        for number, row in enumerate(self._rows(sheet), 1):
            if any(cell.data_type == "f" for cell in row):
                results = results or enumerate(self._rows(self.results[sheet.title]), 1)
                computed = next(cells for at, cells in results if at == number)
                for cell, result in zip(row, computed, strict=True):
                    if cell.data_type == "f" and result.value is None and result.data_type == "n":
                        raise _bad(cell, "its formula has no result. Open and save the workbook.")
                row = computed
            yield number, [_text(cell) for cell in row]

    def _merged(self, sheet: Any, lines: Iterator[Line]) -> Iterator[Line]:
        """Give a cell that is merged down a column to each of its rows, as a reader sees it."""
        # openpyxl leaves merges out when it streams a sheet.
        xml = self.archive.read(self.paths[sheet.title])
        ends = {}
        for reference in re.findall(rb"<(?:\w+:)?mergeCell\s+ref=[\"']([A-Z0-9:]+)", xml):
            self._spend(20)
            column, first, _, last = range_boundaries(reference.decode())
            ends[first, column - 1] = last
        running: dict[int, tuple[int, str]] = {}
        for number, cells in lines:
            running = {index: merge for index, merge in running.items() if merge[0] >= number}
            if running and any(cells):
                cells += [""] * (max(running) + 1 - len(cells))
                for index, (_, text) in running.items():
                    cells[index] = text
            if ends:
                running |= {i: (ends[number, i], text) for i, text in enumerate(cells) if (number, i) in ends}
            yield number, cells


def _text(cell: Any) -> str:
    value = cell.value
    if value is None:
        return ""
    if cell.data_type == "e":
        raise _bad(cell, f"it holds the error {quoted(str(value))}.")
    if cell.data_type == "d":
        raise _bad(cell, "it holds a date or time. Format it as text or a number, and type it again.")
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    # Excel writes a carriage return this way, and openpyxl leaves it.
    return str(value).replace("_x000D_\n", "\n")


def _bad(cell: Any, cause: str) -> Refused:
    return Refused(f"Row {cell.row}, column {get_column_letter(cell.column)}: {cause}")
