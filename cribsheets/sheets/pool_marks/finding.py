"""Finding the pools' columns on a tab, and where each of them ends."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import count, takewhile

import numpy as np

from cribsheets.problems import Place, column_letter
from cribsheets.sheets.cell import Cell
from cribsheets.sheets.dates import dates_in, week_called
from cribsheets.sheets.files.cells import Spot
from cribsheets.sheets.other_things import is_no_result
from cribsheets.sheets.pool_marks.headings import pool_named
from cribsheets.sheets.pool_marks.values import says_in
from cribsheets.sheets.rows.columns import COMMON, PLAYER, heading_key
from cribsheets.sheets.tables.cell_grid import CellGrid
from cribsheets.sheets.tables.headings import Recogniser

_MEANINGS = {
    heading_key(heading): column
    for column, headings in {**PLAYER, **COMMON}.items()
    if column in (*PLAYER, "date", "week", "note")
    for heading in headings.split("|")
}


@dataclass(frozen=True, eq=False)
class MarkList:
    """A column of names, and the pools' columns that go with it."""

    grid: CellGrid
    """The tab as it was typed."""
    heading: int
    end: int
    """Positions in the grid: of its headings, and of the row at which something else starts."""
    rows: Sequence[int]
    """The positions of the rows that are plainly its own."""
    pools: Mapping[int, str]
    """The name of the pool in each column."""
    columns: Mapping[str, int]
    """`player`, and any `surname`, `date` or `week`."""
    span: range
    """The adjoining columns that any list of names might have."""
    is_apart: bool = False
    """It is a table of its own, and so its names belong to no results."""

    @property
    def heading_row(self) -> int:
        return self.grid.numbers[self.heading]

    def place(self, position: int, at: int) -> Place:
        sheet = self.grid.sheet
        return Place(sheet.file, sheet.tab, self.grid.numbers[position], column_letter(at))

    def spots(self) -> Iterator[Spot]:
        """The cells that are only there for the pools, filled or not."""
        columns = {*self.pools, *(self.span if self.is_apart else ())}
        for position in (self.heading, *self.rows):
            yield from ((self.grid.numbers[position], at) for at in columns)


def mark_lists(grid: CellGrid, pools: Sequence[str], recogniser: Recogniser) -> list[MarkList]:
    """The lists on a tab. A heading that results go by stays theirs, whatever a pool is called."""
    names = [name for name in pools if not recogniser.is_heading(name)]
    return lists_headed(grid, lambda cell: pool_named(cell, names), recogniser)


def lists_headed(
    grid: CellGrid, pool_of: Callable[[Cell], str | None], recogniser: Recogniser
) -> list[MarkList]:
    """The lists on a tab, given which pool a heading is for."""
    lists = []
    for position in np.flatnonzero(grid.where(pool_of).any(axis=1)).tolist():
        headings = grid.row(position)
        own = {at: pool for at, cell in headings.items() if (pool := pool_of(cell))}
        by_names: dict[int, dict[int, str]] = {}
        for at, pool in own.items():
            if (names_at := _names_for(at, headings)) is not None:
                by_names.setdefault(names_at, {})[at] = pool
        for names_at, its_pools in by_names.items():
            found = _headed(grid, position, names_at, its_pools)
            lists.append(_with_its_rows(found, recogniser))
    return lists


def stored_list(grid: CellGrid) -> MarkList:
    """A club's own file of marks: the names, and then a column for each pool, whatever its name."""
    (names_at, _), *pools = grid.row(0).items()
    return MarkList(
        grid,
        heading=0,
        end=len(grid),
        rows=range(1, len(grid)),
        pools={at: str(pool) for at, pool in pools},
        columns={"player": names_at},
        span=range(names_at, names_at + 1),
        is_apart=True,
    )


def _names_for(at: int, headings: Mapping[int, Cell]) -> int | None:
    """The nearest column of names: adjoining on the left or the right, or else further left."""
    left = takewhile(headings.__contains__, count(at - 1, -1))
    right = takewhile(headings.__contains__, count(at + 1))
    further = sorted((other for other in headings if other < at), reverse=True)
    candidates = (*left, *right, *further)
    return next((c for c in candidates if _meaning(headings[c]) == "player"), None)


def _meaning(heading: Cell) -> str | None:
    return _MEANINGS.get(heading_key(str(heading)))


def _headed(grid: CellGrid, position: int, names_at: int, pools: Mapping[int, str]) -> MarkList:
    """A list with its columns, and as yet no rows."""
    headings = grid.row(position)

    def belongs(at: int) -> bool:
        if at not in headings:
            return False
        meaning = _meaning(headings[at])
        is_known = at in pools or meaning not in (None, "player")
        return is_known or (is_no_result(str(headings[at])) and not meaning)

    left = list(takewhile(belongs, count(names_at - 1, -1)))
    right = list(takewhile(belongs, count(names_at + 1)))
    span = range(names_at - len(left), names_at + len(right) + 1)
    meanings = {at: _meaning(headings[at]) for at in span if at not in pools}
    columns = {meaning: at for at, meaning in meanings.items() if meaning}
    return MarkList(grid, position, len(grid), (), pools, columns, span)


def _with_its_rows(found: MarkList, recogniser: Recogniser) -> MarkList:
    """The list with its rows. Past an empty row, it goes only as far as its last mark."""
    grid, names_at = found.grid, found.columns["player"]
    rows: list[int] = []
    in_doubt: list[int] = []
    above = found.heading_row
    for position in range(found.heading + 1, len(grid)):
        cells = grid.row(position)
        marks = [cells[at] for at in found.pools if at in cells]
        name = cells.get(names_at, "")
        if not marks and (not name or dates_in(name) or week_called(name)):
            continue
        is_after_a_gap = grid.numbers[position] > above + 1
        above = grid.numbers[position]
        if _starts_something_else(name, marks, is_after_a_gap, found, recogniser):
            return replace(found, end=position, rows=rows)
        is_marked = any(says_in(mark) is not None for mark in marks)
        if is_marked or not (in_doubt or is_after_a_gap):
            rows += [*in_doubt, position]
            in_doubt = []
        else:
            in_doubt.append(position)
    return replace(found, rows=rows)


def _starts_something_else(
    name: Cell, marks: Sequence[Cell], is_after_a_gap: bool, found: MarkList, recogniser: Recogniser
) -> bool:
    words = [str(mark) for mark in marks if says_in(mark) is None]
    if any(recogniser.is_heading(word) or pool_named(word, found.pools.values()) for word in words):
        return True
    # A player may be called Player 1, but then stands among the others or is marked.
    return is_after_a_gap and len(words) == len(marks) and recogniser.heads_names(name)
