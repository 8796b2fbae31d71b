"""The old .xls, read by xlrd because it tells an error cell from a blank."""

import io
from collections.abc import Callable, Iterator
from typing import Any

import xlrd

from cribsheets.sheets.files.cells import Broken, Merge, Sheet, error_cell, sheet_of


def read_xls(data: bytes, file: str, wanted: Callable[[str], bool]) -> Iterator[Sheet]:
    book = xlrd.open_workbook(
        file_contents=data, formatting_info=True, ragged_rows=True, logfile=io.StringIO()
    )
    styles = {xf.xf_index for xf in book.xf_list if book.font_list[xf.font_index].struck_out}
    for tab in (tab for tab in book.sheets() if wanted(tab.name)):
        rows = (
            (number, enumerate(_value(cell, book.datemode) for cell in row))
            for number, row in enumerate(tab.get_rows(), 1)
        )
        merges = [Merge(left, top + 1, bottom) for top, bottom, left, _ in tab.merged_cells]
        struck = (
            (number, column)
            for number, row in enumerate(tab.get_rows() if styles else (), 1)
            for column, cell in enumerate(row)
            if cell.xf_index in styles
        )
        yield sheet_of(file, tab.name, rows, merges, struck, bool(book.datemode))


def _value(cell: Any, datemode: int) -> object:
    if cell.ctype == xlrd.XL_CELL_ERROR:
        return error_cell(xlrd.error_text_from_code.get(cell.value, ""))
    if cell.ctype == xlrd.XL_CELL_DATE:
        try:
            return xlrd.xldate_as_datetime(cell.value, datemode)
        except (OverflowError, ValueError):
            return Broken("a date out of range")
    return bool(cell.value) if cell.ctype == xlrd.XL_CELL_BOOLEAN else cell.value
