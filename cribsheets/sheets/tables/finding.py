"""Finding the tables on a sheet, among titles, notes and repeated headings."""

from bisect import bisect_left
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from cribsheets.model import Source
from cribsheets.problems import Place, column_letter
from cribsheets.sheets.cell import Cell
from cribsheets.sheets.files.cells import Sheet
from cribsheets.sheets.layouts.layout import Match
from cribsheets.sheets.lists.names import whole_name
from cribsheets.sheets.options import ReadOptions
from cribsheets.sheets.rows.columns import HANDS, Columns, across_column
from cribsheets.sheets.tables.captions import Caption, SheetLine, captions_of, is_caption
from cribsheets.sheets.tables.cell_grid import CellGrid
from cribsheets.sheets.tables.heading_rows import HeadingFinder, HeadingRows
from cribsheets.sheets.tables.headings import Recogniser

_MOST_CELLS_IN_A_CAPTION = 2


@dataclass(frozen=True, eq=False)
class Table:
    grid: CellGrid
    headings: Sequence[HeadingRows]
    """Its own, and then each time that they come again."""
    body: NDArray[np.intp]
    """The positions of the rows under the headings, less captions and repeated headings."""
    captions: Sequence[Caption]
    """Those within it, and those above it that bear on it."""
    is_first: bool
    """No other table stands above it."""
    has_neighbours: bool
    """Another table starts on the same row."""

    @property
    def sheet(self) -> Sheet:
        return self.grid.sheet

    @property
    def match(self) -> Match:
        return self.headings[0].match

    @property
    def wanted(self) -> Columns:
        """The columns that its layout knows."""
        return self.match.layout.columns

    @property
    def signature(self) -> str:
        return self.headings[0].signature

    @property
    def heading_row(self) -> int:
        return self.grid.numbers[self.headings[0].first]

    @property
    def has_nights_across(self) -> bool:
        return self.wanted.across is not None and self.wanted.across.are_nights

    @property
    def has_a_row_a_game(self) -> bool:
        return "player" not in self.match.columns

    @property
    def has_a_row_a_player(self) -> bool:
        """Whether each row is one player's whole night or season."""
        return not self.has_a_row_a_game and self.match.columns.keys().isdisjoint(
            ("round", "opponent")
        )

    @cached_property
    def result_columns(self) -> list[int]:
        """Where its names and figures are."""
        wanted, columns = {*self.wanted.names, *self.wanted.figures}, self.match.columns
        return sorted([*(at for name, at in columns.items() if name in wanted), *self.match.across])

    @cached_property
    def struck_rows(self) -> set[int]:
        """The numbers of the rows whose names and figures are all struck through."""
        struck = self.sheet.struck
        suspects = {number for number, at in struck if at in self.result_columns}
        return {
            number
            for position, number in zip(self.body.tolist(), self.row_numbers, strict=True)
            if number in suspects
            and all(
                (number, at) in struck
                for at in self.grid.row(position)
                if at in self.result_columns
            )
        }

    @cached_property
    def row_numbers(self) -> list[int]:
        return [self.grid.numbers[position] for position in self.body.tolist()]

    @cached_property
    def source(self) -> Source:
        across = {across_column(at): at for at in self.match.across}
        columns = {**self.match.columns, **across}
        return Source(
            file=self.sheet.file,
            tab=self.sheet.tab,
            layout=self.match.layout.name,
            columns=columns,
            side_columns=tuple(self.wanted.scores),
            stands_for=self.match.stands_for,
        )

    def place(self, row: int | None = None, at: int | None = None) -> Place:
        """A place on its sheet, whether or not the column is read."""
        return Place(
            self.sheet.file, self.sheet.tab, row, None if at is None else column_letter(at)
        )

    def column(self, name: str) -> list[Cell]:
        """The cells of one of its columns, down the body. A player's have the surname too."""
        at = self.source.columns.get(name)
        if at is None:
            return []
        cells = self.grid.down(at, self.body)
        if name == "player" and "surname" in self.match.columns:
            return list(map(_with_surname, cells, self.column("surname")))
        return cells


def _with_surname(name: Cell, surname: Cell) -> Cell:
    if isinstance(name, str) and isinstance(surname, str):
        return whole_name({"name": name, "last": surname})
    return name


@dataclass
class _Extent:
    """How far down a table runs."""

    headings: list[HeadingRows]
    end: int
    beside: list[Match] = field(default_factory=list)

    @property
    def match(self) -> Match:
        return self.headings[0].match


