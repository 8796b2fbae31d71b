"""What became of every filled cell of a sheet."""

from collections.abc import Container, Iterator, Sequence
from dataclasses import dataclass
from enum import StrEnum

from cribsheets.sheets.dating import NightPart
from cribsheets.sheets.entries import Step
from cribsheets.sheets.files.cells import Sheet, Spot
from cribsheets.sheets.kinds import CellGrid, Is
from cribsheets.sheets.labels import Column
from cribsheets.sheets.tables import Table
from cribsheets.sheets.words import HANDS, NAMES, POOL, TITLES


class Fate(StrEnum):
    HEADING = "heading"
    NAME = "name"
    FIGURE = "figure"
    DATE = "date"
    TOTAL = "total that was checked"
    NOTE = "note"
    MARK = "mark for a pool"
    NOT_READ = "not read"


_FATES = {
    **dict.fromkeys(("date", "week", "session"), Fate.DATE),
    **dict.fromkeys(("note", *HANDS), Fate.NOTE),
    **dict.fromkeys(NAMES, Fate.NAME),
    "total": Fate.TOTAL,
}


def title_of(column: Column) -> str:
    """Our own name for what a column is read as."""
    if column.role.startswith(POOL):
        return f"In {column.role.removeprefix(POOL)}"
    if column.kind is Is.SENTENCE and column.role:
        return "Result"
    return TITLES.get("plain_wins" if column.meaning == "plain_wins" else column.role, "")


@dataclass(frozen=True, eq=False)
class TableAccount:
    """A table, and what was read from it."""

    table: Table
    steps: Sequence[Step] = ()
    """The rows that were taken for results."""
    parts: Sequence[NightPart] = ()
    left_out: Sequence[Step] = ()
    """The rows that the secretary has said are no results."""

    @property
    def result_rows(self) -> set[int]:
        """The numbers of the rows that were read, with those of any partners under them."""
        own = {step.number for step in self.steps}
        return own | {number + 1 for number in own & self.table.two_rows_deep}

    def fates(self) -> Iterator[tuple[Spot, Fate]]:
        """The fate of each spot that belongs to the table, filled or not."""
        table, block = self.table, self.table.block
        for line in block.lines:
            if line.row in table.owners:
                yield from (((line.row, at), Fate.NAME) for at in line.cells)
        for caption in table.captions:
            yield from ((spot, Fate.DATE) for spot in caption.dates.values())
        for position in (*block.headings, *block.again):
            yield from (((table.grid.numbers[position], at), Fate.HEADING) for at in table.read)
        feet = {t.row for part in self.parts for t in part.records.totals if t.is_foot}
        results = self.result_rows
        for column in table.columns:
            is_a_mark = column.role.startswith(POOL)
            fate = _FATES.get(column.role, Fate.MARK if is_a_mark else Fate.FIGURE)
            # A date stands for the rows below it, even on a row that holds no result.
            for number in table.row_numbers if fate is Fate.DATE else results:
                is_a_sum = number in feet and fate is Fate.FIGURE and not column.is_labelled
                yield (number, column.at), Fate.TOTAL if is_a_sum else fate


@dataclass(frozen=True, eq=False)
class SheetAccount:
    """One tab, or one text file."""

    grid: CellGrid
    tables: Sequence[TableAccount] = ()
    set_aside: Sequence[Table] = ()
    """The blocks that are not counted, whether or not a reading fits them."""

    @property
    def sheet(self) -> Sheet:
        return self.grid.sheet

    @property
    def every_table(self) -> list[Table]:
        return [*(account.table for account in self.tables), *self.set_aside]

    def fates(self, rows: Container[int] | None = None) -> dict[Spot, Fate]:
        """The fate of every filled cell, or of those in the rows with these numbers."""
        grid = self.grid
        wanted = {n: at for at, n in enumerate(grid.numbers) if rows is None or n in rows}
        fates = (pair for table in self.tables for pair in table.fates())
        claimed = {spot: fate for spot, fate in fates if spot[0] in wanted}
        return {
            (number, at): claimed.get((number, at), Fate.NOT_READ)
            for number, position in wanted.items()
            for at in grid.row(position)
        }
