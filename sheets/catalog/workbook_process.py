"""Run as a script: a workbook comes in on standard input, and its sheets go out as JSON.

It is a process of its own because calamine lays out every cell between a sheet's corners, and aborts when
that does not fit in memory. A file of 5 KB can ask for that. It imports nothing of Standfast, to start fast.
"""

import datetime
import io
import json
import sys
from typing import Any, Final

from python_calamine import CalamineSheet, CalamineWorkbook, PasswordError, SheetTypeEnum, SheetVisibleEnum

MAX_MEMORY: Final = 400 * 2**20


def _cell(value: object) -> str | None:
    """None for a date or time."""
    if isinstance(value, datetime.date | datetime.time | datetime.timedelta):
        return None
    return str(int(value) if isinstance(value, float) and value.is_integer() else value)


def _rows(sheet: CalamineSheet) -> dict[int, list[str | None]]:
    rows = enumerate(sheet.to_python(skip_empty_area=False), 1)
    return {number: [_cell(value) for value in row] for number, row in rows if row.count("") < len(row)}


def read(data: bytes, max_sheets: int, max_cells: int, max_text: int) -> list[dict[str, Any]] | str:
    """The sheets, or the word for why not."""
    try:
        book = CalamineWorkbook.from_filelike(io.BytesIO(data))
    except PasswordError:
        return "password"
    if len(book.sheet_names) > max_sheets:
        return "sheets"
    sheets = []
    for about in book.sheets_metadata:
        if about.typ == SheetTypeEnum.WorkSheet:
            sheet = book.get_sheet_by_name(about.name)
            bottom, right = sheet.end or (0, 0)
            if (max_cells := max_cells - (bottom + 1) * (right + 1)) < 0:
                return "cells"
            rows, visible = _rows(sheet), about.visible == SheetVisibleEnum.Visible
            if (max_text := max_text - sum(len(cell or "") for row in rows.values() for cell in row)) < 0:
                return "unpacked"
            merges = sheet.merged_cell_ranges or []
            sheets.append({"title": about.name, "visible": visible, "rows": rows, "merges": merges})
    return sheets


if __name__ == "__main__":
    if sys.platform == "linux":  # Elsewhere the caller's time limit ends it.
        import resource

        resource.setrlimit(resource.RLIMIT_DATA, (MAX_MEMORY, MAX_MEMORY))
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    sys.stdout.write(json.dumps(read(sys.stdin.buffer.read(), *map(int, sys.argv[1:]))))
