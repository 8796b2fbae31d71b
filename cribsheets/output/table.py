"""The one table. `terminal`, `html`, `tabs` and the letter each draw it in their own way."""

import datetime
from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache
from itertools import compress
from math import ceil
from typing import Any, Literal, NamedTuple

from cribsheets.core.wording import signed

_MOST_DIGITS = 9


class Format(NamedTuple):
    """How the values of a column are written and lined up."""

    align: Literal["left", "center", "right"] = "right"
    write: Callable[[Any], str] = str
    in_excel: str = "General"
    """The number format under which a spreadsheet shows the same."""
    wraps: bool = False
    """For sentences: a spreadsheet's rows grow to hold them."""


TEXT = Format("left")
PROSE = Format("left", wraps=True)
CENTRED = Format("center")
NUMBER = Format()
THOUSANDS = Format(write="{:,}".format)
SIGNED = Format(write=signed, in_excel="+0;-0;0")


class Column(NamedTuple):
    heading: str | datetime.date
    format: Format = NUMBER
    role: str = ""
    """`name` heads its row, `first` is the figure that matters most, and `minor` gives way where
    room is short. A page has it as the class of each cell."""


class Cell(NamedTuple):
    """A value that is drawn with more than its column's format."""

    value: Any
    format: Format | None = None
    is_boxed: bool = False
    link: str = ""
    remark: str = ""
    """A few words beside it."""
    move: int = 0
    """Places gained, or below 0 lost, shown beside it."""
    note: str = ""
    """A sentence about it, under the table."""


class Row(NamedTuple):
    """A row that stands out."""

    cells: Sequence[Any]
    role: str
    """`top`, `placed`, `apart`, `total`, or in an email `own` or `gap`. It is the row's class."""


class Table(NamedTuple):
    title: str
    columns: Sequence[Column]
    rows: Sequence[Sequence[Any]]
    """Each is a `Row`, or just its cells. A cell is a `Cell`, or just its value; None is blank."""
    caption: str = ""
    """The small print."""
    name: str = ""
    """What its tab, or its section of a page, is called."""

    @property
    def cells(self) -> list[Sequence[Any]]:
        """Each row's cells."""
        return [row.cells if isinstance(row, Row) else row for row in self.rows]

    @property
    def written(self) -> list[Row]:
        """The rows in full, with every cell a `Cell` whose value is its text."""
        roles = [row.role if isinstance(row, Row) else "" for row in self.rows]
        return [
            Row([_written(*pair) for pair in zip(cells, self.columns, strict=True)], role)
            for cells, role in zip(self.cells, roles, strict=True)
        ]

    @property
    def notes(self) -> list[str]:
        """The notes on its cells, each once."""
        notes = (cell.note for row in self.cells for cell in row if isinstance(cell, Cell))
        return list(dict.fromkeys(filter(None, notes)))

    def keeping(self, is_kept: Sequence[bool]) -> "Table":
        """The table with only some of its columns."""
        if all(is_kept):
            return self
        rows = [
            Row(list(compress(row.cells, is_kept)), row.role)
            if isinstance(row, Row)
            else list(compress(row, is_kept))
            for row in self.rows
        ]
        return self._replace(columns=list(compress(self.columns, is_kept)), rows=rows)

    def without_blank_columns(self) -> "Table":
        """The table less any column that has nothing in it. With no rows, it keeps them all."""
        columns = zip(*self.cells, strict=True)
        return self.keeping([any(cell not in (None, "") for cell in cells) for cells in columns])

    def in_parts(self, most_rows: int) -> list["Table"]:
        """Its rows shared among the fewest tables. Only the first has its name and small print."""
        if len(self.rows) <= most_rows:
            return [self]
        each = ceil(len(self.rows) / ceil(len(self.rows) / most_rows))
        first, *others = (self.rows[at : at + each] for at in range(0, len(self.rows), each))
        return [self._replace(rows=first), *(Table(self.title, self.columns, r) for r in others)]


def side_by_side(
    title: str, columns: Iterable[tuple[Column, Sequence[Any]]], caption: str = "", name: str = ""
) -> Table:
    """A table made a column at a time, less any that is blank."""
    heads, cells = zip(*columns, strict=True)
    rows = list(zip(*cells, strict=True))
    return Table(title, heads, rows, caption, name).without_blank_columns()


@lru_cache(maxsize=1024)
def label_cell(text: str) -> int | str | None:
    """A round, a table or a member's number: a number, unless that would change how it reads."""
    if text.isdecimal() and len(text) <= _MOST_DIGITS and str(int(text)) == text:
        return int(text)
    return text or None


def _written(cell: Any, column: Column) -> Cell:
    if not isinstance(cell, Cell):
        return Cell("" if cell is None else column.format.write(cell))
    write = (cell.format or column.format).write
    return cell._replace(value="" if cell.value is None else write(cell.value))
