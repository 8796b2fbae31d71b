"""A sheet as a frame of cells, each at the row and column where a spreadsheet shows it."""

import datetime
import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import TYPE_CHECKING, NamedTuple

from cribsheets.core.disk import unguarded
from cribsheets.core.names import tidy
from cribsheets.core.problems import Place, Stop, error

if TYPE_CHECKING:
    import pandas as pd

# What is within these limits can be checked and stored in 2 GB, even with an error in every cell.
MAX_ROWS = 200_000
"""Also the most results, where a row holds one for each night, game or player."""
MAX_COLUMNS = 500
MAX_FILLED = 1_200_000
MAX_CELLS = 5_000_000
"""Filled rows times filled columns: what a frame of them has to hold."""

_ERROR = re.compile(r"#(?:N/A|(?:DIV/0|NULL|NUM|REF|VALUE|SPILL|CALC|ERROR)!|NAME\?)|Err:\d{3}")

Spot = tuple[int, int]
"""A cell's row number and column index."""
Rows = Iterable[tuple[int, Iterable[tuple[int, object]]]]
"""Each row's number, and its values with their columns, as a file gives them."""


@dataclass(frozen=True)
class Broken:
    """A cell that is not blank, but holds nothing that can be read."""

    what: str

    def __str__(self) -> str:
        return self.what


NO_VALUE = Broken("a formula that was never calculated")

Cell = str | datetime.date | Broken
"""Numbers are text too, and a blank is the empty text."""


class Merge(NamedTuple):
    """The first column of a merged range, and the rows that it spans."""

    column: int
    top: int
    bottom: int


@dataclass(frozen=True, eq=False)
class Sheet:
    file: str
    tab: str | None
    cells: "pd.DataFrame"
    """The filled rows by their own numbers, and the filled columns counted from 0."""
    merges: Sequence[Merge]
    day_zero: datetime.date
    """What a date that shows as a plain number is counted from."""
    struck: frozenset[Spot]
    """The filled cells whose font is struck through."""
    overflows: bool = False
    """Some row of a text file has more cells than the first, as a stray comma gives it."""

    def rows(self) -> Iterator[tuple[int, dict[int, Cell]]]:
        columns = [int(column) for column in self.cells.columns]
        for number, row in zip(self.cells.index, self.cells.to_numpy().tolist(), strict=True):
            yield number, {at: cell for at, cell in zip(columns, row, strict=True) if cell}


def sheet_of(
    file: str,
    tab: str | None,
    rows: Rows,
    merges: Sequence[Merge] = (),
    struck: Iterable[Spot] = (),
    counts_from_1904: bool = False,
) -> Sheet:
    """The sheet that has these rows, within the limits. A far stray cell adds just one column."""
    import pandas as pd  # Only now, so that a club's small lists are read without it.

    place, filled, columns = Place(file, tab), {}, set[int]()
    for number, values in rows:
        if cells := {at: cell for at, value in values if value != "" and (cell := to_cell(value))}:
            filled[number] = cells
            columns.update(cells)
            check_size(place, len(filled), len(columns))
    order = sorted(columns)
    table = [[cells.get(at, "") for at in order] for cells in filled.values()]
    frame = pd.DataFrame(table, index=list(filled), columns=order, dtype=object)
    day_zero = datetime.date(1904, 1, 1) if counts_from_1904 else datetime.date(1899, 12, 30)
    struck = frozenset((row, at) for row, at in struck if at in filled.get(row, ()))
    return Sheet(file, tab, frame, merges, day_zero, struck)


def error_cell(shown: str) -> Broken:
    return Broken(f"the error {shown}".strip())


@lru_cache(maxsize=1 << 16, typed=True)
def to_cell(value: object) -> Cell:
    if isinstance(value, str):
        # Lines that end in a number are big hands, one to a line, and not a wrapped name.
        is_a_list = "\n" in value and re.search(r"\d\s*\n\s*\S", value)
        text = unguarded(tidy(value.replace("\n", "; ") if is_a_list else value))
        return error_cell(text) if _ERROR.fullmatch(text) else text
    if value is None:
        return ""
    if isinstance(value, bool):
        return str(value).upper()
    if isinstance(value, int | float):
        # Twelve digits, so that a formula's 78.99999999999999 is the 79 that the sheet shows.
        return str(value) if isinstance(value, int) else f"{value:.12g}"
    if isinstance(value, datetime.datetime):
        return value.date()
    return value if isinstance(value, datetime.date | Broken) else Broken("a time of day")


def check_size(
    place: Place, rows: int = 0, columns: int = 0, span: int = 0, filled: int = 0
) -> None:
    """Stop if any of these counts is past its limit."""
    remedy = "Delete what is not a result, or take one season at a time."
    if rows > MAX_ROWS:
        found = f"There are over {MAX_ROWS:,} filled rows in all."
    elif columns > MAX_COLUMNS:
        found = f"There are over {MAX_COLUMNS} filled columns."
    elif filled > MAX_FILLED:
        found = f"There are over {MAX_FILLED:,} filled cells in all."
    elif span > MAX_CELLS or rows * columns > MAX_CELLS:
        found = f"The filled rows and columns span over {MAX_CELLS:,} cells in all."
        remedy = "Delete the columns that hold only a heading, or take one season at a time."
    else:
        return
    raise Stop(error("too-large", place, found, f"That is past the limit. {remedy}"))


def check_results(place: Place, results: int) -> None:
    """Stop if there are too many results, which cost far more than the cells that hold them."""
    if results > MAX_ROWS:
        found = f"There are over {MAX_ROWS:,} results in all."
        raise Stop(error("too-large", place, found, "Take one season at a time."))


@dataclass
class Size:
    """How much has been read. Tabs and files that are read together share the limits."""

    rows: int = 0
    span: int = 0
    filled: int = 0

    def counted(self, sheet: Sheet) -> Sheet:
        """The sheet, or a stop if it takes the whole past a limit."""
        rows, span = self.rows + len(sheet.cells), self.span + sheet.cells.size
        filled = self.filled + int((sheet.cells.to_numpy() != "").sum())
        check_size(Place(sheet.file, sheet.tab), rows, span=span, filled=filled)
        self.rows, self.span, self.filled = rows, span, filled
        return sheet
