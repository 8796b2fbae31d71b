"""Saying why a sheet has no table: the nearest layout, what it lacks, and answers that work."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import islice, permutations

from cribsheets.problems import Answer, Place, Problem, answer, error, listed, quoted
from cribsheets.sheets.cell import Cell
from cribsheets.sheets.doubts.not_scored import headings_not_scored
from cribsheets.sheets.layouts import LAYOUTS
from cribsheets.sheets.layouts.layout import Match
from cribsheets.sheets.options import ReadOptions
from cribsheets.sheets.other_things import are_names, is_no_result
from cribsheets.sheets.rows.columns import TABLE
from cribsheets.sheets.rows.sides import LOW_PEG
from cribsheets.sheets.tables.cell_grid import CellGrid
from cribsheets.sheets.tables.finding import find_tables
from cribsheets.sheets.tables.heading_rows import could_be_headings
from cribsheets.sheets.tables.headings import Recogniser, misspelt
from cribsheets.sheets.values import number_in

_ROWS_LOOKED_AT = 30
_MOST_ANSWERS = 3
_MOST_HEADINGS_SHOWN = 12


@dataclass(frozen=True)
class NearMiss:
    """The row that comes nearest to being headings, as the layout that it comes nearest to."""

    grid: CellGrid
    options: ReadOptions
    position: int
    match: Match

    @property
    def row(self) -> int:
        return self.grid.numbers[self.position]

    @property
    def cells(self) -> dict[int, Cell]:
        return self.grid.row(self.position)

    @property
    def needed(self) -> Sequence[str]:
        """The layout's usual columns, in the set of which the headings have most."""
        needs = self.match.layout.columns.needs
        return min(needs, key=lambda need: len(set(need) - self.match.columns.keys()))

    @property
    def lacking(self) -> list[str]:
        return [column for column in self.needed if column not in self.match.columns]

    @property
    def is_near(self) -> bool:
        return len(self.match.columns) > 1 and len(self.lacking) == 1

    def nearness(self) -> tuple[int, bool, bool, int, int]:
        could_be_filled = all(map(self._fits, self.lacking))
        is_words = could_be_headings(self.cells)
        return (
            -len(self.lacking),
            is_words,
            could_be_filled,
            len(self.match.columns),
            len(self.cells),
        )

    def as_error(self) -> Problem:
        sheet, layout = self.grid.sheet, self.match.layout
        place = Place(sheet.file, sheet.tab, self.row)
        answers = list(islice(self._answers(), _MOST_ANSWERS))
        headings = [str(cell) for cell in self.cells.values()]
        if not self.is_near and (refusal := headings_not_scored(headings, place)):
            return refusal
        titles = layout.columns.title
        lacks = (
            listed(map(titles, self.match.missing or self.lacking)) or "figures under its headings"
        )
        found = (
            f"These headings fit no layout. The nearest is {layout.name}, but they lack {lacks}.\n"
            f"Row {self.row} has {listed(map(quoted, headings), _MOST_HEADINGS_SHOWN)}.\n"
            f"The {layout.name} layout has {listed(map(titles, self.needed))}."
        )
        remedy = "Add or rename the headings, in a row above the results."
        return error("unknown-headings", place, found, remedy, *answers)

    def _answers(self) -> Iterator[Answer]:
        """Only what has been tried, and does make a table of it."""
        for name, layout in LAYOUTS.items():
            across = layout.columns.across
            if (
                across
                and across.numbered
                and self._makes_a_table(replace(self.options, layout=name))
            ):
                yield answer(f"Each numbered column is a {across.what}", layout=name)
        titles = self.match.layout.columns.title
        for columns in islice(self._ways_to_fill(), _MOST_ANSWERS):
            told = {
                self.match.headings[at]: titles(column)
                for at, column in zip(columns, self.lacking, strict=True)
            }
            options = replace(self.options, columns={**self.options.columns, **told})
            if self._makes_a_table(options):
                label = listed(f"{theirs} is {ours}" for theirs, ours in told.items())
                yield Answer(label, tuple(("column", pair) for pair in told.items()))

    def _ways_to_fill(self) -> Iterator[tuple[int, ...]]:
        """Unread columns that could be the lacking ones, by their spelling or their cells."""
        if not self.lacking or not could_be_headings(self.cells):
            return
        alike = {column: at for at, column in misspelt(self.match)}
        fits = {column: self._fits(column) for column in self.lacking}
        fits |= {column: [at] for column, at in alike.items() if column in fits}
        candidates = sorted({at for columns in fits.values() for at in columns})[:6]
        for columns in permutations(candidates, len(self.lacking)):
            if all(at in fits[column] for at, column in zip(columns, self.lacking, strict=True)):
                yield columns

    def _fits(self, column: str) -> list[int]:
        """The unread columns whose cells could be one of ours."""
        below = slice(self.position + 1, self.position + 1 + _ROWS_LOOKED_AT)
        return [
            at
            for at, heading in self.match.unread.items()
            if not is_no_result(heading) and self._could_be(column, self.grid.down(at, below))
        ]

    def _could_be(self, column: str, cells: Sequence[Cell]) -> bool:
        filled = [cell for cell in cells if cell]
        wanted = self.match.layout.columns
        if column in wanted.names:
            return are_names(filled)
        # Any figures at all would pass for those of a table that has no names yet.
        has_names = any(name in self.match.columns or self._fits(name) for name in wanted.names[:1])
        if column in TABLE or not has_names:
            return False
        numbers = [number for cell in filled if (number := number_in(cell)) is not None]
        if column in wanted.scores.values():
            numbers = [number for number in numbers if number >= LOW_PEG]
        return 2 * len(numbers) > len(filled)

    def _makes_a_table(self, options: ReadOptions) -> bool:
        return bool(find_tables(self.grid, Recogniser(options.columns), options))


def near_miss(grid: CellGrid, options: ReadOptions) -> NearMiss:
    recogniser = Recogniser(options.columns)
    misses = [
        NearMiss(grid, options, position, match)
        for position in range(min(len(grid), _ROWS_LOOKED_AT))
        for match in _in_order(recogniser.matches(grid.row(position)))
    ]
    return max(misses, key=NearMiss.nearness)


def _in_order(matches: Sequence[Match]) -> list[Match]:
    """The layouts with a fixed set of columns, the simplest first."""
    fixed = [match for match in matches if not match.layout.columns.across]
    return sorted(fixed, key=lambda match: min(map(len, match.layout.columns.needs)))
