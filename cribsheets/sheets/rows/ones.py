"""Tables that give a win as 1 and a loss as 0."""

from collections.abc import Iterable

from cribsheets.problems import question
from cribsheets.sheets.cell import Cell
from cribsheets.sheets.rows.row import Row
from cribsheets.sheets.values import number_in


def is_ones_and_noughts(cells: Iterable[Cell]) -> bool:
    numbers = {number_in(cell) for cell in set(cells)} - {None}
    return numbers == {0, 1}


def with_ones_as_wins(rows: list[Row]) -> list[Row]:
    """The rows, with W and L in their run of columns if that holds only 1 and 0."""
    reader = rows[0].reader
    cells = (cell for row in rows for column, cell in row.cells.items() if column in reader.across)
    if not is_ones_and_noughts(cells):
        return rows
    found = "The scores are all 1 or 0, so 1 is taken for a win and 0 for a loss."
    remedy = "Leave the cell blank for anyone who did not play that game."
    reader.problems.append(question("ones-and-noughts", rows[0].place(), found, remedy))
    return list(map(_as_won_and_lost, rows))


def _as_won_and_lost(row: Row) -> Row:
    numbers = {column: number_in(row.cells.get(column)) for column in row.reader.across}
    return row.read_as(
        {c: "W" if number else "L" for c, number in numbers.items() if number is not None}
    )
