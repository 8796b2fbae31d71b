"""Cells that openpyxl works out once, to be written again and again.

For each cell it looks up the style, the date's number and the address, and builds the XML afresh.
On long tabs that is nearly half of a report's time. This uses its private steps, which is why its
version is pinned.
"""

from collections.abc import Iterable
from functools import cache
from types import SimpleNamespace
from typing import Any, NamedTuple

from openpyxl.cell import Cell
from openpyxl.cell._writer import etree_write_cell

from cribsheets.problems import column_letter

_letter = cache(column_letter)


class Row(NamedTuple):
    cells: Iterable[Any]
    """Each from `ready`, or None for a gap."""
    height: int | None = None
    """In points."""


def ready(cell: Cell) -> Any:
    """The XML element that openpyxl writes for a cell."""
    written: list[Any] = []
    etree_write_cell(SimpleNamespace(write=written.append), cell.parent, cell, cell.has_style)
    return written[0]


def take_ready_rows(tab: Any) -> None:
    """From here on a write-only tab is given `Row`s, and its widths and panes are fixed."""
    tab._get_writer()
    tab._values_to_row = lambda row, number: row
    tab._writer.write_row = _write_row


def _write_row(out: Any, row: Row, index: int) -> None:
    number = str(index)
    height = {"ht": str(row.height), "customHeight": "1"} if row.height else {}
    with out.element("row", {"r": number, **height}):
        for column, cell in enumerate(row.cells):
            if cell is not None:
                cell.set("r", _letter(column) + number)
                out.write(cell)
