"""What stands in and around a table without being read, where that could hide a result."""

import re
from collections.abc import Iterator

from cribsheets import marks
from cribsheets.problems import Place, Problem, column_letter, error, quoted, warning
from cribsheets.sheets.cell import Cell
from cribsheets.sheets.dates import dates_in, whole_date
from cribsheets.sheets.tables.finding import Table
from cribsheets.sheets.tables.headings import misspelt
from cribsheets.sheets.values import plain, whole_number

_NOT_A_NIGHT = re.compile(
    r"total|sum|av(era)?g|mean|rank|place|pos|best|nights|weeks|played|games|wins|won|spread"
    r"|seat|\bno\b|number|\bid\b|#|points|pts|count"
)


def heading_faults(table: Table) -> list[Problem]:
    """Doubts about which column is which. After an error among them, no row can be trusted."""
    return [*_doubled(table), *_misspelt(table), *_unread_dates(table), *_unread_nights(table)]


def unread_results(table: Table) -> list[Problem]:
    return [*_above(table), *_beside(table), *_spilt(table), *_misplaced_marks(table)]


def _place(table: Table, row: object, at: int | None = None) -> Place:
    column = None if at is None else column_letter(at)
    return Place(table.sheet.file, table.sheet.tab, int(str(row)), column)


def _doubled(table: Table) -> Iterator[Problem]:
    for at, column in table.match.doubled.items():
        both = f"{column_letter(table.match.columns[column])} and {column_letter(at)}"
        found = f"Columns {both} are both headed {table.match.layout.columns.title(column)}."
        yield error(
            "doubled-heading", _place(table, table.heading_row, at), found, "Rename or delete one."
        )


def _misspelt(table: Table) -> Iterator[Problem]:
    for at, heading, ours in misspelt(table.match):
        found = f"The column {quoted(heading)} is ignored, but looks like {ours}."
        remedy = f'If it is that, correct the heading or add --column "{heading}={ours}".'
        yield warning("misspelt-heading", _place(table, table.heading_row, at), found, remedy)


def _unread_dates(table: Table) -> Iterator[Problem]:
    match = table.match
    for at, heading in (
        () if match.nights or match.columns.keys() & {"date", "week"} else match.ignored.items()
    ):
        days = [cell for cell in table.body[at].unique() if cell]
        if len(days) > 1 and all(whole_date(day) and dates_in(day) for day in days):
            found = f"The column {quoted(heading)} holds several dates, but it is ignored."
            remedy = f'If they are the nights, head it Date or add --column "{heading}=Date".'
            yield warning("misspelt-heading", _place(table, table.heading_row, at), found, remedy)


def _unread_nights(table: Table) -> Iterator[Problem]:
    """A grid's column of figures is a night, however it is headed, unless it is clearly not."""
    nights, names = table.match.nights, table.match.columns.get("player", 0)
    for at, heading in table.match.ignored.items() if nights else ():
        if (
            at > names
            and not _NOT_A_NIGHT.search(plain(heading))
            and table.body[at].map(_is_number).any()
        ):
            place = _place(table, table.heading_row, at)
            found = f"The column {quoted(heading)} holds figures, but is not headed as a night."
            remedy = f'Head it with a date or Week 1, or add --column "{heading}=ignore".'
            if min(nights) < at < max(nights) or re.search(r"\d", heading):
                yield error("unread-night", place, found, remedy)
            else:
                yield warning("unread-night", place, f"{found} It is ignored.", remedy)


def _above(table: Table) -> Iterator[Problem]:
    """Rows that a sort has left above the headings: they name a player and give a figure."""
    layout, columns = table.match.layout.columns, table.source.columns
    above = table.sheet.cells.loc[: table.heading_row - 1]
    if above.empty or not table.is_first:
        return
    names = [columns[name] for name in layout.names if name in layout.needs[0]]
    figures = [columns[name] for name in layout.figures if name in columns] + [*table.match.nights]
    named = above[names].isin(_players(table)).any(axis=1) | table.body.empty
    whole = (above[names] != "").all(axis=1) & above[figures].map(_is_number).any(axis=1)
    for row in above.index[named & whole]:
        found = "This row looks like a result, but it stands above the headings."
        yield error(
            "row-above-headings", _place(table, row), found, "Move the headings to the top."
        )


def _beside(table: Table) -> Iterator[Problem]:
    """Two names and a figure, under no heading at all."""
    unheaded = table.body[[at for at in map(int, table.body.columns) if at not in table.headed]]
    if unheaded.shape[1] < 3:
        return
    players, read = _players(table), table.body[list(table.source.columns.values())]
    for row, cells in unheaded[(unheaded != "").sum(axis=1) >= 3].iterrows():
        filled = cells[cells != ""].head(8)
        numbers, known = sum(map(_is_number, filled)), len(players.intersection(filled))
        alone = not read.loc[[row]].to_numpy().any()
        if numbers and len(filled) - numbers >= 2 and (known or alone):
            place = _place(table, row, int(filled.index[0]))
            found = "This looks like a result, but it is under no headings and is not counted."
            yield warning("stray-cell", place, found, "If it is one, move it under the headings.")


def _spilt(table: Table) -> Iterator[Problem]:
    last = max(table.headed)
    if table.sheet.overflows and last in table.source.columns.values() and last + 1 in table.body:
        cells = table.body[last + 1]
        for row, cell in cells[cells.map(_is_number) & table.body[last].map(_is_number)].items():
            found = f"{quoted(cell)} stands past the last heading, as if a comma split a figure."
            remedy = "Delete the stray comma, or give this column a heading."
            yield error("extra-cell", _place(table, row, last + 1), found, remedy)


def _misplaced_marks(table: Table) -> Iterator[Problem]:
    """Only a Note can make a row a playoff, however plainly something else says so."""
    columns = table.source.columns
    if "note" not in columns and _is_mark(table.sheet.tab or ""):
        found = "The tab's name marks nothing: its rows count as usual."
        remedy = "To mark them, type that word on each row, in a column headed Note."
        yield warning("note-marks-nothing", table.source.place(), found, remedy)
    read = {at for name, at in columns.items() if name not in ("round", "table")}
    for at in (at for at in map(int, table.body.columns) if at not in read):
        cells = table.body[at]
        words = [cell for cell in cells.unique() if _is_mark(cell)]
        for row in cells.index[cells.isin(words)] if words else ():
            if "note" not in columns or not marks.mentioned_in(
                plain(str(table.body.at[row, columns["note"]]))
            ):
                found = (
                    f"{quoted(cells[row])} marks nothing in this column: the row counts as usual."
                )
                remedy = "To mark the row, type it in a column headed Note."
                yield warning("note-marks-nothing", _place(table, row, at), found, remedy)


def _players(table: Table) -> set[Cell]:
    return {cell for name in table.match.layout.columns.names for cell in table.column(name)} - {""}


def _is_mark(cell: Cell) -> bool:
    return isinstance(cell, str) and marks.marked_by(cell) is not None


def _is_number(cell: Cell) -> bool:
    return isinstance(cell, str) and whole_number(cell) is not None
