"""Going down a table: which rows are results, and which night each belongs to."""

from collections.abc import Callable, Iterator

from cribsheets.model import NightRecords
from cribsheets.problems import error, quoted, warning
from cribsheets.sheets.cell import Cell
from cribsheets.sheets.dates import round_called
from cribsheets.sheets.rows.row import Reader, Row, is_total
from cribsheets.sheets.tables.dating import By, Calendar, Dated, missing_date
from cribsheets.sheets.tables.finding import Table
from cribsheets.sheets.values import whole_number

Cells = dict[str, Cell]

_SPANS = ("round", "table", "game_to")
"""With names, the columns in which a merged cell speaks for each row that it covers."""


def walk(
    table: Table,
    reader: Reader,
    calendar: Calendar | None,
    night_for: Callable[[Dated], NightRecords],
    first: Dated,
) -> Iterator[Row]:
    """The rows that are meant as results. With no calendar, all are of the `first` night."""
    rows = _filled(table)
    last = _last_result(rows, reader)
    where = _Whereabouts(table, calendar, first, reader)
    meant = {*reader.columns.names, *reader.columns.figures, *reader.nights, "big_hands"}
    before = table.heading_row
    for at, (number, cells) in enumerate(rows):
        where.reach(number, cells)
        if not meant.isdisjoint(cells) and not (
            at > last and _is_stray(number, cells, before, table, reader)
        ):
            night = where.night()
            yield Row(
                reader, number, cells, night_for(night) if night else NightRecords(), where.round
            )
        before = number
    where.finish()


def _filled(table: Table) -> list[tuple[int, Cells]]:
    columns = table.source.columns
    values = table.body[list(columns.values())].to_numpy().tolist()
    rows = [
        (number, {name: cell for name, cell in zip(columns, row, strict=True) if cell})
        for number, row in zip(table.body.index.tolist(), values, strict=True)
    ]
    layout = table.match.layout.columns
    spanning = {at: name for name, at in columns.items() if name in (*layout.names, *_SPANS)}
    by_number = dict(rows) if table.sheet.merges else {}
    for column, top, bottom in table.sheet.merges:
        if (name := spanning.get(column)) and name in by_number.get(top, ()):
            for number in range(top + 1, min(bottom, rows[-1][0]) + 1):
                if not by_number.get(number, {}).keys().isdisjoint(layout.figures):
                    by_number[number][name] = by_number[top][name]
    return rows


def _last_result(rows: list[tuple[int, Cells]], reader: Reader) -> int:
    """Where the table proper ends: below this, a lone cell is a jotting and not half a row."""
    marks = {*reader.columns.names, *reader.columns.repeats}
    for at in reversed(range(len(rows))):
        cells = rows[at][1]
        if len(cells) > 1 and not marks.isdisjoint(cells):
            return at
    return -1


def _is_stray(number: int, cells: Cells, before: int, table: Table, reader: Reader) -> bool:
    column = next((c for c in cells if c in reader.columns.names), None)
    if column and isinstance(text := cells[column], str):
        prose = len(text.split()) > 3 or ":" in text or whole_number(text) is not None
        if reader.people.is_familiar(text) or not (prose or number > before + 1):
            return False
    elif column or "big_hands" in cells or _lacks_only_names(cells, table, reader):
        return False
    column = column or next(c for c in cells if c in reader.columns.figures or c in reader.nights)
    if not any(isinstance(cell, str) and is_total(cell) for cell in cells.values()):
        found = f"{quoted(cells[column])} stands below the results with no player, and is ignored."
        remedy = "If it belongs to a result, type the rest of that row."
        reader.problems.append(
            warning("stray-cell", reader.source.place(number, column), found, remedy)
        )
    return True


def _lacks_only_names(cells: Cells, table: Table, reader: Reader) -> bool:
    """Figures that belong to someone: a winning score, a card's foot, a room out of balance."""
    figures = [whole_number(str(cells[c])) for c in reader.columns.figures if c in cells]
    return table.match.layout.lacks_only_a_name(figures, reader.rules)


class _Whereabouts:
    """The night and round in force. A blank date repeats the one above."""

    def __init__(self, table: Table, calendar: Calendar | None, first: Dated, reader: Reader):
        self._table, self._calendar, self._reader = table, calendar, reader
        self._captions = list(reversed(table.captions))
        self._column = "date" if any(table.column("date")) else "week"
        body = table.body.index
        within = [c for c in table.captions if len(body) and table.heading_row < c.row < body[-1]]
        # A title speaks after the tab's name, unless it is one of several down the sheet.
        self._sections = bool(table.neighbours) or any(c.dates or c.week for c in within)
        self._night: Dated | None = first
        self._cell: Cell = ""
        self._unread: int | None = None
        self._undated_row: int | None = None
        self._dated_later = False
        self._week: Cell = ""
        self.round = round_called(table.sheet.tab or "") or ""

    def reach(self, number: int, cells: Cells) -> None:
        while self._captions and self._captions[-1].row < number:
            caption = self._captions.pop()
            is_title = caption is self._table.captions[0] and caption.row < self._table.heading_row
            wanted = self._calendar if self._sections or not is_title else None
            if wanted and (night := wanted.of_caption(caption, self._table.sheet)):
                self._night, self._cell, self._unread = night, "", None
            self.round = caption.round or self.round
        self._number = number
        cell = cells.get(self._column)
        if cell and cell != self._cell:
            self._cell, self._unread = cell, number
        week = cells.get("week", self._week)
        if (
            self._calendar
            and self._week
            and week != self._week
            and not cell
            and self._is_result(cells)
        ):
            found = "A new week starts here, but with no date it would join the night above."
            place = self._reader.source.place(number, "date")
            self._reader.problems.append(error("missing-date", place, found, "Type its date."))
        self._week = week

    def _is_result(self, cells: Cells) -> bool:
        return not cells.keys().isdisjoint(self._reader.columns.figures)

    def night(self) -> Dated | None:
        """Read only now, so that a remark in the Date column troubles nobody."""
        if self._unread and self._calendar:
            place = self._reader.source.place(self._unread, self._column)
            self._night = self._calendar.of_cell(self._cell, self._column, self._table.sheet, place)
            self._unread, self._dated_later = None, True
        elif self._night and self._night.by is By.NOTHING and not self._undated_row:
            self._undated_row = self._number
        return self._night

    def finish(self) -> None:
        if self._undated_row and self._dated_later:
            place = self._reader.source.place(self._undated_row, self._column)
            self._reader.problems.append(missing_date(place))
