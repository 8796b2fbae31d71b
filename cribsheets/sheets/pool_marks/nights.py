"""Which night a table of names is for. It may be on another tab, or in another file."""

import datetime
from collections.abc import Iterator, Sequence
from pathlib import Path

from cribsheets.model import NightName
from cribsheets.sheets.cell import Cell
from cribsheets.sheets.dates import Written, day_number, week_called, whole_date
from cribsheets.sheets.options import ReadOptions
from cribsheets.sheets.parts import NightPart
from cribsheets.sheets.pool_marks.finding import MarkList
from cribsheets.sheets.sessions import session_of
from cribsheets.sheets.tables.captions import SheetLine, captions_of
from cribsheets.sheets.tables.dating import dates_in_name
from cribsheets.sheets.values import number_in

_MOST_CELLS_IN_A_TITLE = 2

_Said = Sequence[Written | str]
"""Dates, and the names of weeks."""


class ListCalendar:
    """The nights that the lists of one tab could be for."""

    def __init__(
        self, lists: Sequence[MarkList], parts: Sequence[NightPart], options: ReadOptions
    ) -> None:
        self._lists, self._options = lists, options
        self._sheet = sheet = lists[0].grid.sheet
        in_file = [part for part in parts if part.source.file == sheet.file]
        self._all = _nights(parts)
        self._in_file = _nights(in_file)
        self._on_tab = _nights([part for part in in_file if part.source.tab == sheet.tab])

    def night_of(self, marks: MarkList, dated: Cell) -> NightName | None:
        """The one night that fits a list's rows, given what their Date or Week cell holds."""
        if self._options.stored:
            return self._options.stored(Path(self._sheet.file))
        nights = self._fitting(self._said_in(dated)) if dated else self._by_its_place(marks)
        session = session_of(self._sheet, self._options)
        in_session = [night for night in nights if session and night.session == session]
        for nearer in (in_session, self._on_tab, self._in_file):
            nights = [night for night in nights if night in nearer] or nights
        return nights[0] if len(nights) == 1 else None

    def _by_its_place(self, marks: MarkList) -> list[NightName]:
        title = list(self._said_above(marks))
        if self._on_tab:
            return [n for n in self._fitting(title) if n in self._on_tab] or self._in_turn(marks)
        if said := title or _said_in_name(self._sheet.tab or ""):
            return self._fitting(said)
        if self._in_file:
            return self._in_file
        said = _said_in_name(Path(self._sheet.file).stem)
        return self._fitting(said) if said else self._all

    def _in_turn(self, marks: MarkList) -> list[NightName]:
        """Where a tab has a list for each of its nights, they come in the same order."""
        if len(self._lists) == len(self._on_tab):
            return [self._on_tab[self._lists.index(marks)]]
        return self._on_tab

    def _said_above(self, marks: MarkList) -> Iterator[Written | str]:
        """What the nearest title says, below any list before this one."""
        grid = marks.grid
        before = [
            max(one.rows, default=one.heading) for one in self._lists if one.heading < marks.heading
        ]
        rows = {at: grid.row(at) for at in range(max(before, default=-1) + 1, marks.heading)}
        lines = [
            SheetLine(at, grid.numbers[at], cells)
            for at, cells in rows.items()
            if len(cells) <= _MOST_CELLS_IN_A_TITLE
        ]
        if captions := [one for one in captions_of(lines) if one.names_a_night]:
            yield from captions[-1].dates
            if captions[-1].week:
                yield captions[-1].week

    def _said_in(self, cell: Cell) -> _Said:
        if days := day_number(cell):
            cell = self._sheet.day_zero + datetime.timedelta(days)
        week = f"Week {number_in(cell)}" if number_in(cell) else week_called(cell)
        return [whole_date(cell) or week or str(cell)]

    def _fitting(self, said: _Said) -> list[NightName]:
        return [night for night in self._all if any(self._is(night, one) for one in said)]

    def _is(self, night: NightName, said: Written | str) -> bool:
        day = night.name.removesuffix(f" {night.session}")
        if isinstance(said, str):
            return said == day
        if night.date is None:
            return said == whole_date(day)
        order = self._options.date_order
        dates = [date for way, date in said.readings().items() if order in (way, None)]
        if said.year:
            return night.date in dates
        return any((date.month, date.day) == (night.date.month, night.date.day) for date in dates)


def _nights(parts: Sequence[NightPart]) -> list[NightName]:
    return list(dict.fromkeys(part.called for part in parts))


def _said_in_name(name: str) -> _Said:
    return [*dates_in_name(name), *filter(None, [week_called(name)])]
