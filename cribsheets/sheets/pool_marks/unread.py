"""Columns that seem to say who is in a pool, and are not read. Everyone would be in it."""

from collections.abc import Iterator, Sequence

from cribsheets.pools import Pool
from cribsheets.problems import Problem, quoted, warning
from cribsheets.sheets.account import SheetAccount
from cribsheets.sheets.cell import Cell
from cribsheets.sheets.pool_marks.finding import lists_headed
from cribsheets.sheets.pool_marks.headings import pool_named, pool_nearly_named
from cribsheets.sheets.pool_marks.values import amount_in, says_in
from cribsheets.sheets.tables.headings import Recogniser


def unread_marks(
    sheet: SheetAccount, pools: Sequence[Pool], recogniser: Recogniser
) -> list[Problem]:
    return [*_without_names(sheet, pools), *_under_another_name(sheet, pools, recogniser)]


def _without_names(sheet: SheetAccount, pools: Sequence[Pool]) -> Iterator[Problem]:
    """A pool's column that has no column of names to go with it."""
    for account in sheet.tables:
        table = account.table
        for at, heading in table.match.unread.items():
            if pool_named(heading, (pool.name for pool in pools)):
                found = f"The column {quoted(heading)} does not say whose its marks are."
                remedy = f"Mark who is in beside a list of names, headed Name and {heading}."
                place = table.place(table.heading_row, at)
                yield warning("marks-without-names", place, found, remedy)


def _under_another_name(
    sheet: SheetAccount, pools: Sequence[Pool], recogniser: Recogniser
) -> Iterator[Problem]:
    """Marks beside names, headed with nearly the name of a pool that the tab has no column for."""
    marked = {name for marks in sheet.mark_lists for name in marks.pools.values()}
    unmarked = [pool.name for pool in pools if pool.name not in marked]

    def nearly_named(cell: Cell) -> str | None:
        name = pool_nearly_named(cell, unmarked)
        if name and not (pool_named(cell, marked) or recogniser.is_heading(str(cell))):
            return name
        return None

    grid = sheet.typed
    for marks in lists_headed(grid, nearly_named, recogniser):
        for at, name in marks.pools.items():
            cells = [grid.row(position).get(at, "") for position in marks.rows]
            if _are_marks(cells, [pool for pool in pools if pool.name == name]):
                heading = quoted(grid.row(marks.heading)[at])
                found = f"The column {heading} is not taken to say who is in {name}."
                remedy = f"If it does say that, head it {name}. Otherwise everyone is in."
                yield warning("near-pool-name", marks.place(marks.heading, at), found, remedy)


def _are_marks(cells: Sequence[Cell], entries: Sequence[Pool]) -> bool:
    """Whether most cells that say anything are ticks or the stake, as winnings would not be."""
    ticks_and_stakes = {None, *(pool.stake for pool in entries)}
    saying = [cell for cell in cells if says_in(cell) is not False]
    marks = [cell for cell in saying if says_in(cell) and amount_in(cell) in ticks_and_stakes]
    return 2 * len(marks) > len(saying)
