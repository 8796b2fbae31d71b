"""Finding the tables on a sheet, among titles, notes and repeated headings."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import groupby
from typing import NamedTuple

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from cribsheets.model import Source
from cribsheets.sheets.cell import Cell
from cribsheets.sheets.files.cells import Sheet
from cribsheets.sheets.lists.names import whole_name
from cribsheets.sheets.rows.columns import across_column
from cribsheets.sheets.tables.captions import Caption, Line, captions_of, is_caption
from cribsheets.sheets.tables.headings import Cells, Match, Recogniser, could_be_headings
from cribsheets.sheets.values import whole_number


@dataclass(frozen=True, eq=False)
class Table:
    sheet: Sheet
    match: Match
    heading_row: int
    body: pd.DataFrame
    """The rows under the headings, less captions and repeated headings."""
    captions: list[Caption]
    is_first: bool
    """No other table stands above it."""
    neighbours: tuple[Match, ...]
    """The tables beside it, under the same row of headings."""

    @cached_property
    def headed(self) -> set[int]:
        """The columns that have a heading, known or not."""
        return {at for match in (self.match, *self.neighbours) for at in match.headed}

    @cached_property
    def source(self) -> Source:
        nights = {across_column(at): at for at in self.match.nights}
        columns, layout = self.match.columns | nights, self.match.layout
        return Source(
            self.sheet.file, self.sheet.tab, layout.name, columns, tuple(layout.columns.scores)
        )

    def column(self, name: str) -> list[Cell]:
        at = self.source.columns.get(name)
        return self.body[at].tolist() if at is not None else []


class _Headings(NamedTuple):
    first: int
    end: int
    """Positions in the frame: of the first row of headings, and of the row after the last."""
    matches: list[Match]


class _Rows:
    """A sheet's filled rows, by their position."""

    def __init__(self, sheet: Sheet) -> None:
        self.grid = sheet.cells.to_numpy()
        self.columns = [int(column) for column in sheet.cells.columns]
        self.numbers: list[int] = sheet.cells.index.tolist()

    def __getitem__(self, at: int) -> dict[int, Cell]:
        return {c: cell for c, cell in zip(self.columns, self.grid[at], strict=True) if cell}

    def adjoin(self, upper: int) -> bool:
        """Whether this row and the next could be one row of headings, set over two."""
        inside = 0 <= upper < len(self.numbers) - 1
        return inside and self.numbers[upper] + 1 == self.numbers[upper + 1]


def find_tables(sheet: Sheet, recogniser: Recogniser) -> list[Table]:
    rows = _Rows(sheet)
    found = list(_heading_rows(sheet, rows, recogniser))
    if not found:
        return []
    is_body = np.ones(len(rows.numbers), dtype=bool)
    is_body[: found[0].first] = False
    for headings in found:
        is_body[headings.first : headings.end] = False
    captioned = _caption_rows(rows, is_body, found[0])
    is_body[captioned] = False
    lines = [Line(at, rows.numbers[at], rows[at]) for at in (*range(found[0].first), *captioned)]
    starts = [next(same) for _, same in groupby(found, key=_shape)]
    tables = []
    for headings, end in zip(starts, [*(h.first for h in starts[1:]), None], strict=True):
        body = sheet.cells.iloc[headings.end : end][is_body[headings.end : end]]
        number, first = rows.numbers[headings.first], headings is found[0]
        for match in headings.matches:
            beside = tuple(other for other in headings.matches if other is not match)
            captions = captions_of([_over(line, match, beside) for line in lines])
            tables.append(
                Table(sheet, match, number, _with_surnames(body, match), captions, first, beside)
            )
    return [table for table in tables if not _is_register(table)]


def _caption_rows(rows: _Rows, is_body: NDArray[np.bool_], headings: _Headings) -> list[int]:
    """Lines that start a night or a round, and titles that come again on each page."""
    titles = [rows[at] for at in range(headings.first)]
    columns = [match.columns for match in headings.matches]
    # May 24 under Big hands is not a date.
    remarks = {found.get(name) for found in columns for name in ("big_hands", "note")}
    sparse = np.flatnonzero(is_body & ((rows.grid != "").sum(axis=1) <= 2)).tolist()
    return [
        at
        for at in sparse
        if (remarks.isdisjoint(cells := rows[at]) and is_caption(cells))
        or (len(cells) == 1 and cells in titles)
    ]


