"""Finding the rows of headings on a sheet, and the layout that each of them starts."""

from collections.abc import Iterator, Sequence
from functools import cached_property, partial
from itertools import groupby
from pathlib import Path
from typing import NamedTuple

import numpy as np

from cribsheets.sheets.cell import Cell
from cribsheets.sheets.dates import without_dates
from cribsheets.sheets.files.cells import Sheet
from cribsheets.sheets.layouts.layout import CellsUnder, Match
from cribsheets.sheets.options import ReadOptions
from cribsheets.sheets.other_things import is_no_result
from cribsheets.sheets.rows.columns import heading_key
from cribsheets.sheets.tables.cell_grid import CellGrid
from cribsheets.sheets.tables.headings import Cells, Recogniser, known_count, merit
from cribsheets.sheets.values import is_dash, number_in, won_or_lost

_ALSO_HEADINGS = ("winner", "loser")


class HeadingRows(NamedTuple):
    """The headings of one table, on one row or two."""

    first: int
    end: int
    """Positions in the grid: of their first row, and of the row after their last."""
    match: Match
    signature: str


def signature(sheet: Sheet, cells: Cells) -> str:
    """What a table is known by from week to week: its tab and headings, less dates and numbers."""
    label = without_dates(sheet.tab or Path(sheet.file).stem)
    words = dict.fromkeys(without_dates(str(cell)) for cell in cells.values())
    return f"{label}: {', '.join(filter(None, words))}".strip(": ")


def could_be_headings(cells: Cells) -> bool:
    is_a_ruled_line = all(is_dash(str(cell)) for cell in cells.values())
    return not is_a_ruled_line and all(number_in(cell) is None for cell in cells.values())


class HeadingFinder:
    def __init__(self, grid: CellGrid, recogniser: Recogniser, options: ReadOptions) -> None:
        self._grid, self._recogniser, self._options = grid, recogniser, options
        self._seen: dict[tuple[tuple[int, Cell], ...], list[HeadingRows]] = {}

    def find(self) -> Iterator[HeadingRows]:
        """From the top down, and then from left to right."""
        candidates = self._candidates
        end = 0
        for index, position in enumerate(candidates):
            if position < end:
                continue
            later = candidates[index + 1 : index + 3]
            found = self._again(position) or self._new(position, end, later)
            yield from found
            end = max([end, *(headings.end for headings in found)])

    @cached_property
    def _candidates(self) -> list[int]:
        """Rows that head a column of names, or that are words standing over scores."""
        grid = self._grid
        naming = grid.where(self._recogniser.heads_names).any(axis=1)
        scores = grid.where(_is_a_score)
        words = grid.where(_is_a_word)
        has_scores = scores.sum(axis=1) > 0
        # Players may be called Player 1: their rows are told by the scores on them.
        is_first = np.cumsum(naming) == 1
        has_numbers = grid.where(lambda cell: number_in(cell) is not None).any(axis=1)
        is_candidate = naming & (is_first | ~has_numbers)
        # A ruled line of dashes may stand between the headings and the scores.
        rows = np.flatnonzero((words | scores).any(axis=1))
        upper, lower = rows[:-1], rows[1:]
        over_scores = (words[upper] & scores[lower]).sum(axis=1) >= 2
        is_candidate[upper] |= over_scores & ~has_scores[upper]
        positions: list[int] = np.flatnonzero(is_candidate).tolist()
        return positions

    def _again(self, position: int) -> list[HeadingRows]:
        """Headings that come again, as on each page, mean what they meant before."""
        before = self._seen.get(tuple(self._grid.row(position).items()), [])
        return [one._replace(first=position, end=position + 1) for one in before]

    def _new(self, position: int, free_from: int, later: Sequence[int]) -> list[HeadingRows]:
        grid = self._grid
        ways = [self._on_one_row(position, later)]
        for upper in (position, position - 1):
            is_over_a_result = (
                upper == position and ways[0] and not self._is_all_headings(upper + 1)
            )
            if upper >= free_from and grid.adjoin(upper) and not is_over_a_result:
                ways.append(self._on_two_rows(upper, later))
        best = max(ways, key=_merit)
        if best is ways[0]:
            self._seen[tuple(grid.row(position).items())] = best
        return best

    def _is_all_headings(self, position: int) -> bool:
        """Whether most of a row's cells are headings that are known."""
        cells = self._grid.row(position).values() if position < len(self._grid) else []
        return 2 * sum(self._recogniser.is_heading(str(cell)) for cell in cells) > len(cells)

    def other_lists(self, found: Sequence[HeadingRows]) -> list[int]:
        """The positions of the headings of lists such as Name and Paid, after an empty row."""
        grid, taken = self._grid, {at for one in found for at in range(one.first, one.end)}
        return [
            position
            for position in self._candidates
            if position not in taken
            and not grid.adjoin(position - 1)
            and self._heads_another_list(grid.row(position))
        ]

    def _heads_another_list(self, cells: Cells) -> bool:
        has_names = any(map(self._recogniser.heads_names, cells.values()))
        others = [cell for cell in cells.values() if not self._recogniser.heads_names(cell)]
        is_of_other_things = bool(others) and all(is_no_result(str(cell)) for cell in others)
        return has_names and is_of_other_things and could_be_headings(cells)

    def _on_one_row(self, position: int, later: Sequence[int]) -> list[HeadingRows]:
        """The tables that a row heads, passing over any list of other things beside them."""
        cells = self._grid.row(position)
        cells |= self._recogniser.unheaded(cells, self._grid.columns)
        _, *further = _at_gaps(dict(sorted(cells.items())))
        beside = {
            at: c for run in further if self._heads_another_list(run) for at, c in run.items()
        }
        own = {at: cells[at] for at in sorted(cells) if at not in beside}
        found = self._side_by_side(position, own, later)
        return [one._replace(match=one.match.beside(beside)) for one in found] if beside else found

    def _side_by_side(self, position: int, cells: Cells, later: Sequence[int]) -> list[HeadingRows]:
        """One table, or several if the headings part into runs that each make one."""
        whole = self._headings(position, cells, None, later)
        for runs in (_at_gaps(cells), _at_repeats(cells)):
            if len(runs) > 1:
                apart = [one for run in runs for one in self._headings(position, run, None, later)]
                if len(apart) > 1 and _merit(apart) >= _merit(whole):
                    return apart
        return whole

    def _on_two_rows(self, upper: int, later: Sequence[int]) -> list[HeadingRows]:
        above, below = self._grid.row(upper), self._grid.row(upper + 1)
        if len(above) < 2 or not could_be_headings(above) or not could_be_headings(below):
            return []
        return self._headings(upper, above, below, later)

    def _headings(
        self, first: int, upper: Cells, lower: Cells | None, later: Sequence[int]
    ) -> list[HeadingRows]:
        """The one table that these cells head, if they head any."""
        end = first + (2 if lower else 1)
        stop = next((position for position in later if position > end), len(self._grid))
        known_as = signature(self._grid.sheet, upper)
        told = self._options.layout or self._options.known_layouts.get(known_as, "")
        matches = self._recogniser.matches(upper, lower, told)
        match = _chosen(matches, partial(self._grid.down, positions=slice(end, stop)))
        return [HeadingRows(first, end, match, known_as)] if match else []


