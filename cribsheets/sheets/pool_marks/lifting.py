"""Lifting the marks off a tab, so that whatever looks for results never meets them."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from cribsheets.sheets.options import ReadOptions
from cribsheets.sheets.pool_marks.finding import MarkList, mark_lists, stored_list
from cribsheets.sheets.tables.cell_grid import CellGrid
from cribsheets.sheets.tables.finding import Table, find_tables
from cribsheets.sheets.tables.headings import Recogniser

STORED_ENDING = "-pools.csv"
"""How the name of the file ends that a club keeps a night's marks in."""


def lifted(
    grid: CellGrid, pools: Sequence[str], recogniser: Recogniser, options: ReadOptions
) -> tuple[CellGrid, list[MarkList]]:
    """What is left of a tab, and the lists that were on it."""
    if options.stored and grid.sheet.file.lower().endswith(STORED_ENDING):
        lists = [stored_list(grid)]
        return _without(grid, lists), lists
    lists = mark_lists(grid, pools, recogniser) if pools else []
    if not lists:
        return grid, []
    lists = [replace(one, is_apart=_is_beside_other_names(one, recogniser)) for one in lists]
    tables = find_tables(_without(grid, lists), recogniser, options)
    lists = [one if one.is_apart else _judged(one, tables) for one in lists]
    return _without(grid, lists), lists


def is_on_rows_of(marks: MarkList, table: Table) -> bool:
    """Whether a list's names are those of a table of results."""
    numbers = table.grid.numbers
    rows = {numbers[at] for one in table.headings for at in range(one.first, one.end)}
    return marks.heading_row in rows and marks.columns["player"] in table.result_columns


def _neighbours(marks: MarkList) -> set[int]:
    """The filled columns that adjoin a list's headings."""
    return {marks.span.start - 1, marks.span.stop} & marks.grid.row(marks.heading).keys()


def _is_beside_other_names(marks: MarkList, recogniser: Recogniser) -> bool:
    """Whether it stands clear of other headings of names, with which it could be muddled."""
    others = [cell for at, cell in marks.grid.row(marks.heading).items() if at not in marks.span]
    is_whole = marks.pools.keys() <= set(marks.span)
    return is_whole and not _neighbours(marks) and any(map(recogniser.heads_names, others))


def _judged(marks: MarkList, tables: Sequence[Table]) -> MarkList:
    """The list, apart unless its names are those of results, or under a bad heading may be."""
    if any(is_on_rows_of(marks, table) for table in tables):
        return marks
    beside = [table for table in tables if table.heading_row <= marks.heading_row]
    level = [table for table in beside if table.heading_row == marks.heading_row]
    # A Date or a Note that stands between the two is the results' own.
    theirs = {at for table in level for at in table.match.read}
    names_at = marks.columns["player"]
    start = max((at + 1 for at in theirs if at < names_at), default=0)
    stop = min((at for at in theirs if at > names_at), default=marks.span.stop)
    span = range(max(start, marks.span.start), min(stop, marks.span.stop))
    columns = {column: at for column, at in marks.columns.items() if at in span}
    marks = replace(marks, span=span, columns=columns)
    is_apart = _neighbours(marks) <= {at for table in beside for at in table.match.headings}
    return replace(marks, is_apart=is_apart)


def _without(grid: CellGrid, lists: Iterable[MarkList]) -> CellGrid:
    cells = grid.cells.copy()
    positions = {number: position for position, number in enumerate(grid.numbers)}
    for marks in lists:
        for number, at in marks.spots():
            cells[positions[number], grid.slots[at]] = ""
    filled = cells != ""
    frame = grid.sheet.cells.copy()
    frame[:] = cells
    return CellGrid(replace(grid.sheet, cells=frame.loc[filled.any(axis=1), filled.any(axis=0)]))