def find_tables(grid: CellGrid, recogniser: Recogniser, options: ReadOptions) -> list[Table]:
    finder = HeadingFinder(grid, recogniser, options)
    found = list(finder.find())
    extents = _extents(found, len(grid))
    if not extents:
        return []
    for position in finder.other_lists(found):
        _end_at(position, grid.row(position).keys(), extents)
    top = extents[0].headings[0].first
    titles = [SheetLine(at, grid.numbers[at], grid.row(at)) for at in range(top)]
    is_heading = np.zeros(len(grid), dtype=bool)
    for extent in extents:
        for headings in extent.headings:
            is_heading[headings.first : headings.end] = True
    lines_by_span: dict[object, tuple[list[SheetLine], list[Caption]]] = {}
    tables = []
    for extent in extents:
        span = (extent.match.span, *(other.span for other in extent.beside))
        if span not in lines_by_span:
            lines = _caption_lines(grid, extent, is_heading, titles)
            over = [_over(line, extent) for line in (*titles, *lines)]
            lines_by_span[span] = lines, captions_of(over)
        tables.append(
            _table(grid, extent, *lines_by_span[span], is_first=extent.headings[0].first == top)
        )
    return tables


def _extents(found: Sequence[HeadingRows], rows: int) -> list[_Extent]:
    """A table runs until other headings stand in its columns."""
    extents: list[_Extent] = []
    running: list[_Extent] = []
    for headings in found:
        same = next((one for one in running if _shape(one.match) == _shape(headings.match)), None)
        if same:
            same.headings.append(headings)
            continue
        new = _Extent([headings], rows)
        for other in list(running):
            if other.headings[0].first == headings.first:
                other.beside.append(new.match)
                new.beside.append(other.match)
            elif not set(other.match.span).isdisjoint(new.match.span):
                other.end = headings.first
                running.remove(other)
        extents.append(new)
        running.append(new)
    return extents


def _end_at(position: int, columns: Iterable[int], extents: Sequence[_Extent]) -> None:
    """Cut short each table in whose columns a list of other things starts, under its last part."""
    for extent in extents:
        is_under_it = extent.headings[-1].first < position < extent.end
        if is_under_it and not set(extent.match.span).isdisjoint(columns):
            extent.end = position


def _shape(match: Match) -> object:
    return match.layout, match.columns, match.across


def _table(
    grid: CellGrid,
    extent: _Extent,
    lines: Sequence[SheetLine],
    captions: Sequence[Caption],
    is_first: bool,
) -> Table:
    start = extent.headings[0].end
    not_results = [at for again in extent.headings[1:] for at in range(again.first, again.end)]
    within = slice(
        *(bisect_left(lines, at, key=lambda line: line.position) for at in (start, extent.end))
    )
    not_results += [line.position for line in lines[within]]
    body = np.setdiff1d(np.arange(start, extent.end), not_results, assume_unique=True)
    heading_row, last_row = grid.numbers[extent.headings[0].first], grid.numbers[extent.end - 1]
    bearing = _bearing_on(captions, heading_row, last_row)
    return Table(grid, extent.headings, body, bearing, is_first, bool(extent.beside))


def _bearing_on(captions: Sequence[Caption], heading_row: int, last_row: int) -> list[Caption]:
    """The title, the last captions above a table to name a night or anything, and those in it."""
    start, end = (
        bisect_left(captions, row, key=lambda c: c.row) for row in (heading_row, last_row + 1)
    )
    dated = next((at for at in reversed(range(start)) if captions[at].names_a_night), 0)
    above = sorted({0, dated, start - 1}) if start else []
    return [captions[at] for at in (*above, *range(start, end))]


def _caption_lines(
    grid: CellGrid, extent: _Extent, is_heading: NDArray[np.bool_], titles: Sequence[SheetLine]
) -> list[SheetLine]:
    """Lines that start a night or a round, and titles that come again on each page."""
    # Whatever stands to the right of the tables is a note beside them, and dates nothing.
    edge = max(match.span.stop for match in (extent.match, *extent.beside))
    filled = grid.filled[:, grid.slots_of(range(edge))].sum(axis=1)
    is_sparse = (filled > 0) & (filled <= _MOST_CELLS_IN_A_CAPTION) & ~is_heading
    # May 24 under Big hands is not a date, and nor is a date under Note.
    remarks = {extent.match.columns.get(name) for name in (*HANDS, "note")}
    title_cells = [title.cells for title in titles]
    lines = []
    for position in np.flatnonzero(is_sparse).tolist():
        if position < len(titles):
            continue
        cells = {at: cell for at, cell in grid.row(position).items() if at < edge}
        is_title = len(cells) == 1 and cells in title_cells
        if is_title or (remarks.isdisjoint(cells) and is_caption(cells)):
            lines.append(SheetLine(position, grid.numbers[position], cells))
    return lines


def _over(line: SheetLine, extent: _Extent) -> SheetLine:
    """Where tables side by side each have a caption, just the one over this table."""
    own = {at: cell for at, cell in line.cells.items() if at in extent.match.headings}
    theirs = any(at in other.headings for other in extent.beside for at in line.cells)
    return line._replace(cells=own) if own and theirs else line
