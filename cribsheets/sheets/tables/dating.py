"""Which night a row belongs to."""

import datetime
import re
from collections import Counter
from collections.abc import Callable, Sequence
from enum import Enum, auto
from pathlib import Path
from typing import NamedTuple

from cribsheets.model import NightName
from cribsheets.names import tidy
from cribsheets.problems import Place, Problem, column_letter, error, quoted, row_error, warning
from cribsheets.sheets import dates
from cribsheets.sheets.cell import Cell
from cribsheets.sheets.dates import Written
from cribsheets.sheets.files.cells import Sheet
from cribsheets.sheets.options import ReadOptions
from cribsheets.sheets.tables.captions import Caption
from cribsheets.sheets.tables.finding import Table
from cribsheets.sheets.values import whole_number

_SAYS_NOTHING = re.compile(
    r"(sheet|tabelle|feuil|hoja|blad|games?|scores?|cards?|totals?|results?|entry|data) ?\d*", re.I
)


class By(Enum):
    """Where a night's date or name came from."""

    CELL = auto()
    TAB = auto()
    TITLE = auto()
    FILE = auto()
    OPTION = auto()
    NOTHING = auto()


class Dated(NamedTuple):
    called: NightName
    by: By


class Calendar:
    """The dates of one file, read in the one order that the file or the secretary settles."""

    def __init__(self, tables: Sequence[Table], options: ReadOptions, problems: list[Problem]):
        self._problems = problems
        self._stem = tidy(Path(tables[0].sheet.file).stem)
        self._options = options
        self._order = options.date_order or dates.settled_order(self._evidence(tables))
        self._asked_order = False
        self._firsts = {table.sheet: table for table in reversed(tables)}
        self.sheet_nights = {sheet: self._of_sheet(table) for sheet, table in self._firsts.items()}
        taken = Counter(night.called for night in self.sheet_nights.values())
        for sheet, night in self.sheet_nights.items():
            week = dates.week_called(sheet.tab or "")
            if week and taken[night.called] > 1:
                self.sheet_nights[sheet] = Dated(NightName(week), By.NOTHING)

    def of_cell(self, cell: Cell, column: str, sheet: Sheet, place: Place) -> Dated | None:
        """The night in a Date or Week cell, or at the head of a grid's column."""
        number = whole_number(cell) if isinstance(cell, str) else None
        if days := dates.day_number(cell):
            cell = sheet.day_zero + datetime.timedelta(days)
        if written := dates.whole_date(cell):
            return self._resolved(written, place, By.CELL)
        name = dates.week_called(cell)
        if not name and column == "week" and isinstance(cell, str):
            name = cell if number is None else f"Week {number}"
        if name:
            return Dated(NightName(name), By.CELL)
        found = (
            f"{quoted(cell) if isinstance(cell, str) else str(cell).capitalize()} is not a date."
        )
        remedy = "Type it like 2026-09-17. Every row that takes its date from here depends on it."
        self._problems.append(row_error("bad-date", place, found, remedy))
        return None

    def of_caption(self, caption: Caption, sheet: Sheet) -> Dated | None:
        """The night that a line within a sheet starts, if it names one."""
        week = Dated(NightName(caption.week), By.CELL) if caption.week else None
        return self._of_title(caption, sheet, By.CELL) or week

    def _evidence(self, tables: Sequence[Table]) -> list[Written]:
        found = dates.dates_in(self._stem)
        for table in tables:
            cells = {*table.column("date"), *table.column("week"), *table.match.nights.values()}
            found += filter(None, map(dates.whole_date, cells))
            found += dates.dates_in(table.sheet.tab or "")
            found += [date for caption in table.captions for date in caption.dates]
        return found

    def _of_sheet(self, table: Table) -> Dated:
        """The night of rows that give none. Looked for only where some row may need it."""
        sheet, place = table.sheet, Place(table.sheet.file, table.sheet.tab)
        if self._options.stored and (written := dates.dates_in(self._stem[:10])):
            return self._resolved(written[0], place, By.CELL)
        if table.match.nights or any(table.column("date")[:1]):
            return Dated(NightName(self._own_name(table)), By.NOTHING)
        titles = [caption for caption in table.captions if caption.row < table.heading_row]
        given = self._options.date
        ways: Sequence[Callable[[], Dated | None]] = (
            lambda: self._of_name(sheet.tab or "", place, By.TAB),
            lambda: self._of_title(titles[-1], sheet, By.TITLE) if titles else None,
            lambda: self._of_name(self._stem, Place(sheet.file), By.FILE),
            lambda: Dated(NightName.on(given), By.OPTION) if given else None,
        )
        no_year: Dated | None = None
        for night in filter(None, (way() for way in ways)):
            # A date with no year gives way only to a full date of that same day.
            if night.called.date and (
                no_year is None or dates.same_day(no_year.called, night.called)
            ):
                self._compare_with_file_name(night, place)
                return night
            no_year = no_year or night
        return no_year or Dated(NightName(self._own_name(table)), By.NOTHING)

    def _compare_with_file_name(self, night: Dated, place: Place) -> None:
        """A copy of last week's file keeps last week's title."""
        named = [
            date for w in dates.dates_in(self._stem) if w.year for date in w.readings().values()
        ]
        if (
            night.by is By.TITLE
            and len(self._firsts) == 1
            and named
            and night.called.date not in named
        ):
            found = (
                f"The title and the file's name differ; the night is taken as {night.called.name}."
            )
            remedy = "If that is wrong, correct the date in the title."
            self._problems.append(warning("several-dates", place, found, remedy))

    def _of_name(self, name: str, place: Place, by: By) -> Dated | None:
        found = dates.dates_in(name) or [*filter(None, [dates.whole_date(name)])]
        return self._resolved(found[0], place, by) if len(found) == 1 else None

    def _of_title(self, caption: Caption, sheet: Sheet, by: By) -> Dated | None:
        if not caption.dates:
            return None
        written, (row, column) = next(iter(caption.dates.items()))
        place = Place(sheet.file, sheet.tab, row, column_letter(column))
        if len(caption.dates) == 1:
            return self._resolved(written, place, by)
        found = "The lines above the results hold several dates, so none of them is used."
        remedy = "Leave just the night's own date there, or give it in a Date column."
        self._problems.append(warning("several-dates", place, found, remedy))
        return None

    def _resolved(self, written: Written, place: Place, by: By) -> Dated:
        night = dates.night_on(written, self._order, place)
        if isinstance(night, NightName):
            return Dated(night, by)
        # One answer settles every date in the file, so the question is put once.
        if not (night.code == "ambiguous-date" and self._asked_order):
            self._problems.append(night)
        self._asked_order |= night.code == "ambiguous-date"
        return Dated(NightName.on(next(iter(written.readings().values()))), by)

    def _own_name(self, table: Table) -> str:
        tab = tidy(table.sheet.tab or "")
        # A tab of cards and a tab of their totals: each row is a player's, and one has games.
        kinds = [first.match.layout.columns for first in self._firsts.values()]
        by_player = [kind for kind in kinds if "player" in kind.names and not kind.across]
        with_games = [kind for kind in by_player if "round" in kind.headings]
        is_cards_and_totals = len(kinds) == len(by_player) == 2 and len(with_games) == 1
        plain = len(kinds) == 1 and _SAYS_NOTHING.fullmatch(tab)
        one_night = is_cards_and_totals and not dates.week_called(tab)
        name = self._stem if not tab or plain or one_night or dates.round_called(tab) else tab
        return dates.week_called(name) or name


def missing_date(place: Place) -> Problem:
    found = "The first rows have no date, but later ones do."
    return error("missing-date", place, found, "Type their date here, or give it with --date.")
