"""Write a catalog as a file that imports back unchanged."""

import csv
import io
import json
import re
from collections.abc import Iterable
from typing import Final

import openpyxl
from openpyxl.styles import Font

from sheets.catalog.columns import Catalog, Value
from sheets.catalog.reading import is_formula
from sheets.models import CatalogEntry

FORMATS: Final = {
    "csv": "text/csv; charset=utf-8",
    "xlsx": "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
    "json": "application/json",
}


def export(catalog: Catalog, file_format: str, entries: Iterable[CatalogEntry] | None = None) -> bytes:
    header = [column.field for column in catalog.columns]
    rows = [
        [column.write(getattr(entry, column.field)) for column in catalog.columns]
        for entry in (catalog.entries() if entries is None else entries)
    ]
    if file_format == "json":
        objects = [dict(zip(header, row, strict=True)) for row in rows]
        return (json.dumps(objects, ensure_ascii=False, indent=2) + "\n").encode()
    rows = [
        [("yes" if value else "no") if isinstance(value, bool) else value for value in row] for row in rows
    ]
    return _csv(header, rows) if file_format == "csv" else _xlsx(catalog.name, header, rows)


def _csv(header: list[str], rows: list[list[Value]]) -> bytes:
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow(header)
    for row in rows:
        writer.writerow(
            f"'{value}" if isinstance(value, str) and is_formula(value) else value for value in row
        )
    # Excel reads UTF-8 only behind a byte-order mark, which other programs may trip on: add it when needed.
    return text.getvalue().encode("utf-8" if text.getvalue().isascii() else "utf-8-sig")


def _xlsx(title: str, header: list[str], rows: list[list[Value]]) -> bytes:
    book = openpyxl.Workbook()
    sheet = book.active
    sheet.title = title
    sheet.freeze_panes = "C2"
    sheet.append(header)
    for cell in sheet[1]:
        cell.font = Font(bold=True)
        wide = cell.value in ("slug", "name", "text", "traits", "loading", "ability")
        sheet.column_dimensions[cell.column_letter].width = 24 if wide else 14
    for number, row in enumerate(rows, 2):
        for index, value in enumerate(row, 1):
            if isinstance(value, str):  # In a workbook, _x000D_ and the like are escapes.
                value = re.sub("_(?=x[0-9A-Fa-f]{4}_)", "_x005F_", value)
            cell = sheet.cell(number, index, None if value == "" else value)
            if cell.data_type in ("f", "e"):  # Text that openpyxl took for a formula or an error.
                cell.data_type = "s"
                cell.quotePrefix = True
    file = io.BytesIO()
    book.save(file)
    return file.getvalue()
