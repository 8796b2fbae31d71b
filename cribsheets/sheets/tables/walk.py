"""Going down a table: which rows are results, and which night each belongs to."""

from collections.abc import Iterator
from typing import NamedTuple

from cribsheets.problems import Problem, error
from cribsheets.sheets.cell import Cell
from cribsheets.sheets.dates import round_called, whole_date
from cribsheets.sheets.other_things import is_other_column
from cribsheets.sheets.rows.columns import HANDS
from cribsheets.sheets.rows.row import Reader, is_total
from cribsheets.sheets.tables.dating import By, Calendar, Dated
from cribsheets.sheets.tables.finding import Table
from cribsheets.sheets.values import is_dash, number_in

NamedCells = dict[str, Cell]

_SPANNING = ("round", "table", "game", "game_to")
"""With names, the columns in which a merged cell speaks for each row that it covers."""
_MOST_WORDS_IN_A_NAME = 3


class Step(NamedTuple):
    """A row that is meant as a result, and where it belongs."""

    number: int
    cells: NamedCells
    night: Dated | None
    """None if its date cannot be read."""
    session: str
    round: str
    """What a caption or the tab's name says, for a row that has no round of its own."""


def walk(table: Table, reader: Reader, calendar: Calendar) -> Iterator[Step]:
    """The rows that are meant as results."""
    rows = _with_merged_cells(_filled_rows(table), table)
    figures = {*table.wanted.figures, *reader.across}
    meant = {*table.wanted.names, *figures, *HANDS}
    last = _last_result(rows, reader)
    where = _Whereabouts(table, calendar, reader)
    above = table.heading_row
    for index, (number, cells) in enumerate(rows):
        if _holds_no_result(cells, table):
            continue
        where.reach(number, cells, is_result=not figures.isdisjoint(cells))
        is_aside = index > last and _is_jotting(cells, number > above + 1, table, reader)
        if not meant.isdisjoint(cells) and not is_aside:
            yield Step(number, cells, where.night(), where.session, where.round)
        above = number
    where.finish()


def _filled_rows(table: Table) -> list[tuple[int, NamedCells]]:
    names = list(table.source.columns)
    rows = zip(*map(table.column, names), strict=True)
    return [
        (number, {name: cell for name, cell in zip(names, row, strict=True) if cell})
        for number, row in zip(table.row_numbers, rows, strict=True)
    ]


def _with_merged_cells(
    rows: list[tuple[int, NamedCells]], table: Table
) -> list[tuple[int, NamedCells]]:
    if not table.sheet.merges or not rows:
        return rows
    wanted, by_number = table.wanted, dict(rows)
    columns = table.source.columns.items()
    spanning = {at: name for name, at in columns if name in (*wanted.names, *_SPANNING)}
    for column, top, bottom in table.sheet.merges:
        name = spanning.get(column, "")
        merged = by_number.get(top, {}).get(name)
        if not merged:
            continue
        for number in range(top + 1, min(bottom, rows[-1][0]) + 1):
            cells = by_number.get(number, {})
            if cells.keys() - {"date", "week", "note", *_SPANNING}:
                by_number[number] = {**cells, name: merged}
    return list(by_number.items())


def _holds_no_result(cells: NamedCells, table: Table) -> bool:
    """Whether a nameless row is a ruled line, or has Total or the like where its date would be."""
    if any(not is_dash(str(cells[name])) for name in table.wanted.names if name in cells):
        return False
    is_a_ruled_line = bool(cells) and all(is_dash(str(cell)) for cell in cells.values())
    date = cells.get("date", "")
    is_a_label = (
        isinstance(date, str) and not whole_date(date) and (is_total(date) or is_other_column(date))
    )
    return is_a_ruled_line or is_a_label


def _last_result(rows: list[tuple[int, NamedCells]], reader: Reader) -> int:
    """Where the table proper ends: below this, a lone cell is a jotting and not half a row."""
    anchors = {*(reader.columns.names or reader.across), *reader.columns.repeats}
    for index in reversed(range(len(rows))):
        _, cells = rows[index]
        if len(cells) > 1 and not anchors.isdisjoint(cells):
            return index
    return -1


