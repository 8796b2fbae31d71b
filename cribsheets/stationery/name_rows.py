"""A list of players down a sheet, with spare lines under it for those who are written in."""

from collections.abc import Sequence
from math import ceil

from cribsheets.output.paper import Fitted, fitted, height_of
from cribsheets.stationery.pages import (
    HANDWRITING,
    ROW_PADDING,
    CardHeight,
    Pages,
    Stationery,
    lay_out,
    row_runs,
)

_SPARE_LINES = 4
_SMALLEST_NAME = 9
_LARGEST_NAME = 14
_BLANK = Fitted("", 10)


def name_rows(
    stationery: Stationery,
    players: Sequence[str],
    *,
    width: float,
    fixed: float,
    rows: int | None = None,
    copies: int = 1,
) -> Pages[list[Fitted]]:
    """Sheets of names that fit a column's `width`. Without `rows`, blank lines fill the last page.

    `fixed` is the height of all of a sheet but its rows.
    """
    zoom = stationery.zoom
    needed = [height_of(name, width, _SMALLEST_NAME * zoom) + ROW_PADDING for name in players]
    least = CardHeight(fixed, row=max([HANDWRITING * zoom, *needed]))
    most = least.rows_a_page(stationery)
    whole_pages = most * ceil((len(players) + _SPARE_LINES) / most)
    runs = row_runs(max(rows or whole_pages, len(players)), most, copies)
    names = [fitted(name, width, least.row - ROW_PADDING, _LARGEST_NAME * zoom) for name in players]
    sheets = [[names[at] if at < len(names) else _BLANK for at in run] for run in runs]
    return lay_out(sheets * copies, stationery, least, len(runs[0]))
