"""Helpers for the spreadsheet tests."""

import io

import openpyxl
import pytest

from sheets.catalog.columns import ARMAMENTS
from sheets.catalog.importing import run_import
from sheets.catalog.reading import read_table
from sheets.catalog.table import Refused


def load(data, catalog=ARMAMENTS):
    return run_import(read_table(data.encode() if isinstance(data, str) else data, "file", catalog), catalog)


def refusal(data, catalog=ARMAMENTS):
    with pytest.raises(Refused) as refused:
        load(data, catalog)
    return str(refused.value)


def contents(catalog=ARMAMENTS):
    return [(entry.to_rules(), entry.retired) for entry in catalog.entries()]


def workbook(*, merge=None, **sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
        if merge:
            sheet.merge_cells(merge)
    file = io.BytesIO()
    book.save(file)
    return file.getvalue()
