"""Finding the blocks of a sheet, by cutting it down its empty columns into strips.

It is cut wherever each part could stand alone. `row_sorts.py` then cuts each strip across.
"""

from collections.abc import Iterator, Mapping, Sequence
from itertools import pairwise

import numpy as np

from cribsheets.core.model import FULL_GAME, SHORT_GAME
from cribsheets.core.pools import pool_key
from cribsheets.core.rules import Rules
from cribsheets.sheets.blocks import Block, SheetLine, row_called
from cribsheets.sheets.context import Context
from cribsheets.sheets.dates import dates_in
from cribsheets.sheets.files.cells import Cell
from cribsheets.sheets.kinds import FIRST_FIGURE, CellGrid, Is
from cribsheets.sheets.row_sorts import Sort, one_above_another, sort_rows
from cribsheets.sheets.values import number_in, plain
from cribsheets.sheets.words import HEADINGS, IGNORE, RESULTS, Proposal, proposal

_ROWS_OF_TITLES, _ROWS_TRIED = 30, 300
_SAID = {HEADINGS.lower(): Sort.HEADINGS, RESULTS.lower(): Sort.BODY}


def find_blocks(grid: CellGrid, rules: Rules, context: Context) -> list[Block]:
    if context.is_stored:
        # A stored night has one row of headings, and all that is under them is its own.
        top = next((at for at in range(len(grid)) if len(grid.row(at)) > 1), 0)
        headings = grid.row(top)
        body = [at for at in range(top + 1, len(grid)) if grid.row(at) != headings]
        return [Block(grid, grid.columns, [top], body)]
    said = {
        at: plain(context.said_of(row_called(grid.sheet, number), f"row {number}"))
        for at, number in enumerate(grid.numbers if context.decided.columns else ())
    }
    sorts = {at: _SAID[word] for at, word in said.items() if word in _SAID}
    rows = [at for at in range(len(grid)) if said.get(at) != IGNORE]
    blocks = []
    for columns in _cut_at(grid.columns, _list_of_marks(grid, rules)):
        for block in _side_by_side(grid, _strips(grid, columns, rows), rows, sorts, context):
            # Tables one above another need not have their empty columns in the same places.
            own = sorted([*block.headings, *block.again, *block.body])
            strips = _strips(grid, block.columns, own)
            parts = list(_side_by_side(grid, strips, own, sorts, context)) if strips[1:] else []
            for part in parts:
                part.lines = sorted(part.lines + [line.over(part.columns) for line in block.lines])
            blocks += parts or [block]
    return blocks


def _cut_at(columns: Sequence[int], starts: Sequence[int]) -> list[list[int]]:
    edges = pairwise([0, *starts, columns[-1] + 1])
    return [[at for at in columns if start <= at < end] for start, end in edges]


def _list_of_marks(grid: CellGrid, rules: Rules) -> list[int]:
    """The column, if any, at which a list of names and their marks begins, beside some games."""
    pools = {pool.key for pool in rules.pools}
    for position in range(min(len(grid), _ROWS_OF_TITLES) if pools else 0):
        row = {at: str(cell) for at, cell in grid.row(position).items()}
        for at, text in row.items():
            stands_apart = at - 1 not in grid.columns or pool_key(row.get(at + 1, "")) in pools
            is_a_list = proposal(text) == Proposal("name") and stands_apart
            if is_a_list and any(proposal(row[left]).side == "winner" for left in row if left < at):
                return [at]
    return []


def _strips(grid: CellGrid, columns: list[int], rows: list[int]) -> list[list[int]]:
    """The columns, cut at each gap that has a whole table on both sides."""
    kinds = grid.kinds_at(rows, columns)
    filled, has_figures = kinds != Is.BLANK, (kinds >= FIRST_FIGURE).any(axis=1)
    body = filled[has_figures] if has_figures.any() else filled
    is_used = body.any(axis=0) | (filled.sum(axis=0) > 2)
    # A heading between two others has a column, though nothing is typed under it.
    is_used[1:-1] |= (filled[:, :-2] & filled[:, 1:-1] & filled[:, 2:]).any(axis=0)
    used = [at for at, is_in_use in zip(columns, is_used, strict=True) if is_in_use]
    gaps = [after for before, after in pairwise(used) if after > before + 1]
    cuts = [0]
    for start, end in pairwise([*gaps, columns[-1] + 1]):
        left = [at for at in used if cuts[-1] <= at < start]
        right = [at for at in used if start <= at < end]
        if _are_two_tables(grid, left, right, rows):
            cuts.append(start)
    return _cut_at(columns, cuts[1:])


