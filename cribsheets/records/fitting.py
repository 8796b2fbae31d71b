"""Setting a member's tables in as many columns, and as large a type, as one sheet holds.

Lengths are in millimetres, type in points, and widths in ems. They follow
templates/records/records.css.
"""

from collections.abc import Sequence
from math import ceil
from typing import NamedTuple

from cribsheets.output.paper import POINT, WIDTH, height_of, in_runs, width_in_ems
from cribsheets.records.tables import RecordColumn, RecordTable

_SIZES = (12, 11, 10, 9, 8.5, 8, 7.5)
_TITLE_HEIGHT = 8.5
_FOOT_TYPE = 9
_ABOVE_A_FOOT = 1.2
_BETWEEN_PARTS = 4.0
_MOST_PARTS = 5
_FEWEST_ROWS_IN_A_PART = 2
_RULE = 0.3
_SOLID_UP_TO = 7.5
"""Larger type has space between its rows, in step with how much larger it is."""
_PADDING_A_POINT = 0.15
_NOT_BOLD = 1.06
"""So much more plain text than bold goes on a line."""

_HEADING_TYPE = 0.8
_HEADING_ROW = 1.5
_CELL_PADDING = 0.6
_WIDEST_TEXT = 9.5
"""A longer name wraps."""


class SetTable(NamedTuple):
    table: RecordTable
    parts: list[list[tuple[str, ...]]]
    """The rows, in runs that stand side by side."""
    height: float


class SetTables(NamedTuple):
    tables: list[SetTable]
    size: float
    fits: bool

    @property
    def padding(self) -> float:
        """Above and below each row."""
        return _padding(self.size)


def _padding(size: float) -> float:
    return round((size - _SOLID_UP_TO) * _PADDING_A_POINT, 2)


def set_within(tables: Sequence[RecordTable], room: float) -> SetTables:
    """The tables at the largest size that is no taller than `room`, or else at the smallest."""
    measured = [(table, [_width(column) for column in table.columns]) for table in tables]
    for size in _SIZES:
        set_tables = [_set(table, widths, size) for table, widths in measured]
        fits = sum(one.height for one in set_tables) <= room
        if fits:
            break
    return SetTables(set_tables, size, fits)


def _width(column: RecordColumn) -> float:
    widest = min(max(map(width_in_ems, column.cells)), _WIDEST_TEXT)
    return max(widest, width_in_ems(column.heading) * _HEADING_TYPE) + _CELL_PADDING


def _set(table: RecordTable, widths: Sequence[float], size: float) -> SetTable:
    """A table whose first column is its text, which takes the room that the figures leave."""
    foot = height_of(table.foot, WIDTH, _FOOT_TYPE) + _ABOVE_A_FOOT if table.foot else 0
    rows, em = table.rows, size * POINT
    if not rows:
        return SetTable(table, [], _TITLE_HEIGHT + foot)
    abreast = int((WIDTH + _BETWEEN_PARTS) // (sum(widths) * em + _BETWEEN_PARTS))
    abreast = max(1, min(abreast, _MOST_PARTS, len(rows) // _FEWEST_ROWS_IN_A_PART))
    parts = in_runs(rows, ceil(len(rows) / abreast))
    part_width = (WIDTH + _BETWEEN_PARTS) / len(parts) - _BETWEEN_PARTS
    text_room = (part_width - (sum(widths[1:]) + _CELL_PADDING) * em) * _NOT_BOLD
    tallest = max(
        sum(height_of(row[0], text_room, size) + 2 * _padding(size) + _RULE for row in part)
        for part in parts
    )
    return SetTable(table, parts, _TITLE_HEIGHT + _HEADING_ROW * em + tallest + foot)
