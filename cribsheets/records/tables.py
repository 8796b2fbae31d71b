"""A table of text, which a page, the desk and the terminal can each set out."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple


class RecordColumn(NamedTuple):
    heading: str
    cells: Sequence[str]
    """An unknown figure is empty."""
    role: str = "figure"
    """`figure`, `first` for the figure that matters most, or `text`."""


class RecordTable(NamedTuple):
    title: str
    columns: Sequence[RecordColumn]
    foot: str = ""

    @property
    def rows(self) -> list[tuple[str, ...]]:
        return list(zip(*(column.cells for column in self.columns), strict=True))


def table_of(title: str, columns: Iterable[RecordColumn], foot: str = "") -> RecordTable:
    """A table of those columns that have anything in them."""
    return RecordTable(title, [column for column in columns if any(column.cells)], foot)