def _are_two_tables(grid: CellGrid, left: list[int], right: list[int], rows: list[int]) -> bool:
    """Whether both sides of a gap have names, and are not the two sides of one game."""
    names = [_columns_of_names(grid, own, rows) for own in (left, right)]
    if names[1] and not names[0]:
        # Games may go by numbers, beside a short list of whom those stand for.
        filled = [(grid.kinds_at(rows, own) != Is.BLANK).any(axis=1).sum() for own in (left, right)]
        scores = (number_in(cell) for at in left for cell in grid.down(at, rows[:_ROWS_TRIED]))
        return bool(FULL_GAME in scores and len(right) > 1 and filled[0] > 2 * filled[1])
    if names[0] and not names[1]:
        return _is_a_list_of_words(grid, left, right, rows)
    if names != [1, 1]:
        return min(names) > 0
    has_one_winner = []
    for at in rows[:_ROWS_TRIED]:
        ours, theirs = (
            [n for n in map(number_in, grid.row(at, own).values()) if n is not None]
            for own in (left, right)
        )
        if ours and theirs:
            has_one_winner.append(sum(n in (FULL_GAME, SHORT_GAME) for n in ours + theirs) == 1)
    return sum(has_one_winner) <= 0.8 * len(has_one_winner)


def _is_a_list_of_words(grid: CellGrid, left: list[int], right: list[int], rows: list[int]) -> bool:
    """Whether some columns beside a table are only words, and run on across its empty rows."""
    ours, theirs = (grid.kinds_at(rows, own) for own in (left, right))
    is_whole = (theirs == Is.WORDS).all(axis=1)
    runs_on = is_whole[1:] & is_whole[:-1] & (ours[1:] == Is.BLANK).all(axis=1)
    return len(right) > 1 and bool(runs_on.any()) and not (theirs >= FIRST_FIGURE).any()


def _columns_of_names(grid: CellGrid, columns: list[int], rows: list[int]) -> int:
    """How many columns have words beside figures. Winner and Loser need no figures."""
    kinds = grid.kinds_at(rows, columns)
    body = kinds[(kinds >= FIRST_FIGURE).any(axis=1)]
    if len(body) <= len(rows) // 10:
        top = (grid.row(at, columns).values() for at in rows[:10])
        if any({"winner", "loser"} <= {proposal(str(cell)).side for cell in row} for row in top):
            return 2
    return int(np.sum(2 * (body == Is.WORDS).sum(axis=0) > len(body)))


def _side_by_side(
    grid: CellGrid,
    strips: Sequence[list[int]],
    rows: list[int],
    said: Mapping[int, Sort],
    context: Context,
) -> Iterator[Block]:
    """The blocks of each strip. A caption in one also bears on any that is empty beside it."""
    sorted_strips = [(columns, sort_rows(grid, columns, rows, said)) for columns in strips]
    captions: dict[int, dict[int, Cell]] = {}
    for columns, sorts in sorted_strips:
        for at in (at for at, sort in sorts.items() if sort is Sort.CAPTION):
            captions.setdefault(at, {}).update(grid.row(at, columns))
    # A line that stands apart at the top is every strip's title, whichever it stands over.
    has_title = strips[1:] and len(grid) > 1 and grid.follows_a_gap(1)
    title = grid.row(0) if has_title and 0 in rows and _has_one_date(grid.row(0)) else {}
    results = {grid.numbers[at] for at, sort in said.items() if sort is Sort.BODY}
    for columns, sorts in sorted_strips:
        lines = {at: SheetLine(at, grid.numbers[at], c).over(columns) for at, c in captions.items()}
        if title and 0 in lines and not lines[0].is_shared:
            lines[0] = lines[0]._replace(cells=title, is_one_of_several=False)
        shared = [line for at, line in lines.items() if at not in sorts]
        for block in one_above_another(grid, columns, sorts, lines, context):
            own = {line.position: line for line in block.lines}
            block.lines = sorted([*own.values(), *(n for n in shared if n.row < block.last_row)])
            block.has_neighbours, block.said_to_be_results = len(strips) > 1, results
            yield block


def _has_one_date(cells: Mapping[int, Cell]) -> bool:
    return sum(len(dates_in(cell)) for cell in cells.values()) == 1