def _is_jotting(cells: NamedCells, is_after_a_gap: bool, table: Table, reader: Reader) -> bool:
    """Whether a row under the last whole one is a note or a sum, and no result."""
    name = next((cells[column] for column in table.wanted.names if column in cells), None)
    if isinstance(name, str):
        is_prose = len(name.split()) > _MOST_WORDS_IN_A_NAME or ":" in name
        stands_apart = is_after_a_gap or is_prose or not any(map(str.isalpha, name))
        return stands_apart and not reader.people.is_familiar(name)
    if name or not cells.keys().isdisjoint(HANDS):
        return False
    figures = [number_in(cells[column]) for column in table.wanted.figures if column in cells]
    return not table.match.layout.lacks_only_a_name(figures, reader.rules)


class _Whereabouts:
    """The night, session and round in force. A blank repeats the one above."""

    def __init__(self, table: Table, calendar: Calendar, reader: Reader) -> None:
        self._table, self._calendar, self._problems = table, calendar, reader.problems
        self._follows_dates = not reader.options.is_stored and not table.has_nights_across
        self._captions_to_come = list(reversed(table.captions))
        self._date_column = "date" if any(table.column("date")) else "week"
        self._night: Dated | None = calendar.sheet_nights[table.sheet]
        self._date_cell: Cell = ""
        self._week_cell: Cell = ""
        self._row = 0
        self._row_of_unread_date: int | None = None
        self._first_undated_row: int | None = None
        self._has_read_a_date = False
        self._title_dates = _has_sections(table)
        self.session = ""
        self.round = round_called(table.sheet.tab or "") or ""

    def reach(self, number: int, cells: NamedCells, is_result: bool) -> None:
        self._row = number
        while self._captions_to_come and self._captions_to_come[-1].row < number:
            self._pass_a_caption()
        date, week = cells.get(self._date_column), cells.get("week", self._week_cell)
        if date and date != self._date_cell:
            self._date_cell, self._row_of_unread_date = date, number
        is_new_week = self._week_cell and week != self._week_cell
        if is_new_week and not date and is_result and self._follows_dates:
            found = "A new week starts here, but with no date it would join the night above."
            place = self._table.source.place(number, "date")
            self._problems.append(error("missing-date", place, found, "Type its date."))
        self._week_cell = week
        self.session = str(cells.get("session", self.session))

    def _pass_a_caption(self) -> None:
        table, caption = self._table, self._captions_to_come.pop()
        self.round = caption.round or self.round
        is_title = caption is table.captions[0] and caption.row < table.heading_row
        if not self._follows_dates or (is_title and not self._title_dates):
            return
        if night := self._calendar.of_caption(caption, table.sheet):
            self._night, self._date_cell, self._row_of_unread_date = night, "", None
            self.session = ""

    def night(self) -> Dated | None:
        """The date is read only now, so that a remark in its column troubles nobody."""
        if self._row_of_unread_date and self._follows_dates:
            table = self._table
            place = table.source.place(self._row_of_unread_date, self._date_column)
            self._night = self._calendar.of_cell(
                self._date_cell, self._date_column, table.sheet, place
            )
            self._row_of_unread_date, self._has_read_a_date = None, True
        elif self._night and self._night.by is By.NOTHING and not self._first_undated_row:
            self._first_undated_row = self._row
        return self._night

    def finish(self) -> None:
        if self._first_undated_row and self._has_read_a_date:
            self._problems.append(self._missing_date(self._first_undated_row))

    def _missing_date(self, row: int) -> Problem:
        place = self._table.source.place(row, self._date_column)
        found = "The first rows have no date, but later ones do."
        return error("missing-date", place, found, "Type their date here.")


def _has_sections(table: Table) -> bool:
    """Whether its title is one of several down or across the sheet, and so outranks the tab."""
    last_row = table.row_numbers[-1] if table.row_numbers else 0
    within = [caption for caption in table.captions if table.heading_row < caption.row < last_row]
    return table.has_neighbours or any(caption.names_a_night for caption in within)