def _over(line: Line, match: Match, beside: tuple[Match, ...]) -> Line:
    """Where tables side by side each have a caption, just the one over this table."""
    own = {at: cell for at, cell in line.cells.items() if at in match.headed}
    theirs = any(at in other.headed for other in beside for at in line.cells)
    return line._replace(cells=own) if own and theirs else line


def _with_surnames(body: pd.DataFrame, match: Match) -> pd.DataFrame:
    if "surname" not in match.columns:
        return body
    body, at = body.copy(), match.columns["player"]
    names = [
        whole_name({"name": name, "last": last})
        if isinstance(name, str) and isinstance(last, str)
        else name
        for name, last in zip(body[at], body[match.columns["surname"]], strict=True)
    ]
    body[at] = pd.Series(names, body.index, dtype=object)
    return body


def nearest_miss(sheet: Sheet, recogniser: Recogniser) -> tuple[int, Cells, Match]:
    """On a sheet with no table, the row that comes closest to being headings."""
    rows = _Rows(sheet)
    tried = [(rows.numbers[at], rows[at]) for at in range(min(len(rows.numbers), 50))]
    matches = [(number, cells, recogniser.best(cells)) for number, cells in tried]
    return max(matches, key=lambda found: (len(found[2].columns), len(found[1])))


def _shape(headings: _Headings) -> object:
    return [(match.layout, match.columns, match.nights) for match in headings.matches]


def _heading_rows(sheet: Sheet, rows: _Rows, recogniser: Recogniser) -> Iterator[_Headings]:
    naming = [cell for cell in pd.unique(rows.grid.ravel()) if recogniser.heads_names(cell)]
    end = 0
    for at in np.flatnonzero(sheet.cells.isin(naming).any(axis=1)).tolist():
        cells = rows[at]
        numbers = sum(not could_be_headings({0: cell}) for cell in cells.values())
        # Players may be called Player 1: their rows are told by the scores on them.
        if at < end or (end and numbers):
            continue
        ways = [_Headings(at, at + 1, _side_by_side(cells, recogniser))]
        for upper in (at, at - 1):
            if upper >= end and rows.adjoin(upper) and _two_rows(rows[upper], rows[upper + 1]):
                ways.append(
                    _Headings(upper, upper + 2, [recogniser.best(rows[upper], rows[upper + 1])])
                )
        best = max(ways, key=lambda way: _merit(way.matches))
        if not best.matches[0].missing and not _is_label(best.matches[0]):
            end = best.end
            yield best


def _merit(matches: list[Match]) -> tuple[bool, int]:
    return matches[0].merit[0], sum(match.merit[1] for match in matches)


def _two_rows(upper: Cells, lower: Cells) -> bool:
    return len(upper) > 1 and could_be_headings(upper) and could_be_headings(lower)


def _side_by_side(cells: Cells, recogniser: Recogniser) -> list[Match]:
    """The row's one table, or several where gaps part headings that each make a layout."""
    runs = groupby(enumerate(cells), key=lambda pair: pair[1] - pair[0])
    groups = [{at: cells[at] for _, at in run} for _, run in runs]
    matches = [recogniser.best(group) for group in groups] if len(groups) > 1 else []
    whole = [match for match in matches if not match.missing]
    return whole if len(whole) > 1 else [recogniser.best(cells)]


def _is_label(match: Match) -> bool:
    """`Name | Ada | Date | 17 Sep 2026` tops a card; it is not a grid of one night."""
    labels = {heading.lower().rstrip(": ") for heading in match.ignored.values()}
    return bool(match.nights) and "date" in labels


def _is_register(table: Table) -> bool:
    """Names by dates with no number anywhere is a list of who came or paid."""
    cells = [cell for at in table.match.nights for cell in table.body[at].unique() if cell]
    return bool(cells) and all(isinstance(c, str) and whole_number(c) is None for c in cells)