def _is_a_score(cell: Cell) -> bool:
    is_w_or_l = won_or_lost(str(cell)) is not None and heading_key(str(cell)) not in _ALSO_HEADINGS
    return is_w_or_l or number_in(cell) is not None


def _is_a_word(cell: Cell) -> bool:
    return not _is_a_score(cell) and not is_dash(str(cell))


def _chosen(matches: list[Match], under: CellsUnder) -> Match | None:
    """The best of the whole matches that the cells under them bear out."""
    whole = [match for match in matches if not match.missing]
    # The layout that was named wins, unless the headings plainly make another.
    named = [match for match in whole if match.is_told and _could_overrule(match, whole[0])]
    nearly = max((known_count(match) for match in matches if len(match.missing) == 1), default=0)
    for match in [*named, *whole]:
        # A mistyped heading must not turn a table into a looser one that reads less of it.
        reads_less = match.is_loose and len(match.read) < nearly and not match.is_told
        if not reads_less and (refined := match.layout.refine(match, under)):
            return refined
    return None


def _could_overrule(told: Match, best: Match) -> bool:
    return best.is_loose or known_count(told) >= known_count(best)


def _merit(found: Sequence[HeadingRows]) -> tuple[bool, bool, int]:
    is_usual = any(merit(headings.match)[1] for headings in found)
    return bool(found), is_usual, sum(known_count(headings.match) for headings in found)


def _at_gaps(cells: Cells) -> list[dict[int, Cell]]:
    """The runs of headings that empty columns part."""
    runs = groupby(enumerate(cells), key=lambda pair: pair[1] - pair[0])
    return [{at: cells[at] for _, at in run} for _, run in runs]


def _at_repeats(cells: Cells) -> list[dict[int, Cell]]:
    """The runs of headings that each start with the one heading that comes again soonest."""
    keys = {at: heading_key(str(cell)) for at, cell in cells.items()}
    in_order = list(keys.values())
    repeated = next((key for key in in_order if in_order.count(key) > 1), None)
    runs: list[dict[int, Cell]] = [{}]
    for at, cell in cells.items():
        if keys[at] == repeated and any(keys[other] == repeated for other in runs[-1]):
            runs.append({})
        runs[-1][at] = cell
    return runs
